/*
 * prefetch.h
 *	  Prefetches a vector that lies in a shared buffer, and the next row of a scan.
 */
#ifndef LEXSEM_LEXVEC_PREFETCH_H
#define LEXSEM_LEXVEC_PREFETCH_H

#include "miscadmin.h"
#include "storage/bufmgr.h"

#include "lexvec/lexvec.h"

/* An estimate of a row's bytes apart from its vectors. */
#define ROW_OVERHEAD 128

/*
 * A vector in a table is seldom in the CPU's cache, and is too short for the hardware prefetcher to
 * help.  A page is filled from its end, so the next row of a scan lies just before this one;
 * "bytes_before" is the expected size of its vectors.  Vectors outside shared buffers are skipped.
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
