/*
 * segments.h
 *	  Stores a space's counts as segments, like a log-structured merge tree.
 *
 * Each batch of texts, and each fold of the journal, adds a segment of differences.  A count is the
 * sum over all segments.  Segments of similar size are merged when there are enough.
 */
#ifndef LEXSEM_SPACE_SEGMENTS_H
#define LEXSEM_SPACE_SEGMENTS_H

#include "space/rows.h"
#include "util/str.h"

typedef struct SegmentWriter SegmentWriter;

extern SegmentWriter *segment_begin(Str space);
extern void segment_add_row(void *writer, uint32 word, const CountRow *row);
extern void segment_end(SegmentWriter *writer);

extern void segments_read(Str space, bool latest, RowVisitor visit, void *state);
extern void segments_compact(Str space);

#endif
