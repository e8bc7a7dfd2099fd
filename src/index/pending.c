/*
 * pending.c
 *	  The pending pages: rows that were inserted, and are not inverted yet.
 *
 * Every search reads all of them, so they should be few.  But inverting a few long rows gives a
 * segment that is mostly dictionary, and that soon has to be merged and logged again.  So they are
 * inverted once they hold enough rows, or reach a size that grows with the index.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "miscadmin.h"

#include "index/buffers.h"
#include "index/pending.h"

/* Past MIN_PENDING_PAGES, this many rows are enough to invert.  Short rows get there first. */
#define ENOUGH_ROWS 3072
#define MIN_PENDING_PAGES V1_PENDING_PAGES

/*
 * A search pays for each pending page, and for each segment, of which there are fewer if more pages
 * are inverted at once.  The sum is least for a number of pages in proportion to the square root of
 * the index's size.
 */
#define PAGES_PER_ROOT 8
#define SMALL_INDEX_PENDING_PAGES 128

/* A row is not split to fill less of a page than this. */
#define MIN_PART_BYTES 512

static void
visit_records(Relation index, const char *records, size_t size, PendingVisitor visit, void *state)
{
	for (size_t offset = 0; offset < size;)
	{
		const PendingRow *record = (const PendingRow *) (records + offset);

		offset += pending_row_size(record->count);
		if (offset > size)
			index_is_damaged(index);
		visit(state, record);
	}
}

/*
 * Returns a pending page, locked, or InvalidBuffer if its rows have been inverted and it was
 * reused.
 */
static Buffer
lock_pending_page(Relation index, const Meta *meta, int number, int mode)
{
	Buffer buffer;

	CHECK_FOR_INTERRUPTS();
	buffer = read_block(index, meta->pending[number]);
	LockBuffer(buffer, mode);
	if (*page_id(BufferGetPage(buffer)) != meta->pending_id)
	{
		UnlockReleaseBuffer(buffer);
		return InvalidBuffer;
	}
	if (page_used(BufferGetPage(buffer)) > PAGE_BYTES)
		index_is_damaged(index);
	return buffer;
}

/*
 * Calls "visit" for each pending record, with its page locked.  Returns false if a page was reused
 * since the contents were read.
 */
bool
pending_scan(const Contents *contents, PendingVisitor visit, void *state)
{
	for (int i = 0; i < contents->meta.npending; i++)
	{
		Buffer buffer = lock_pending_page(contents->index, &contents->meta, i, BUFFER_LOCK_SHARE);
		Page page;

		if (buffer == InvalidBuffer)
			return false;
		page = BufferGetPage(buffer);
		visit_records(contents->index, PageGetContents(page), page_used(page), visit, state);
		UnlockReleaseBuffer(buffer);
	}
	return true;
}

/*
 * Like lock_pending_page(), for a holder of the writers' lock.  The page cannot have been reused.
 */
static Buffer
lock_page_as_writer(Relation index, const Meta *meta, int number, int mode)
{
	Buffer buffer = lock_pending_page(index, meta, number, mode);

	if (buffer == InvalidBuffer)
		index_is_damaged(index);
	return buffer;
}

/* The most entries of a row that fit in so many bytes. */
static uint32
entries_that_fit(size_t bytes)
{
	return (bytes - offsetof(PendingRow, keys)) / (sizeof(uint32) + sizeof(int16));
}

/*
 * Appends the row's entries from "first" on, or as many as fit, and releases the page.  A page that
 * is new is given its id.  Returns the number of entries that have now been written.
 */
static uint32
append_part(Relation index, Buffer buffer, uint64 new_id, const PendingRow *row, uint32 first)
{
	GenericXLogState *record = GenericXLogStart(index);
	Page page = GenericXLogRegisterBuffer(record, buffer, new_id ? GENERIC_XLOG_FULL_IMAGE : 0);
	PendingRow *part;
	uint32 count;

	if (new_id)
		page_init(page, new_id);
	count = Min(row->count - first, entries_that_fit(PAGE_BYTES - page_used(page)));
	part = palloc0(pending_row_size(count));
	part->row = row->row;
	part->row.flags |= first > 0 ? ROW_IS_CONTINUATION : 0;
	part->count = count;
	memcpy(part->keys, row->keys + first, count * sizeof(uint32));
	memcpy(part->keys + count, pending_weights(row) + first, count * sizeof(int16));
	page_append(page, part, pending_row_size(count));
	GenericXLogFinish(record);
	UnlockReleaseBuffer(buffer);
	pfree(part);
	return first + count;
}

