/*
 * pages.c
 *	  The index's pages: the metapage, and reading and writing runs.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "access/xloginsert.h"
#include "miscadmin.h"

#include "index/buffers.h"
#include "index/pages.h"

#define PREFETCHED_BYTES 512

void
index_is_damaged(Relation index)
{
	ereport(ERROR, (errcode(ERRCODE_INDEX_CORRUPTED),
					errmsg("index \"%s\" is damaged", RelationGetRelationName(index)),
					errhint("Please REINDEX it.")));
	pg_unreachable();
}

void
page_init(Page page, uint64 id)
{
	PageInit(page, BLCKSZ, sizeof(uint64));
	*page_id(page) = id;
}

/* Appends bytes to a page.  pd_lower must cover them, since WAL leaves out what lies above it. */
void
page_append(Page page, const void *data, size_t size)
{
	Assert(page_used(page) + size <= PAGE_BYTES);
	memcpy(PageGetContents(page) + page_used(page), data, size);
	((PageHeader) page)->pd_lower += size;
}

/*
 * Returns a zeroed, locked buffer for a free block, or for P_NEW.  Writers exclude each other, so
 * extending the index needs no lock of its own.
 */
Buffer
lock_new_page(Relation index, ForkNumber fork, BlockNumber block)
{
	CHECK_FOR_INTERRUPTS();
	return ReadBufferExtended(index, fork, block, RBM_ZERO_AND_LOCK, NULL);
}

static BlockNumber
write_page(Relation index, ForkNumber fork, BlockNumber block, uint64 id, const void *data,
		   size_t size)
{
	Buffer buffer = lock_new_page(index, fork, block);

	START_CRIT_SECTION();
	page_init(BufferGetPage(buffer), id);
	page_append(BufferGetPage(buffer), data, size);
	MarkBufferDirty(buffer);
	if (RelationNeedsWAL(index) || fork == INIT_FORKNUM)
		log_newpage_buffer(buffer, true);
	END_CRIT_SECTION();

	block = BufferGetBlockNumber(buffer);
	UnlockReleaseBuffer(buffer);
	return block;
}

void
meta_create(Relation index, ForkNumber fork)
{
	Meta meta = {INDEX_MAGIC, INDEX_VERSION, .last_id = 1, .pending_id = 1};

	if (write_page(index, fork, P_NEW, 0, &meta, sizeof(meta)) != META_BLOCK)
		elog(ERROR, "index \"%s\" already contains data", RelationGetRelationName(index));
}

static size_t
meta_size(uint32 version)
{
	return version == 1 ? V1_META_BYTES : sizeof(Meta);
}

Meta
meta_read(Relation index)
{
	Buffer buffer = ReadBuffer(index, META_BLOCK);
	Meta meta;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	memcpy(&meta, PageGetContents(BufferGetPage(buffer)), sizeof(meta));
	UnlockReleaseBuffer(buffer);
	memset((char *) &meta + meta_size(meta.version), 0, sizeof(meta) - meta_size(meta.version));
	if (meta.magic == INDEX_MAGIC && (meta.version < 1 || meta.version > INDEX_VERSION))
		ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("index \"%s\" has format version %u, and this lexsem reads 1 to %d",
							   RelationGetRelationName(index), meta.version, INDEX_VERSION),
						errhint("Please REINDEX it.")));
	if (meta.magic != INDEX_MAGIC || meta.npending > meta.nreserved ||
		meta.nreserved > (meta.version == 1 ? V1_PENDING_PAGES : MAX_PENDING_PAGES))
		index_is_damaged(index);
	return meta;
}

void
meta_write(Relation index, const Meta *meta)
{
	Buffer buffer = ReadBuffer(index, META_BLOCK);
	GenericXLogState *record;

	LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);
	record = GenericXLogStart(index);
	memcpy(PageGetContents(GenericXLogRegisterBuffer(record, buffer, 0)), meta,
		   meta_size(meta->version));
	GenericXLogFinish(record);
	UnlockReleaseBuffer(buffer);
}

void
run_release(RunReader *reader)
{
	if (reader->buffer != InvalidBuffer)
		UnlockReleaseBuffer(reader->buffer);
	reader->buffer = InvalidBuffer;
}

static bool
lock_block(RunReader *reader, BlockNumber block)
{
	run_release(reader);
	CHECK_FOR_INTERRUPTS();
	if (reader->is_stale)
		return false;
	reader->buffer = read_block(reader->index, block);
	LockBuffer(reader->buffer, BUFFER_LOCK_SHARE);
	reader->is_stale = *page_id(BufferGetPage(reader->buffer)) != reader->run.id;
	if (reader->is_stale)
		run_release(reader);
	return !reader->is_stale;
}

