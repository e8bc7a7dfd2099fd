/*
 * distances.h
 *	  Works out the exact distances of a row, from the table.
 */
#ifndef LEXSEM_INDEX_DISTANCES_H
#define LEXSEM_INDEX_DISTANCES_H

#include "access/genam.h"

typedef struct DistanceReader DistanceReader;

/* A reader lives in the current memory context, and serves all rescans of its scan. */
extern DistanceReader *distance_reader_create(IndexScanDesc scan);
extern const double *distance_reader_read(DistanceReader *reader, ItemPointerData tid,
										  bool try_filter);
extern void distance_reader_end(DistanceReader *reader);

#endif
