/*
 * rows.c
 *	  Encodes and decodes one word's row of counts.
 *
 * Each cell is a varint: twice the difference from the previous context, plus one if its count is
 * not 1.  In that case the count follows as a zigzag varint, with its sign in the lowest bit.
 */
#include "postgres.h"

#include "space/rows.h"

void
counts_are_damaged(void)
{
	ereport(
		ERROR,
		(errcode(ERRCODE_DATA_CORRUPTED), errmsg("the space's stored counts are damaged"),
		 errhint(
			 "Only lexsem's functions may change its tables.  Drop the space and count again.")));
	pg_unreachable();
}

/* Appends to the bytes.  "previous" is the context of the cell before these, or zero. */
void
row_encode(const CountCell *cells, size_t count, uint32 previous, ByteArray *bytes)
{
	char *out;

	array_reserve(bytes, count * 2 * VARINT_MAX_BYTES + 1);
	out = bytes->items + bytes->count;
	for (size_t i = 0; i < count; i++)
	{
		CountCell cell = cells[i];

		out = varint_put(out, (uint64) (cell.context - previous) << 1 | (cell.count != 1));
		if (cell.count != 1)
			out = varint_put(out, zigzag_encode(cell.count));
		previous = cell.context;
	}
	bytes->count = out - bytes->items;
}

/* Decodes the cell that follows the one with the given context. */
static inline CountCell
next_cell(ByteCursor *bytes, uint32 previous)
{
	uint64 step = varint_get(bytes);
	uint64 context = previous + (step >> 1);
	int64 count = step & 1 ? zigzag_decode(varint_get(bytes)) : 1;

	if (unlikely(step < 2 || context > PG_INT32_MAX))
		counts_are_damaged();
	return (CountCell){(uint32) context, count};
}

/* Decodes cells, and appends them to the row. */
void
row_append(ByteCursor bytes, uint32 previous, CountRow *row)
{
	CountCell *out;

	array_reserve(row, (size_t) (bytes.end - bytes.at) + 1);
	for (out = row->items + row->count; bytes.at < bytes.end; out++)
	{
		*out = next_cell(&bytes, previous);
		previous = out->context;
	}
	row->count = out - row->items;
}

/* The count that the encoded cells have for a context, or zero. */
int64
row_find(ByteCursor bytes, uint32 previous, uint32 context)
{
	CountCell cell = {previous};

	while (cell.context < context && bytes.at < bytes.end)
		cell = next_cell(&bytes, cell.context);
	return cell.context == context ? cell.count : 0;
}

/* Sets "sum" to a + b, without the counts that cancel out. */
void
row_add(const CountRow *a, const CountRow *b, CountRow *sum)
{
	size_t i = 0;
	size_t j = 0;

	sum->count = 0;
	array_reserve(sum, a->count + b->count);
	while (i < a->count && j < b->count)
	{
		bool from_a = a->items[i].context <= b->items[j].context;
		bool from_b = b->items[j].context <= a->items[i].context;
		CountCell cell = {Min(a->items[i].context, b->items[j].context),
						  a->items[i].count * from_a + b->items[j].count * from_b};

		sum->items[sum->count] = cell;
		sum->count += cell.count != 0;
		i += from_a;
		j += from_b;
	}
	while (i < a->count)
		sum->items[sum->count++] = a->items[i++];
	while (j < b->count)
		sum->items[sum->count++] = b->items[j++];
}

/* Like row_add(), but in place.  It is the faster one if the patch is much shorter than the row. */
void
row_patch(CountRow *row, const CountRow *patch)
{
	CountCell *end;
	CountCell *in;
	CountCell *out;

	if (patch->count == 0)
		return;
	array_reserve(row, patch->count);
	in = row->items + row->count;
	out = end = in + patch->count;

	/* Merge from the back, and then close the gap that cells with equal contexts leave. */
	for (size_t i = patch->count; i-- > 0;)
	{
		CountCell cell = patch->items[i];

		while (in > row->items && in[-1].context > cell.context)
			*--out = *--in;
		if (in > row->items && in[-1].context == cell.context)
			cell.count += (--in)->count;
		if (cell.count != 0)
			*--out = cell;
	}
	memmove(in, out, (end - out) * sizeof(CountCell));
	row->count = (in - row->items) + (end - out);
}

static int
by_context(const void *a, const void *b)
{
	return COMPARE(((const CountCell *) a)->context, ((const CountCell *) b)->context);
}

/* Sorts the cells, adds up those that have the same context, and drops the sums that are zero. */
void
row_normalize(CountRow *row)
{
	size_t kept = 0;

	sort_array(row->items, row->count, sizeof(CountCell), by_context);
	for (size_t i = 0; i < row->count;)
	{
		CountCell sum = {row->items[i].context};

		for (; i < row->count && row->items[i].context == sum.context; i++)
			sum.count += row->items[i].count;
		if (sum.count != 0)
			row->items[kept++] = sum;
	}
	row->count = kept;
}