void
run_open(RunReader *reader, Relation index, RunId run)
{
	reader->index = index;
	reader->run = run;
	reader->is_stale = false;
	reader->buffer = InvalidBuffer;
	reader->nextents = 0;
	if (lock_block(reader, run.head))
	{
		Page page = BufferGetPage(reader->buffer);

		reader->nextents = Min(page_used(page) / sizeof(Extent), MAX_EXTENTS);
		memcpy(reader->extents, PageGetContents(page), reader->nextents * sizeof(Extent));
		run_release(reader);
	}
}

static BlockNumber
block_of_page(const RunReader *reader, uint32 page)
{
	for (uint32 i = 0; i < reader->nextents; page -= reader->extents[i++].count)
		if (page < reader->extents[i].count)
			return reader->extents[i].first + page;
	return InvalidBlockNumber;
}

bool
run_load_page(RunReader *reader, uint32 page)
{
	BlockNumber block = block_of_page(reader, page);

	if (block == InvalidBlockNumber && !reader->is_stale)
		index_is_damaged(reader->index);
	reader->page = page;
	return lock_block(reader, block);
}

/* Prefetches the start of a range of the run's bytes. */
void
run_prefetch(const RunReader *reader, size_t offset, size_t size)
{
	prefetch_block(reader->index, block_of_page(reader, offset / PAGE_BYTES),
				   MAXALIGN(SizeOfPageHeaderData) + offset % PAGE_BYTES,
				   Min(size, PREFETCHED_BYTES));
}

/* Copies bytes out, and leaves their last page locked.  Returns false if the run is stale. */
bool
run_read(RunReader *reader, size_t offset, void *out, size_t size)
{
	for (size_t done = 0, part; done < size; done += part)
	{
		const void *data;

		part = size - done;
		data = run_at(reader, offset + done, &part);
		if (data == NULL)
			return false;
		memcpy((char *) out + done, data, part);
	}
	return !reader->is_stale;
}

/* Like run_read(), but leaves no page locked. */
bool
run_copy(RunReader *reader, size_t offset, void *out, size_t size)
{
	bool is_whole = run_read(reader, offset, out, size);

	run_release(reader);
	return is_whole;
}

RunWriter *
run_begin(Relation index, uint64 id, Extents *free)
{
	RunWriter *writer = palloc0(sizeof(RunWriter));

	writer->index = index;
	writer->run.id = id;
	writer->free = free;
	return writer;
}

/*
 * Writes a page to a free block, or to a new one.  Free blocks are no longer used once the head
 * page has room for only one more extent; the new blocks that follow form a single extent.
 */
static BlockNumber
write_run_page(RunWriter *writer, const void *data, size_t size)
{
	Extents *free = writer->free;
	BlockNumber block = P_NEW;

	if (free->count > 0 && writer->taken.count < MAX_EXTENTS - 1)
	{
		Extent *extent = &free->items[free->count - 1];

		block = extent->first++;
		free->count -= --extent->count == 0;
	}
	return write_page(writer->index, MAIN_FORKNUM, block, writer->run.id, data, size);
}

static void
flush_page(RunWriter *writer)
{
	BlockNumber block = write_run_page(writer, writer->page, writer->used);
	Extent *last = writer->taken.count > 0 ? &writer->taken.items[writer->taken.count - 1] : NULL;

	if (last && last->first + last->count == block)
		last->count++;
	else
		array_push(&writer->taken, (Extent){block, 1});
	writer->run.npages++;
	writer->used = 0;
}

void
run_append(RunWriter *writer, const void *data, size_t size)
{
	for (size_t done = 0, part; done < size; done += part)
	{
		part = Min(size - done, PAGE_BYTES - writer->used);
		memcpy(writer->page + writer->used, (const char *) data + done, part);
		writer->used += part;
		if (writer->used == PAGE_BYTES)
			flush_page(writer);
	}
}

/* Pads the run to where a record may start. */
void
run_align(RunWriter *writer)
{
	static const char padding[RECORD_ALIGNMENT] = {};

	run_append(writer, padding, TYPEALIGN(RECORD_ALIGNMENT, writer->used) - writer->used);
}

/* Writes the last page and the head page of a run, which must not be empty. */
RunId
run_end(RunWriter *writer)
{
	if (writer->used > 0)
		flush_page(writer);
	writer->run.head =
		write_run_page(writer, writer->taken.items, writer->taken.count * sizeof(Extent));
	return writer->run;
}
