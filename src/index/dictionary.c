/*
 * dictionary.c
 *	  Looks keys up in a segment.
 */
#include "postgres.h"

#include "index/dictionary.h"
#include "index/packed_terms.h"

#define PREFETCHED_KEYS 4

/*
 * Returns the number of the last fence that is not above the key, or NO_ID if there is none.  The
 * search starts at "fence", which may be the result for a smaller key.
 */
static uint32
find_fence(RunReader *reader, const SegmentInfo *segment, uint32 key, uint32 fence)
{
	uint32 count = fence_count(segment);

	while (fence < count)
	{
		size_t size = (count - fence) * sizeof(uint32);
		const uint32 *fences = run_at(reader, fence * sizeof(uint32), &size);
		size_t passed = fences ? ids_lower_bound(fences, size / sizeof(uint32), key + 1) : 0;

		fence += passed;
		if (passed < size / sizeof(uint32))
			break;
	}
	return fence - 1;
}

static void
prefetch_terms(const RunReader *reader, const SegmentInfo *segment, uint32 fence)
{
	if (fence != NO_ID)
		run_prefetch(reader, term_offset(segment, (size_t) fence * TERMS_PER_FENCE),
					 TERMS_PER_FENCE * sizeof(Term));
}

/* All fences are looked up before any term, so that each page is read only once. */
void
dictionary_find(RunReader *reader, const SegmentInfo *segment, const uint32 *keys, int nkeys,
				Term *found)
{
	uint32 fence = NO_ID;
	uint32 next = 0;

	/* Until a key's term is found, the member "first" holds the number of its fence. */
	for (int k = 0; k < nkeys; k++)
	{
		fence = find_fence(reader, segment, keys[k], fence == NO_ID ? 0 : fence);
		found[k] = (Term){.first = fence};
		if (k < PREFETCHED_KEYS && segment->packed_bytes == 0)
			prefetch_terms(reader, segment, fence);
	}
	if (segment->packed_bytes > 0)
	{
		packed_terms_find(reader, segment, keys, nkeys, found);
		return;
	}
	for (int k = 0; k < nkeys; k++)
	{
		uint32 end;

		if (k + PREFETCHED_KEYS < nkeys)
			prefetch_terms(reader, segment, found[k + PREFETCHED_KEYS].first);
		fence = found[k].first;
		if (fence == NO_ID)
			continue;
		end = Min((fence + 1) * TERMS_PER_FENCE, segment->nterms);
		for (next = Max(next, fence * TERMS_PER_FENCE); next < end;)
		{
			size_t size = (end - next) * sizeof(Term);
			const Term *terms = run_at(reader, term_offset(segment, next), &size);
			size_t below = 0;

			if (terms == NULL)
				return;
			for (size_t i = 0; i < size / sizeof(Term); i++)
				below += terms[i].key < keys[k];
			next += below;
			if (below == size / sizeof(Term))
				continue;
			if (terms[below].key == keys[k])
				found[k] = terms[below];
			break;
		}
	}
}