static bool
may_add_pages(Relation index, const Meta *meta, uint32 count)
{
	uint32 total = meta->npending + count;
	double limit;

	if (meta->version == 1)
		return count == 1 && total <= V1_PENDING_PAGES;
	if (total <= MIN_PENDING_PAGES)
		return true;
	limit = Max(SMALL_INDEX_PENDING_PAGES, PAGES_PER_ROOT * sqrt(RelationGetNumberOfBlocks(index)));
	return meta->pending_rows < ENOUGH_ROWS && total <= Min(limit, MAX_PENDING_PAGES);
}

static void
count_row(void *meta, const PendingRow *record)
{
	((Meta *) meta)->pending_rows += !(record->row.flags & ROW_IS_CONTINUATION);
}

/*
 * Returns false, and changes nothing, if the pending pages have no room for the row.
 *
 * An error or a crash may leave only the first parts of a row.  That does no harm, since no
 * snapshot will see the row, and VACUUM removes it like any other.
 */
bool
pending_append(Relation index, const PendingRow *row)
{
	Meta meta = meta_read(index);
	uint32 per_page = entries_that_fit(PAGE_BYTES);
	Buffer last = InvalidBuffer;
	size_t room = 0;
	uint32 written = 0;

	if (meta.npending > 0)
	{
		last = lock_page_as_writer(index, &meta, meta.npending - 1, BUFFER_LOCK_EXCLUSIVE);
		room = PAGE_BYTES - page_used(BufferGetPage(last));
		if (pending_row_size(row->count) <= room)
		{
			append_part(index, last, 0, row, 0);
			return true;
		}
		visit_records(index, PageGetContents(BufferGetPage(last)), PAGE_BYTES - room, count_row,
					  &meta);
		UnlockReleaseBuffer(last);
	}
	if (!may_add_pages(index, &meta, Max(1, (row->count + per_page - 1) / per_page)))
		return false;

	if (meta.version > 1 && room >= MIN_PART_BYTES)
	{
		last = lock_page_as_writer(index, &meta, meta.npending - 1, BUFFER_LOCK_EXCLUSIVE);
		written = append_part(index, last, 0, row, 0);
	}
	do
	{
		BlockNumber block = meta.npending < meta.nreserved ? meta.pending[meta.npending] : P_NEW;
		Buffer buffer = lock_new_page(index, MAIN_FORKNUM, block);

		meta.pending[meta.npending++] = BufferGetBlockNumber(buffer);
		meta.nreserved = Max(meta.nreserved, meta.npending);
		written = append_part(index, buffer, meta.pending_id, row, written);
	} while (written < row->count);
	meta_write(index, &meta);
	return true;
}

static void
add_to_builder(void *builder, const PendingRow *record)
{
	segment_builder_add(builder, record);
}

/* Moves the pending rows out of the contents, into a builder. */
void
pending_take(Contents *contents, SegmentBuilder *builder)
{
	for (int i = 0; i < contents->meta.npending; i++)
	{
		Buffer buffer = lock_page_as_writer(contents->index, &contents->meta, i, BUFFER_LOCK_SHARE);
		size_t used = page_used(BufferGetPage(buffer));
		uint64 copy[PAGE_BYTES / sizeof(uint64)];

		/* The builder may write a segment, which must not happen while a page is locked. */
		memcpy(copy, PageGetContents(BufferGetPage(buffer)), used);
		UnlockReleaseBuffer(buffer);
		visit_records(contents->index, (const char *) copy, used, add_to_builder, builder);
	}
	contents->meta.npending = 0;
	contents->meta.pending_rows = 0;
	contents->meta.pending_id = ++contents->meta.last_id;
}
