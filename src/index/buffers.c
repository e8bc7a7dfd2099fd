/*
 * buffers.c
 *	  Reads the index's pages from where they were found the last time.
 *
 * A search takes a few bytes from each of many pages, so it mostly waits for memory: in the buffer
 * manager's table, then on the page.  A hint spares the first wait, and lets the others overlap.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "pgstat.h"
#include "storage/buf_internals.h"

#include "index/buffers.h"
#include "pg/compat.h"
#include "util/array.h"

#define NUM_HINTS 32768

/* Only the buffer manager's own look-up marks a page as in use, so every so many reads take it. */
#define READS_PER_LOOKUP 16

static Buffer *
hint_for(Relation index, BlockNumber block)
{
	static Buffer hints[NUM_HINTS];

	return &hints[(RelationGetRelid(index) * 0x9E3779B1U + block) % NUM_HINTS];
}

/* Pinned, as by ReadBuffer(). */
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

/* Asks for some bytes of a page, and for what locking it and checking its id will read. */
void
prefetch_block(Relation index, BlockNumber block, size_t offset, size_t size)
{
	Buffer hint = *hint_for(index, block);
	const char *page;

	if (hint == InvalidBuffer)
		return;
	page = BufferGetBlock(hint);
	__builtin_prefetch(GetBufferDescriptor(hint - 1), 1);
	__builtin_prefetch(page + BLCKSZ - 1);
	prefetch_bytes(page + offset, Min(size, BLCKSZ - offset));
}
