/*
 * dictionary.h
 *	  Looks keys up in a segment.
 */
#ifndef LEXSEM_INDEX_DICTIONARY_H
#define LEXSEM_INDEX_DICTIONARY_H

#include "index/pages.h"

/* The keys must ascend.  A term's count is zero if the segment lacks it, or if the run is stale. */
extern void dictionary_find(RunReader *reader, const SegmentInfo *segment, const uint32 *keys,
							int nkeys, Term *found);

#endif
