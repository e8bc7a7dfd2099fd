/*
 * spool.h
 *	  A list of 64-bit numbers that is written once and then read once, in bounded memory.
 */
#ifndef LEXSEM_INDEX_SPOOL_H
#define LEXSEM_INDEX_SPOOL_H

#include "storage/buffile.h"

#include "util/array.h"

/* A zeroed spool is empty.  It allocates in the current memory context. */
typedef struct Spool
{
	ARRAY_OF(uint64) buffer;
	size_t next; /* the position of the reader in the buffer */
	BufFile *file;
} Spool;

extern void spool_put(Spool *spool, uint64 value);
extern void spool_start_reading(Spool *spool);
extern bool spool_get(Spool *spool, uint64 *value);
extern void spool_clear(Spool *spool);

#endif
