/*
 * packed_terms.c
 *	  Writes and reads a segment's dictionary in its packed form.
 *
 * In a segment of a few long rows most keys occur once or twice, and plain Terms would outweigh the
 * postings.  A packed term takes two or three bytes instead of sixteen.
 *
 * The terms under one fence form a group.  The packed dictionary is a uint32 for the start of each
 * group and one for the end of the last, the groups, and padding to 16 bytes.  A group is varints:
 * the first term's key, the position of its first posting, and then for each term
 *
 *	  twice its key's distance from the previous key, plus one if it has several postings;
 *	  if it has, their number;
 *	  if that is at least MIN_POSTINGS_WITH_WEIGHTS, its least and greatest weights, as uint16.
 */
#include "postgres.h"

#include "index/packed_terms.h"
#include "util/varint.h"

#define MAX_TERM_BYTES (4 * VARINT_MAX_BYTES)
#define MAX_GROUP_BYTES ((TERMS_PER_FENCE + 1) * MAX_TERM_BYTES)

/* Terms must come in the order of their keys, with their postings one after the other. */
void
term_packer_add(TermPacker *packer, const Term *term)
{
	char bytes[2 * MAX_TERM_BYTES];
	char *end = bytes;

	if (packer->nterms++ % TERMS_PER_FENCE == 0)
	{
		array_push(&packer->starts, packer->groups.count);
		end = varint_put(varint_put(end, term->key), term->first);
		packer->last_key = term->key;
	}
	end = varint_put(end, (uint64) (term->key - packer->last_key) << 1 | (term->count > 1));
	if (term->count > 1)
		end = varint_put(end, term->count);
	if (term->count >= MIN_POSTINGS_WITH_WEIGHTS)
		end = varint_put(varint_put(end, (uint16) term->min_weight), (uint16) term->max_weight);
	packer->last_key = term->key;
	bytes_append(&packer->groups, bytes, end - bytes);
}

/* Returns the number of bytes written, and frees the packer's memory. */
uint32
term_packer_write(TermPacker *packer, RunWriter *writer)
{
	size_t size;

	array_push(&packer->starts, packer->groups.count);
	size = packer->starts.count * sizeof(uint32) + packer->groups.count;
	run_append(writer, packer->starts.items, packer->starts.count * sizeof(uint32));
	run_append(writer, packer->groups.items, packer->groups.count);
	run_align(writer);
	array_free(packer->starts.items);
	array_free(packer->groups.items);
	return TYPEALIGN(RECORD_ALIGNMENT, size);
}

typedef struct GroupRange
{
	uint32 start;
	uint32 end;
} GroupRange;

typedef struct GroupReader
{
	ByteCursor cursor;
	Term term; /* the last that was read; its count is zero before the first */
	uint8 bytes[MAX_GROUP_BYTES];
} GroupReader;

static bool
read_range(RunReader *reader, const SegmentInfo *segment, uint32 fence, GroupRange *range)
{
	return run_read(reader, term_offset(segment, 0) + fence * sizeof(uint32), range,
					sizeof(*range));
}

static inline size_t
group_offset(const SegmentInfo *segment, GroupRange range)
{
	return term_offset(segment, 0) + (fence_count(segment) + 1) * sizeof(uint32) + range.start;
}

static bool
open_group(GroupReader *group, RunReader *reader, const SegmentInfo *segment, GroupRange range)
{
	uint32 size = range.end - range.start;

	if (size > MAX_GROUP_BYTES)
		index_is_damaged(reader->index);
	if (!run_read(reader, group_offset(segment, range), group->bytes, size))
		return false;
	group->cursor = (ByteCursor){group->bytes, group->bytes + size};
	group->term.key = varint_get(&group->cursor);
	group->term.first = varint_get(&group->cursor);
	group->term.count = 0;
	return true;
}

/* Returns false at the end of the group. */
static inline bool
next_term(GroupReader *group)
{
	Term *term = &group->term;
	uint64 step;

	if (group->cursor.at == group->cursor.end)
		return false;
	step = varint_get(&group->cursor);
	term->key += step >> 1;
	term->first += term->count;
	term->count = step & 1 ? varint_get(&group->cursor) : 1;
	term->min_weight = -WEIGHT_SCALE;
	term->max_weight = WEIGHT_SCALE;
	if (term->count >= MIN_POSTINGS_WITH_WEIGHTS)
	{
		term->min_weight = (int16) varint_get(&group->cursor);
		term->max_weight = (int16) varint_get(&group->cursor);
	}
	return true;
}

/*
 * Completes dictionary_find().  On entry, each of "found" has a count of zero, and its key's fence
 * as "first".  All ranges are read before any group, so that each page is read once.
 */
void
packed_terms_find(RunReader *reader, const SegmentInfo *segment, const uint32 *keys, int nkeys,
				  Term *found)
{
	GroupRange *ranges = new_array(GroupRange, nkeys);
	uint32 open_fence = NO_ID;
	GroupReader group;

	for (int k = 0; k < nkeys; k++)
		if (found[k].first != NO_ID && read_range(reader, segment, found[k].first, &ranges[k]))
			run_prefetch(reader, group_offset(segment, ranges[k]), ranges[k].end - ranges[k].start);
	for (int k = 0; k < nkeys && !reader->is_stale; k++)
	{
		uint32 fence = found[k].first;

		if (fence == NO_ID ||
			(fence != open_fence && !open_group(&group, reader, segment, ranges[k])))
			continue;
		open_fence = fence;
		while ((group.term.count == 0 || group.term.key < keys[k]) && next_term(&group))
			continue;
		if (group.term.key == keys[k])
			found[k] = group.term;
	}
	pfree(ranges);
}

/* Reads all terms of a segment.  Returns false if the run is stale. */
bool
packed_terms_read(RunReader *reader, const SegmentInfo *segment, Term *terms)
{
	GroupReader group;
	GroupRange range;

	for (uint32 i = 0; i < segment->nterms; i++)
	{
		if (i % TERMS_PER_FENCE == 0 &&
			!(read_range(reader, segment, i / TERMS_PER_FENCE, &range) &&
			  open_group(&group, reader, segment, range)))
			return false;
		if (!next_term(&group))
			index_is_damaged(reader->index);
		terms[i] = group.term;
	}
	run_release(reader);
	return true;
}
