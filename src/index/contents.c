/*
 * contents.c
 *	  What an index holds at one moment, and changing that.
 *
 * A writer takes rows out of its copy of the contents into a draft, adds the draft as a segment,
 * and publishes the result.  Only that last step changes what readers, or a recovery, find.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "miscadmin.h"
#include "storage/lmgr.h"

#include "index/contents.h"

/* Whether nothing has been published since they were read. */
bool
contents_are_current(const Contents *contents)
{
	return meta_read(contents->index).last_id == contents->meta.last_id;
}

Contents
contents_read(Relation index)
{
	for (;;)
	{
		Contents contents = {index, meta_read(index)};
		RunReader reader;

		if (contents.meta.nsegments == 0)
			return contents;
		array_reserve(&contents.segments, contents.meta.nsegments);
		contents.segments.count = contents.meta.nsegments;
		run_open(&reader, index, contents.meta.directory);
		if (run_copy(&reader, 0, contents.segments.items,
					 contents.segments.count * sizeof(SegmentInfo)))
			return contents;
		if (contents_are_current(&contents))
			index_is_damaged(index);
	}
}

/* False if the pages have moved on to another generation. */
bool
contents_visit_pending(const Contents *contents, PendingVisitor visit, void *state)
{
	for (int i = 0; i < contents->meta.npending; i++)
	{
		Buffer buffer = ReadBuffer(contents->index, contents->meta.pending[i]);
		uint64 copy[PAGE_BYTES / sizeof(uint64)];
		bool is_stale;
		size_t used;

		LockBuffer(buffer, BUFFER_LOCK_SHARE);
		is_stale = *page_id(BufferGetPage(buffer)) != contents->meta.pending_id;
		used = is_stale ? 0 : Min(page_used(BufferGetPage(buffer)), PAGE_BYTES);
		memcpy(copy, PageGetContents(BufferGetPage(buffer)), used);
		UnlockReleaseBuffer(buffer);
		if (is_stale)
			return false;

		for (size_t offset = 0; offset < used;)
		{
			const PendingRow *row = (const PendingRow *) ((const char *) copy + offset);

			offset += pending_row_size(row->count);
			if (offset > used)
				index_is_damaged(contents->index);
			visit(state, row);
		}
	}
	return true;
}

void
lock_for_writing(Relation index)
{
	LockPage(index, META_BLOCK, ExclusiveLock);
}

void
unlock_for_writing(Relation index)
{
	UnlockPage(index, META_BLOCK, ExclusiveLock);
}

static void
append_to_page(Relation index, Buffer buffer, const PendingRow *row, uint64 new_id)
{
	GenericXLogState *record = GenericXLogStart(index);
	Page page = GenericXLogRegisterBuffer(record, buffer, new_id ? GENERIC_XLOG_FULL_IMAGE : 0);

	if (new_id)
		page_init(page, new_id);
	page_append(page, row, pending_row_size(row->count));
	GenericXLogFinish(record);
	UnlockReleaseBuffer(buffer);
}

/* False if the pending pages have no room for it. */
bool
pending_append(Relation index, const PendingRow *row)
{
	Meta meta = meta_read(index);
	size_t size = pending_row_size(row->count);
	Buffer buffer;

	if (meta.npending > 0)
	{
		buffer = ReadBuffer(index, meta.pending[meta.npending - 1]);
		LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);
		if (page_used(BufferGetPage(buffer)) + size <= PAGE_BYTES)
		{
			append_to_page(index, buffer, row, 0);
			return true;
		}
		UnlockReleaseBuffer(buffer);
	}
	if (size > PAGE_BYTES || meta.npending == MAX_PENDING_PAGES)
		return false;

	buffer = lock_new_page(index, MAIN_FORKNUM,
						   meta.npending < meta.nreserved ? meta.pending[meta.npending] : P_NEW);
	meta.pending[meta.npending++] = BufferGetBlockNumber(buffer);
	meta.nreserved = Max(meta.nreserved, meta.npending);
	append_to_page(index, buffer, row, meta.pending_id);
	meta_write(index, &meta);
	return true;
}

