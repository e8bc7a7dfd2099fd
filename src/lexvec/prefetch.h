/*
 * prefetch.h
 *	  Asks for a vector's memory, and the next row's, before they are needed.
 */
#ifndef LEXSEM_PREFETCH_H
#define LEXSEM_PREFETCH_H

#include "miscadmin.h"
#include "storage/bufmgr.h"

#include "lexvec/lexvec.h"

#define LINE_BYTES 64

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
	for (size_t at = LINE_BYTES; at < VARSIZE(v); at += LINE_BYTES)
		__builtin_prefetch((const char *) v + at);
	for (size_t at = LINE_BYTES; at <= Min(bytes_before + ROW_OVERHEAD, offset % BLCKSZ); at += LINE_BYTES)
		__builtin_prefetch((const char *) v - at);
}

#endif
