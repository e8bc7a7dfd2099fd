/*
 * builder.h
 *	  Turns any number of rows into segments, within maintenance_work_mem.
 */
#ifndef LEXSEM_INDEX_BUILDER_H
#define LEXSEM_INDEX_BUILDER_H

#include "index/contents.h"

typedef struct SegmentBuilder
{
	Contents *contents; /* receives the segments */
	bool saves_wal;     /* if the caller sets it, segments of long rows get packed dictionaries */
	MemoryContext context;
	MemoryContext draft_context;
	SegmentDraft *draft; /* the rows that are not written yet */

	/* The totals of all rows that were added, written or not. */
	int64 nrows;
	int64 nentries;
} SegmentBuilder;

extern SegmentBuilder segment_builder_begin(Contents *contents);
extern void segment_builder_add(SegmentBuilder *builder, const PendingRow *record);
extern void segment_builder_end(SegmentBuilder *builder);
extern bool segment_builder_has_long_rows(const SegmentBuilder *builder);

#endif
