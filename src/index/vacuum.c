/*
 * vacuum.c
 *	  Marks dead rows, and rewrites segments that are small or largely dead.
 *
 * The writers' lock is held for one segment at a time.  Meanwhile inserts may merge segments, but
 * the result has a higher id, so going by ascending ids misses no row.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "commands/vacuum.h"
#include "utils/memutils.h"

#include "index/method.h"
#include "index/pending.h"
#include "pg/compat.h"

#define VACUUM_MERGE_RATIO 8
#define MAX_DEAD_SHARE 0.2

#define ROWS_PER_PAGE (PAGE_BYTES / sizeof(IndexRow))

typedef struct Vacuum
{
	Relation index;
	IndexBulkDeleteResult *stats;
	IndexBulkDeleteCallback is_dead;
	void *state;
	uint64 last_id; /* of the last segment visited */
} Vacuum;

static void
write_rows(Relation index, BlockNumber block, size_t offset, const IndexRow *rows, size_t size)
{
	Buffer buffer = ReadBuffer(index, block);
	GenericXLogState *record;

	LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);
	record = GenericXLogStart(index);
	memcpy(PageGetContents(GenericXLogRegisterBuffer(record, buffer, 0)) + offset % PAGE_BYTES,
		   rows, size);
	GenericXLogFinish(record);
	UnlockReleaseBuffer(buffer);
}

/* Returns the number of live rows. */
static uint32
mark_dead_rows(Vacuum *vacuum, const SegmentInfo *segment)
{
	size_t end = row_offset(segment, segment->nrows);
	uint32 nlive = 0;
	RunReader reader;

	run_open(&reader, vacuum->index, segment->run);
	for (size_t offset = row_offset(segment, 0), size; offset < end; offset += size)
	{
		IndexRow rows[ROWS_PER_PAGE];
		const void *stored;
		BlockNumber block;
		int removed = 0;

		size = end - offset;
		stored = run_at(&reader, offset, &size);
		if (stored == NULL)
			index_is_damaged(vacuum->index);
		memcpy(rows, stored, size);
		block = BufferGetBlockNumber(reader.buffer);
		run_release(&reader);

		for (IndexRow *row = rows; row < rows + size / sizeof(IndexRow); row++)
		{
			if (!(row->flags & ROW_IS_DEAD) && vacuum->is_dead(&row->tid, vacuum->state))
			{
				row->flags |= ROW_IS_DEAD;
				removed++;
			}
			nlive += !(row->flags & ROW_IS_DEAD);
		}
		if (removed > 0)
			write_rows(vacuum->index, block, offset, rows, size);
		vacuum->stats->tuples_removed += removed;
	}
	return nlive;
}

/* Nothing is merged here: until dead rows are marked, they would be copied along. */
static bool
invert_pending(Vacuum *vacuum, Contents *contents)
{
	if (contents->meta.npending > 0)
	{
		SegmentBuilder builder = segment_builder_begin(contents);

		pending_take(contents, &builder);
		segment_builder_end(&builder);
		contents_publish(contents);
	}
	return false;
}

/* Merges the smallest two segments that are near in size, along with all that are smaller. */
static bool
merge_small_segments(Vacuum *vacuum, Contents *contents)
{
	const SegmentInfo *segments = contents->segments.items;
	size_t kept = contents->segments.count;
	SegmentDraft *draft;
	size_t nrows = 0;

	for (; kept > 1; kept--)
	{
		nrows += segments[kept - 1].nrows;
		if (segment_size(&segments[kept - 2]) <=
			VACUUM_MERGE_RATIO * segment_size(&segments[kept - 1]))
			break;
	}
	if (kept <= 1 || nrows + segments[kept - 2].nrows > MAX_SEGMENT_ROWS)
		return false;

	/* If the pair does not fit in memory, nothing is worth writing. */
	draft = segment_draft_create();
	while (contents->segments.count > kept - 2)
		if (!contents_take_smallest(contents, draft))
			return false;
	contents_take_small_segments(contents, VACUUM_MERGE_RATIO, PG_INT64_MAX, draft);
	contents_add_segment(contents, draft);
	contents_publish(contents);
	return true;
}

static bool
visit_next_segment(Vacuum *vacuum, Contents *contents)
{
	const SegmentInfo *segments = contents->segments.items;
	const SegmentInfo *next = NULL;

	for (size_t i = 0; i < contents->segments.count; i++)
		if (segments[i].run.id > vacuum->last_id &&
			(next == NULL || segments[i].run.id < next->run.id))
			next = &segments[i];
	if (next == NULL)
		return false;

	vacuum->last_id = next->run.id;
	if (mark_dead_rows(vacuum, next) < (1 - MAX_DEAD_SHARE) * next->nrows)
	{
		SegmentDraft *draft = segment_draft_create();

		contents_take_segment(contents, next - segments, draft);
		contents_add_segment(contents, draft);
		contents_publish(contents);
	}
	return true;
}

static bool
count_rows(Vacuum *vacuum, Contents *contents)
{
	IndexBulkDeleteResult *stats = vacuum->stats;

	stats->num_pages = RelationGetNumberOfBlocks(vacuum->index);
	stats->pages_free = stats->num_pages - 1 - contents->meta.nreserved -
						contents->meta.directory.npages - (contents->segments.count > 0);
	stats->num_index_tuples = 0;
	for (size_t i = 0; i < contents->segments.count; i++)
	{
		stats->pages_free -= contents->segments.items[i].run.npages + 1;
		stats->num_index_tuples += contents->segments.items[i].nrows;
	}
	stats->estimated_count = true; /* a few of those may be dead */
	return false;
}

/* Takes a step, under the writers' lock, for as long as it says that there is more to do. */
static void
repeat(Vacuum *vacuum, bool (*step)(Vacuum *vacuum, Contents *contents))
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec vacuum", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);

	for (bool more = true; more; MemoryContextReset(context))
	{
		Contents contents;

		pause_vacuum();
		lock_for_writing(vacuum->index);
		contents = contents_read(vacuum->index);
		more = step(vacuum, &contents);
		unlock_for_writing(vacuum->index);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}

IndexBulkDeleteResult *
lexvec_bulk_delete(IndexVacuumInfo *info, IndexBulkDeleteResult *stats,
				   IndexBulkDeleteCallback is_dead, void *state)
{
	Vacuum vacuum = {info->index, stats ? stats : palloc0(sizeof(*stats)), is_dead, state};

	repeat(&vacuum, invert_pending);
	repeat(&vacuum, visit_next_segment);
	return vacuum.stats;
}

IndexBulkDeleteResult *
lexvec_vacuum_cleanup(IndexVacuumInfo *info, IndexBulkDeleteResult *stats)
{
	Vacuum vacuum = {info->index, stats ? stats : palloc0(sizeof(*stats))};

	if (info->analyze_only)
		return stats;
	repeat(&vacuum, invert_pending);
	repeat(&vacuum, merge_small_segments);
	repeat(&vacuum, count_rows);
	return vacuum.stats;
}
