/*
 * builder.c
 *	  Turns any number of rows into segments, within maintenance_work_mem.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "index/builder.h"

/* Rows count as long from this mean number of entries. */
#define LONG_ROW_ENTRIES 48

static void
start_draft(SegmentBuilder *builder)
{
	MemoryContext caller = MemoryContextSwitchTo(builder->draft_context);

	MemoryContextReset(builder->draft_context);
	builder->draft = segment_draft_create();
	MemoryContextSwitchTo(caller);
}

SegmentBuilder
segment_builder_begin(Contents *contents)
{
	SegmentBuilder builder = {contents};

	builder.context = CurrentMemoryContext;
	builder.draft_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec segment", ALLOCSET_DEFAULT_SIZES);
	start_draft(&builder);
	return builder;
}

bool
segment_builder_has_long_rows(const SegmentBuilder *builder)
{
	return builder->nentries >= builder->nrows * LONG_ROW_ENTRIES;
}

static void
write_draft(SegmentBuilder *builder)
{
	MemoryContext caller = MemoryContextSwitchTo(builder->context);

	if (builder->saves_wal && segment_builder_has_long_rows(builder))
		segment_draft_pack_dictionary(builder->draft);
	contents_add_segment(builder->contents, builder->draft);
	MemoryContextSwitchTo(caller);
}

/* Takes a row, or the next part of one.  A row is never divided between segments. */
void
segment_builder_add(SegmentBuilder *builder, const PendingRow *record)
{
	if (!(record->row.flags & ROW_IS_CONTINUATION))
	{
		if (!segment_draft_has_room(builder->draft, 1, record->count, record->count))
		{
			write_draft(builder);
			start_draft(builder);
		}
		builder->nrows++;
	}
	else if (builder->nrows == 0)
		index_is_damaged(builder->contents->index);
	segment_draft_add_row(builder->draft, record);
	builder->nentries += record->count;
}

/* Writes the last segment.  The caller still has to publish the contents. */
void
segment_builder_end(SegmentBuilder *builder)
{
	write_draft(builder);
	MemoryContextDelete(builder->draft_context);
}
