/*
 * segments.h
 *	  Stores a space's counts as segments, like a log-structured merge tree.
 *
 * Each change to a space adds a segment of differences, and a count is the sum over all segments.
 * So a small change writes little.  Segments of similar size are merged when there are enough.
 */
#ifndef LEXSEM_SPACE_SEGMENTS_H
#define LEXSEM_SPACE_SEGMENTS_H

#include "space/rows.h"
#include "util/str.h"

typedef struct SegmentWriter SegmentWriter;

extern SegmentWriter *segment_begin(Str space);
extern void segment_add_row(SegmentWriter *writer, uint32 word, const CountRow *row);
extern void segment_end(SegmentWriter *writer);

/* Called for each word that has counts, in ascending order of their numbers. */
typedef void (*RowVisitor)(void *state, uint32 word, const CountRow *row);

extern void segments_read(Str space, bool latest, RowVisitor visit, void *state);
extern void segments_compact(Str space);

#endif
