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
			out = varint_put(out, (uint64) cell.count << 1 ^ (uint64) (cell.count >> 63));
		previous = cell.context;
	}
	bytes->count = out - bytes->items;
}

/* Replaces what the row held. */
void
row_decode(ByteCursor bytes, uint32 previous, CountRow *row)
{
	uint64 context = previous;
	CountCell *out;

	row->count = 0;
	array_reserve(row, (size_t) (bytes.end - bytes.at) + 1);
	for (out = row->items; bytes.at < bytes.end; out++)
	{
		uint64 step = varint_get(&bytes);
		uint64 count = step & 1 ? varint_get(&bytes) : 2;

		context += step >> 1;
		if (unlikely(step < 2 || context > PG_INT32_MAX))
			counts_are_damaged();
		*out = (CountCell){(uint32) context, (int64) (count >> 1 ^ -(count & 1))};
	}
	row->count = out - row->items;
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
