/*
 * pages.h
 *	  The index's pages: the metapage, and reading and writing runs.
 */
#ifndef LEXSEM_INDEX_PAGES_H
#define LEXSEM_INDEX_PAGES_H

#include "storage/bufmgr.h"
#include "utils/rel.h"

#include "index/format.h"
#include "util/array.h"

#define MAX_EXTENTS (PAGE_BYTES / sizeof(Extent))

typedef ARRAY_OF(Extent) Extents;

static inline uint64 *
page_id(Page page)
{
	return (uint64 *) (page + BLCKSZ - sizeof(uint64));
}

static inline size_t
page_used(Page page)
{
	return ((PageHeader) page)->pd_lower - MAXALIGN(SizeOfPageHeaderData);
}

static inline int64
run_bytes(RunId run)
{
	return (int64) run.npages * BLCKSZ;
}

extern void page_init(Page page, uint64 id);
extern void page_append(Page page, const void *data, size_t size);
extern Buffer lock_new_page(Relation index, ForkNumber fork, BlockNumber block);

extern void meta_create(Relation index, ForkNumber fork);
extern Meta meta_read(Relation index);
extern void meta_write(Relation index, const Meta *meta);
[[noreturn]] extern void index_is_damaged(Relation index);

/* Keeps one page share-locked until the next is read, or until it is released. */
typedef struct RunReader
{
	Relation index;
	RunId run;
	bool is_stale; /* the run has been replaced, and its pages reused */
	Buffer buffer;
	uint32 page; /* the one in the buffer, counted within the run */
	uint32 nextents;
	Extent extents[MAX_EXTENTS];
} RunReader;

extern void run_open(RunReader *reader, Relation index, RunId run);
extern bool run_load_page(RunReader *reader, uint32 page);
extern void run_prefetch(const RunReader *reader, size_t offset, size_t size);
extern bool run_read(RunReader *reader, size_t offset, void *out, size_t size);
extern bool run_copy(RunReader *reader, size_t offset, void *out, size_t size);
extern void run_release(RunReader *reader);

/*
 * Returns the address of the run's bytes at an offset, and reduces *size to the number of them that
 * are on that page.  Returns NULL if the run is stale.
 */
static inline const void *
run_at(RunReader *reader, size_t offset, size_t *size)
{
	uint32 page = offset / PAGE_BYTES;

	if ((reader->buffer == InvalidBuffer || page != reader->page) && !run_load_page(reader, page))
		return NULL;
	*size = Min(*size, PAGE_BYTES - offset % PAGE_BYTES);
	return PageGetContents(BufferGetPage(reader->buffer)) + offset % PAGE_BYTES;
}

typedef struct RunWriter
{
	Relation index;
	RunId run;
	Extents *free; /* the free pages, which it uses before it extends the index */
	Extents taken;
	size_t used;
	char page[PAGE_BYTES];
} RunWriter;

extern RunWriter *run_begin(Relation index, uint64 id, Extents *free);
extern void run_append(RunWriter *writer, const void *data, size_t size);
extern void run_align(RunWriter *writer);
extern RunId run_end(RunWriter *writer);

#endif
