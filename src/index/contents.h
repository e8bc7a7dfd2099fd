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

	/*
	 * For writers: the pages that the published contents do not use.  They are found on first need.
	 */
	Extents free;
	bool knows_free;
	int64 written_bytes; /* of the segments that were added */
} Contents;

extern Contents contents_read(Relation index);
extern bool contents_are_current(const Contents *contents);

/* Writers exclude each other, but never readers. */
extern void lock_for_writing(Relation index);
extern void unlock_for_writing(Relation index);

extern void contents_take_segment(Contents *contents, size_t position, SegmentDraft *draft);
extern bool contents_take_smallest(Contents *contents, SegmentDraft *draft);
extern void contents_take_small_segments(Contents *contents, double ratio, int64 max_bytes,
										 SegmentDraft *draft);
extern void contents_add_segment(Contents *contents, SegmentDraft *draft);
extern void contents_publish(Contents *contents);

static inline size_t
segment_size(const SegmentInfo *segment)
{
	return (size_t) segment->nrows + segment->npostings;
}

#endif
