/*
 * insert.c
 *	  Builds an index, and inserts into it.
 *
 * An inserted row is logged once on a pending page, once when it is inverted, and once more each
 * time its segment is merged.  For long rows, the first two already log more than the table does.
 * So those rows earn a credit of WAL, and inserts merge only as much as it pays for.  VACUUM merges
 * the rest.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "commands/progress.h"
#include "pgstat.h"
#include "utils/memutils.h"

#include "index/method.h"
#include "index/pending.h"

/*
 * When the pending rows are inverted, segments of up to this many times their size are merged in.
 */
#define INSERT_MERGE_RATIO 1.5

/* The ratio when the credit limits merging.  It is larger, as segments then differ more in size. */
#define CREDIT_MERGE_RATIO 4

/*
 * The table logs at least 8 bytes for each entry, and a pending page about 6.1.  With this many
 * more for segments, the table and the index together stay below 2.5 times the table's WAL.
 */
#define CREDIT_BYTES_PER_ENTRY 5.75

typedef struct Build
{
	SegmentBuilder builder;
	MemoryContext row_context;
} Build;

static void
add_heap_row(Relation index, ItemPointer tid, Datum *values, bool *nulls, bool is_alive,
			 void *state)
{
	Build *build = state;
	MemoryContext caller = MemoryContextSwitchTo(build->row_context);

	segment_builder_add(&build->builder, make_pending_row(tid, values[0], nulls[0]));
	MemoryContextSwitchTo(caller);
	MemoryContextReset(build->row_context);
	pgstat_progress_update_param(PROGRESS_CREATEIDX_TUPLES_DONE, build->builder.nrows);
}

/* Each time maintenance_work_mem is full, it is written as a segment; nothing needs merging. */
IndexBuildResult *
lexvec_build(Relation heap, Relation index, IndexInfo *info)
{
	IndexBuildResult *result = palloc(sizeof(IndexBuildResult));
	Contents contents;
	Build build;

	meta_create(index, MAIN_FORKNUM);
	contents = contents_read(index);
	contents.knows_free = true;
	build.builder = segment_builder_begin(&contents);
	build.row_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec row", ALLOCSET_DEFAULT_SIZES);

	result->heap_tuples =
		table_index_build_scan(heap, index, info, false, true, add_heap_row, &build, NULL);
	result->index_tuples = (double) build.builder.nrows;
	segment_builder_end(&build.builder);
	contents_publish(&contents);
	MemoryContextDelete(build.row_context);
	return result;
}

void
lexvec_build_empty(Relation index)
{
	meta_create(index, INIT_FORKNUM);
}

/*
 * Makes a segment from the pending rows, the new row that did not fit among them, and any small
 * segments.
 */
static void
invert_and_merge(Relation index, const PendingRow *row)
{
	Contents contents = contents_read(index);
	SegmentBuilder builder = segment_builder_begin(&contents);
	int64 *credit = &contents.meta.merge_credit;
	int64 max_merged_bytes = PG_INT64_MAX;
	bool uses_credit;

	builder.saves_wal = contents.meta.version > 1;
	pending_take(&contents, &builder);
	segment_builder_add(&builder, row);

	uses_credit = builder.saves_wal && segment_builder_has_long_rows(&builder);
	if (uses_credit)
	{
		*credit += (int64) ((double) builder.nentries * CREDIT_BYTES_PER_ENTRY);
		max_merged_bytes = *credit - contents.written_bytes -
						   (int64) (segment_draft_size(builder.draft) * sizeof(Posting));
	}
	contents_take_small_segments(&contents, uses_credit ? CREDIT_MERGE_RATIO : INSERT_MERGE_RATIO,
								 max_merged_bytes, builder.draft);
	segment_builder_end(&builder);
	if (uses_credit)
		*credit -= contents.written_bytes;
	contents_publish(&contents);
}

bool
lexvec_insert(Relation index, Datum *values, bool *nulls, ItemPointer tid, Relation heap,
			  IndexUniqueCheck check, bool unchanged, IndexInfo *info)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec insert", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	const PendingRow *row = make_pending_row(tid, values[0], nulls[0]);

	lock_for_writing(index);
	if (!pending_append(index, row))
		invert_and_merge(index, row);
	unlock_for_writing(index);

	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return false;
}
