/*
 * contents.c
 *	  What an index holds at one moment, and changing that.
 *
 * A writer takes rows out of its copy of the contents into a draft, adds the draft as a segment,
 * and publishes the result.  Only that last step changes what readers, or a recovery, find.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "storage/lmgr.h"

#include "index/contents.h"

/* Whether no writer has published anything since these contents were read. */
bool
contents_are_current(const Contents *contents)
{
	return meta_read(contents->index).last_id == contents->meta.last_id;
}

static size_t
segment_info_size(const Meta *meta)
{
	return meta->version == 1 ? V1_SEGMENT_INFO_BYTES : sizeof(SegmentInfo);
}

Contents
contents_read(Relation index)
{
	for (;;)
	{
		Contents contents = {index, meta_read(index)};
		size_t size = segment_info_size(&contents.meta);
		RunReader reader;

		if (contents.meta.nsegments == 0)
			return contents;
		array_reserve(&contents.segments, contents.meta.nsegments);
		run_open(&reader, index, contents.meta.directory);
		for (uint32 i = 0; i < contents.meta.nsegments; i++)
		{
			SegmentInfo segment = {};

			run_read(&reader, i * size, &segment, size);
			array_push(&contents.segments, segment);
		}
		run_release(&reader);
		if (!reader.is_stale)
			return contents;
		if (contents_are_current(&contents))
			index_is_damaged(index);
	}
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

/*
 * Returns the pages that the metapage does not lead to.  They are computed instead of being stored,
 * so a crash can neither leak a page nor free one too early.
 */
static Extents *
free_pages(Contents *contents)
{
	Contents published;
	Extents used = {};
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

/* Moves a segment's live rows out of the contents, into the draft. */
void
contents_take_segment(Contents *contents, size_t position, SegmentDraft *draft)
{
	SegmentInfo *segments = contents->segments.items;

	segment_draft_add_segment(draft, contents->index, &segments[position]);
	memmove(segments + position, segments + position + 1,
			(--contents->segments.count - position) * sizeof(SegmentInfo));
}

/* Returns false, and takes nothing, if the draft has no room for the smallest segment. */
bool
contents_take_smallest(Contents *contents, SegmentDraft *draft)
{
	const SegmentInfo *smallest = &contents->segments.items[contents->segments.count - 1];

	if (!segment_draft_has_room(draft, smallest->nrows, smallest->nterms, smallest->npostings))
		return false;
	contents_take_segment(contents, contents->segments.count - 1, draft);
	return true;
}

/*
 * Moves the smallest segment into the draft, again and again, while it fits in memory and is at
 * most "ratio" times the draft's size.  With that rule a row is rewritten a logarithmic number of
 * times.  The segments that are taken add up to at most max_bytes on disk.
 */
void
contents_take_small_segments(Contents *contents, double ratio, int64 max_bytes, SegmentDraft *draft)
{
	while (contents->segments.count > 0)
	{
		const SegmentInfo *smallest = &contents->segments.items[contents->segments.count - 1];

		max_bytes -= run_bytes(smallest->run);
		if (max_bytes < 0 ||
			(double) segment_size(smallest) > ratio * (double) segment_draft_size(draft) ||
			!contents_take_smallest(contents, draft))
			break;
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
	contents->written_bytes += run_bytes(segment.run);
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
	meta->directory = (RunId){};
	if (meta->nsegments > 0)
	{
		RunWriter *writer = run_begin(contents->index, meta->last_id, free_pages(contents));

		for (uint32 i = 0; i < meta->nsegments; i++)
			run_append(writer, &contents->segments.items[i], segment_info_size(meta));
		meta->directory = run_end(writer);
	}
	meta_write(contents->index, meta);
}
