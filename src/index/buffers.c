/*
 * buffers.c
 *	  Reads and prefetches the index's pages, remembering which buffer each was last found in.
 *
 * A search reads a few bytes from each of many pages, so much of its time goes to the buffer
 * manager's hash table and to cache misses on the pages.  With a hint of a page's buffer,
 * ReadRecentBuffer() skips the hash table, and the page can be prefetched before it is pinned.  A
 * wrong hint does no harm, because ReadRecentBuffer() checks it.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "pgstat.h"

#include "index/buffers.h"
#include "pg/compat.h"
#include "util/array.h"

#define NUM_HINTS 32768

/*
 * ReadRecentBuffer() may not raise a buffer's usage count, which keeps it from being evicted.  So
 * one read in this many goes through ReadBuffer() anyway.
 */
#define READS_PER_LOOKUP 16

static Buffer *
hint_for(Relation index, BlockNumber block)
{
	static Buffer hints[NUM_HINTS];

	return &hints[(RelationGetRelid(index) * 0x9E3779B1U + block) % NUM_HINTS];
}

/* Returns the block's buffer, pinned, as ReadBuffer() does. */
Buffer
read_block(Relation index, BlockNumber block)
{
	Buffer *hint = hint_for(index, block);

	if (RelationUsesLocalBuffers(index))
		return ReadBuffer(index, block);
	if (*hint != InvalidBuffer && pg_prng_uint32(&pg_global_prng_state) % READS_PER_LOOKUP != 0 &&
		ReadRecentBuffer(relation_locator(index), MAIN_FORKNUM, block, *hint))
	{
		pgstat_count_buffer_read(index);
		pgstat_count_buffer_hit(index);
	}
	else
		*hint = ReadBuffer(index, block);
	return *hint;
}

/* Prefetches some bytes of a page into the CPU's cache, and the id at the page's end. */
void
prefetch_block(Relation index, BlockNumber block, size_t offset, size_t size)
{
	Buffer hint = *hint_for(index, block);
	const char *page;

	if (hint == InvalidBuffer)
		return;
	page = BufferGetBlock(hint);
	__builtin_prefetch(page + BLCKSZ - 1);
	prefetch_bytes(page + offset, Min(size, BLCKSZ - offset));
}
