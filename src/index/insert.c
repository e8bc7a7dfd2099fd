/*
 * insert.c
 *	  Builds an index, and inserts into it.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "commands/progress.h"
#include "pgstat.h"
#include "utils/memutils.h"

#include "index/contents.h"
#include "index/method.h"

/* When the pending pages are full, they take along segments of up to this many times their size. */
#define INSERT_MERGE_RATIO 1.5

typedef struct Build
{
	Contents contents;
	MemoryContext draft_context;
	MemoryContext row_context;
	SegmentDraft *draft;
	int64 nrows;
} Build;

static void
start_draft(Build *build)
{
	MemoryContext caller = MemoryContextSwitchTo(build->draft_context);

	MemoryContextReset(build->draft_context);
	build->draft = segment_draft_create();
	MemoryContextSwitchTo(caller);
}

static void
add_heap_row(Relation index, ItemPointer tid, Datum *values, bool *nulls, bool is_alive,
			 void *state)
{
	Build *build = state;
	MemoryContext caller = MemoryContextSwitchTo(build->row_context);
	const PendingRow *row = make_pending_row(tid, values[0], nulls[0]);

	if (!segment_draft_has_room(build->draft, 1, row->count, row->count))
	{
		contents_add_segment(&build->contents, build->draft);
		start_draft(build);
	}
	segment_draft_add_row(build->draft, row);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(build->row_context);
	pgstat_progress_update_param(PROGRESS_CREATEIDX_TUPLES_DONE, ++build->nrows);
}

/* Each time maintenance_work_mem is full, it is written as a segment; nothing needs merging. */
IndexBuildResult *
lexvec_build(Relation heap, Relation index, IndexInfo *info)
{
	IndexBuildResult *result = palloc(sizeof(IndexBuildResult));
	Build build = {0};

	meta_create(index, MAIN_FORKNUM);
	build.contents = contents_read(index);
	build.contents.knows_free = true;
	array_reserve(&build.contents.segments, 1);
	build.draft_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec segment", ALLOCSET_DEFAULT_SIZES);
	build.row_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec row", ALLOCSET_DEFAULT_SIZES);
	start_draft(&build);

	result->heap_tuples =
		table_index_build_scan(heap, index, info, false, true, add_heap_row, &build, NULL);
	result->index_tuples = (double) build.nrows;
	contents_add_segment(&build.contents, build.draft);
	contents_publish(&build.contents);
	MemoryContextDelete(build.draft_context);
	MemoryContextDelete(build.row_context);
	return result;
}

void
lexvec_build_empty(Relation index)
{
	meta_create(index, INIT_FORKNUM);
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
	{
		Contents contents = contents_read(index);
		SegmentDraft *draft = segment_draft_create();

		contents_take_pending(&contents, draft);
		segment_draft_add_row(draft, row);
		contents_take_small_segments(&contents, INSERT_MERGE_RATIO, draft);
		contents_add_segment(&contents, draft);
		contents_publish(&contents);
	}
	unlock_for_writing(index);

	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return false;
}
