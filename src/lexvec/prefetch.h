/*
 * prefetch.h
 *	  Asks for a vector's memory, and the next row's, before they are needed.
 */
#ifndef LEXSEM_LEXVEC_PREFETCH_H
#define LEXSEM_LEXVEC_PREFETCH_H

#include "miscadmin.h"
#include "storage/bufmgr.h"

#include "lexvec/lexvec.h"

/* What a row may take beside its vectors. */
#define ROW_OVERHEAD 128

/*
 * A vector in a table is seldom in the cache, and too short for the CPU to see what is coming.  Nor
 * is the next row of a scan, which lies just before this one on its page.
 */
static inline void
prefetch_vector(const Lexvec *v, size_t bytes_before)
{
	uintptr_t offset = (uintptr_t) v - (uintptr_t) BufferBlocks;

	if (offset >= (uintptr_t) NBuffers * BLCKSZ)
		return;
	bytes_before = Min(bytes_before + ROW_OVERHEAD, offset % BLCKSZ);
	prefetch_bytes(v, VARSIZE(v));
	prefetch_bytes((const char *) v - bytes_before, bytes_before);
}

#endif
