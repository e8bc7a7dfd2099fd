/*
 * contents.h
 *	  What an index holds at one moment, and changing that.
 */
#ifndef LEXSEM_INDEX_CONTENTS_H
#define LEXSEM_INDEX_CONTENTS_H

#include "index/segment.h"

typedef struct Contents
{
	Relation index;
	Meta meta;
	ARRAY_OF(SegmentInfo) segments;

	/* For writers: the pages that nothing led to when the first of them was needed. */
	Extents free;
	bool knows_free;
} Contents;

typedef void (*PendingVisitor)(void *state, const PendingRow *row);

extern Contents contents_read(Relation index);
extern bool contents_visit_pending(const Contents *contents, PendingVisitor visit, void *state);
extern bool contents_are_current(const Contents *contents);

/* Writers exclude each other, but never readers. */
extern void lock_for_writing(Relation index);
extern void unlock_for_writing(Relation index);

extern bool pending_append(Relation index, const PendingRow *row);
extern void contents_take_pending(Contents *contents, SegmentDraft *draft);
extern void contents_take_segment(Contents *contents, size_t position, SegmentDraft *draft);
extern void contents_take_small_segments(Contents *contents, double ratio, SegmentDraft *draft);
extern void contents_add_segment(Contents *contents, SegmentDraft *draft);
extern void contents_publish(Contents *contents);

static inline size_t
segment_size(const SegmentInfo *segment)
{
	return (size_t) segment->nrows + segment->npostings;
}

#endif