static void
add_run_pages(Relation index, RunId run, Extents *pages)
{
	RunReader reader;

	run_open(&reader, index, run);
	if (reader.is_stale)
		index_is_damaged(index);
	array_push(pages, (Extent){run.head, 1});
	for (uint32 i = 0; i < reader.nextents; i++)
		array_push(pages, reader.extents[i]);
}

static int
last_first(const void *a, const void *b)
{
	return COMPARE(((const Extent *) b)->first, ((const Extent *) a)->first);
}

/* Worked out, not recorded, so a crash can neither leak a page nor free one too early. */
static Extents *
free_pages(Contents *contents)
{
	Contents published;
	Extents used = {0};
	BlockNumber end;

	if (contents->knows_free)
		return &contents->free;
	published = contents_read(contents->index);
	array_push(&used, (Extent){META_BLOCK, 1});
	for (int i = 0; i < published.meta.nreserved; i++)
		array_push(&used, (Extent){published.meta.pending[i], 1});
	if (published.segments.count > 0)
		add_run_pages(contents->index, published.meta.directory, &used);
	for (size_t i = 0; i < published.segments.count; i++)
		add_run_pages(contents->index, published.segments.items[i].run, &used);

	sort_array(used.items, used.count, sizeof(Extent), last_first);
	end = RelationGetNumberOfBlocks(contents->index);
	for (size_t i = 0; i < used.count; end = used.items[i++].first)
	{
		BlockNumber after = used.items[i].first + used.items[i].count;

		if (after < end)
			array_push(&contents->free, (Extent){after, end - after});
	}
	contents->knows_free = true;
	return &contents->free;
}

static void
add_pending_row(void *draft, const PendingRow *row)
{
	segment_draft_add_row(draft, row);
}

/* The draft must be empty; the pending pages always fit in one. */
void
contents_take_pending(Contents *contents, SegmentDraft *draft)
{
	if (!contents_visit_pending(contents, add_pending_row, draft))
		index_is_damaged(contents->index);
	contents->meta.npending = 0;
	contents->meta.pending_id = ++contents->meta.last_id;
}

void
contents_take_segment(Contents *contents, size_t position, SegmentDraft *draft)
{
	SegmentInfo *segments = contents->segments.items;

	segment_draft_add_segment(draft, contents->index, &segments[position]);
	memmove(segments + position, segments + position + 1,
			(--contents->segments.count - position) * sizeof(SegmentInfo));
}

/*
 * Takes the smallest segment for as long as it fits and is at most "ratio" times the draft.  So a
 * row is rewritten a logarithmic number of times.
 */
void
contents_take_small_segments(Contents *contents, double ratio, SegmentDraft *draft)
{
	while (contents->segments.count > 0)
	{
		const SegmentInfo *smallest = &contents->segments.items[contents->segments.count - 1];

		if ((double) segment_size(smallest) > ratio * (double) segment_draft_size(draft) ||
			!segment_draft_has_room(draft, smallest->nrows, smallest->nterms, smallest->npostings))
			break;
		contents_take_segment(contents, contents->segments.count - 1, draft);
	}
}

/* Segments are kept largest first: a search then finds good rows early, and prunes the rest. */
void
contents_add_segment(Contents *contents, SegmentDraft *draft)
{
	SegmentInfo segment;
	size_t at = contents->segments.count;

	if (segment_draft_size(draft) == 0)
		return;
	segment = segment_draft_write(
		draft, run_begin(contents->index, ++contents->meta.last_id, free_pages(contents)));
	array_push(&contents->segments, segment);
	for (; at > 0 && segment_size(&contents->segments.items[at - 1]) < segment_size(&segment); at--)
		contents->segments.items[at] = contents->segments.items[at - 1];
	contents->segments.items[at] = segment;
}

void
contents_publish(Contents *contents)
{
	Meta *meta = &contents->meta;

	meta->last_id++;
	meta->nsegments = contents->segments.count;
	meta->directory = (RunId){0};
	if (meta->nsegments > 0)
	{
		RunWriter *writer = run_begin(contents->index, meta->last_id, free_pages(contents));

		run_append(writer, contents->segments.items, meta->nsegments * sizeof(SegmentInfo));
		meta->directory = run_end(writer);
	}
	meta_write(contents->index, meta);
}
