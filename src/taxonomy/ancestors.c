/*
 * ancestors.c
 *	  Finds the ancestors that two synsets share, and the steps up to each from both.
 *
 * The two sorted ancestor lists are intersected, by a merge or with AVX2.  If a synset has too many
 * ancestors to have a list, the graph is walked upwards from both synsets instead.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "taxonomy/ancestors.h"
#include "taxonomy/walk.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

static void
intersect_by_walking(const Taxonomy *taxonomy, uint32 a, uint32 b, SharedAncestors *shared)
{
	Walk from_a = walk_to_virtual_roots(taxonomy, a);
	Walk from_b = walk_to_virtual_roots(taxonomy, b);

	shared->items = new_array(SharedAncestor, from_a.visits.count);
	for (size_t i = 0; i < from_a.visits.count; i++)
	{
		Visit visit = from_a.visits.items[i];
		uint32 other = walk_find(&from_b, visit.node);

		if (other != NO_ID)
			shared->items[shared->count++] =
				(SharedAncestor){visit.node, visit.steps + from_b.visits.items[other].steps};
	}
	walk_free(&from_a);
	walk_free(&from_b);
}

/* A synset's list. entries[0] holds the count, so the synset's own entry is kept in "own". */
typedef struct AncestorList
{
	const uint32 *entries;
	uint32 count;
	uint32 own;
} AncestorList;

static inline AncestorList
ancestor_list(const Taxonomy *taxonomy, SynsetRef synset)
{
	const uint32 *entries = ancestor_entries(taxonomy, synset);

	return (AncestorList){entries, entries[0], synset.id << STEP_BITS};
}

static inline void
add_if_same_node(SharedAncestors *shared, uint32 a, uint32 b)
{
	if (a >> STEP_BITS == b >> STEP_BITS)
		shared->few[shared->count++] = (SharedAncestor){a >> STEP_BITS, (a + b) & STEP_MASK};
}

static void
intersect_portable(AncestorList a, AncestorList b, SharedAncestors *shared)
{
	add_if_same_node(shared, a.own, b.own);
	for (uint32 i = 1; i < a.count; i++)
		add_if_same_node(shared, a.entries[i], b.own);
	for (uint32 j = 1; j < b.count; j++)
		add_if_same_node(shared, a.own, b.entries[j]);
	for (uint32 i = 1, j = 1; i < a.count && j < b.count;)
	{
		uint32 node_a = a.entries[i] >> STEP_BITS;
		uint32 node_b = b.entries[j] >> STEP_BITS;

		add_if_same_node(shared, a.entries[i], b.entries[j]);
		i += node_a >= node_b;
		j += node_b >= node_a;
	}
}

#ifdef HAVE_X86_KERNELS

/*
 * The AVX2 intersection compares each entry of a with sixteen entries of b at once.
 *
 * An entry is (node << STEP_BITS) + steps.  Subtract the shifted node of an entry of a from an
 * entry of b, and add the steps of a's entry.  If the nodes are equal, the result is the sum of
 * both steps, which is below MATCH_LIMIT. If not, it is larger as an unsigned number.  So the
 * minimum over all of a's entries tells whether b's entry is shared, and at what distance.
 *
 * The entries of a are taken in padded blocks of sixteen, because a loop of unpredictable length
 * would cost more than the wasted work.
 */
#define MATCH_LIMIT (2 * MAX_LISTED_ANCESTORS)

static_assert(2 * MATCH_LIMIT <= 1 << STEP_BITS, "a mismatch must not look like a sum");

/* Loads eight entries of a list.  Position zero, and those past the end, get the synset's own. */
static pg_attribute_always_inline TARGET_AVX2 __m256i
load_entries(AncestorList list, uint32 first)
{
	/* Subtract one from each position, so that zero wraps round and counts as past the end. */
	__m256i places = _mm256_add_epi32(_mm256_setr_epi32(-1, 0, 1, 2, 3, 4, 5, 6),
									  _mm256_set1_epi32((int) first)) &
					 _mm256_set1_epi32(PG_INT32_MAX);

	return _mm256_blendv_epi8(_mm256_set1_epi32((int) list.own),
							  _mm256_loadu_si256((const __m256i *) (list.entries + first)),
							  _mm256_cmpgt_epi32(_mm256_set1_epi32((int) list.count - 1), places));
}

/*
 * For each of the sixteen entries in "block", finds the sum of steps, or MATCH_LIMIT if a lacks it.
 */
static pg_attribute_always_inline TARGET_AVX2 void
match_block(AncestorList a, const __m256i block[2], __m256i sums[2])
{
	sums[0] = sums[1] = _mm256_set1_epi32(MATCH_LIMIT);
	for (uint32 first = 0; first < a.count; first += 16)
	{
		uint32 offsets[16];

#pragma GCC unroll 2
		for (int half = 0; half < 2; half++)
		{
			__m256i entries = load_entries(a, first + 8 * half);
			__m256i steps = entries & _mm256_set1_epi32(STEP_MASK);

			_mm256_storeu_si256((__m256i *) offsets + half,
								_mm256_sub_epi32(_mm256_add_epi32(steps, steps), entries));
		}
		__asm__("" : "+m"(offsets)); /* broadcast from memory, not by shuffling */
#pragma GCC unroll 16
		for (int i = 0; i < 16; i++)
		{
			__m256i offset = _mm256_set1_epi32((int) offsets[i]);

			sums[0] = _mm256_min_epu32(sums[0], _mm256_add_epi32(block[0], offset));
			sums[1] = _mm256_min_epu32(sums[1], _mm256_add_epi32(block[1], offset));
		}
	}
}

static TARGET_AVX2 void
intersect_avx2(AncestorList a, AncestorList b, SharedAncestors *shared)
{
	uint32 count = 0;

	for (uint32 first = 0; first < b.count; first += 16)
	{
		__m256i limit = _mm256_set1_epi32(MATCH_LIMIT);
		union
		{
			__m256i vectors[2];
			uint32 lanes[16];
		} block = {{load_entries(b, first), load_entries(b, first + 8)}}, sums;
		uint32 matched;

		match_block(a, block.vectors, sums.vectors);
		matched = _mm256_movemask_ps((__m256) _mm256_cmpgt_epi32(limit, sums.vectors[0])) |
				  _mm256_movemask_ps((__m256) _mm256_cmpgt_epi32(limit, sums.vectors[1])) << 8;
		for (matched = _bzhi_u32(matched, b.count - first); matched != 0; matched &= matched - 1)
		{
			int lane = pg_rightmost_one_pos32(matched);

			shared->few[count++] =
				(SharedAncestor){block.lanes[lane] >> STEP_BITS, sums.lanes[lane]};
		}
	}
	shared->count = count;
}

/* Computes fewest_steps() as a minimum over all lanes, without branching on which are shared. */
static TARGET_AVX2 uint32
distance_avx2(AncestorList a, AncestorList b, uint32 node_limit)
{
	__m256i least = _mm256_set1_epi32(MATCH_LIMIT);
	__m128i half;
	uint32 steps;

	for (uint32 first = 0; first < b.count; first += 16)
	{
		__m256i block[2] = {load_entries(b, first), load_entries(b, first + 8)};
		__m256i sums[2];

		match_block(a, block, sums);
#pragma GCC unroll 2
		for (int i = 0; i < 2; i++)
		{
			__m256i ignored = _mm256_cmpgt_epi32(_mm256_srli_epi32(block[i], STEP_BITS),
												 _mm256_set1_epi32((int) node_limit - 1));

			least = _mm256_min_epu32(least, sums[i] | ignored);
		}
	}
	half = _mm_packus_epi32(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
	steps = _mm_extract_epi16(_mm_minpos_epu16(half), 0);
	return steps < MATCH_LIMIT ? steps : NO_ID;
}
#endif

void
find_shared_ancestors(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b, SharedAncestors *shared)
{
	AncestorList list_a = ancestor_list(taxonomy, a);
	AncestorList list_b = ancestor_list(taxonomy, b);

	shared->items = shared->few;
	shared->count = 0;
	if (unlikely(list_a.count == 0 || list_b.count == 0))
		intersect_by_walking(taxonomy, a.id, b.id, shared);
#ifdef HAVE_X86_KERNELS
	else if (cpu_level != CPU_PORTABLE)
		intersect_avx2(list_a, list_b, shared);
#endif
	else
		intersect_portable(list_a, list_b, shared);
}

static pg_noinline uint32
distance_from_shared(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b, uint32 node_limit)
{
	SharedAncestors shared;
	uint32 least = NO_ID;

	find_shared_ancestors(taxonomy, a, b, &shared);
	for (uint32 i = 0; i < shared.count; i++)
		if (shared.items[i].node < node_limit)
			least = Min(least, shared.items[i].steps);
	free_shared_ancestors(&shared);
	return least;
}

/*
 * Returns the length of the shortest path through a shared ancestor whose id is less than
 * node_limit, or NO_ID if there is none.
 */
uint32
fewest_steps(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b, uint32 node_limit)
{
#ifdef HAVE_X86_KERNELS
	AncestorList list_a = ancestor_list(taxonomy, a);
	AncestorList list_b = ancestor_list(taxonomy, b);

	if (likely(cpu_level != CPU_PORTABLE && list_a.count > 0 && list_b.count > 0))
		return distance_avx2(list_a, list_b, node_limit);
#endif
	return distance_from_shared(taxonomy, a, b, node_limit);
}

/* Whether a is b, or lies below it. */
bool
is_kind_of(const Taxonomy *taxonomy, SynsetRef a, uint32 b)
{
	AncestorList list = ancestor_list(taxonomy, a);
	bool found = a.id == b;

	if (unlikely(list.count == 0))
	{
		Walk walk = walk_up(taxonomy, a.id, UNLIMITED_STEPS);

		found = walk_find(&walk, b) != NO_ID;
		walk_free(&walk);
	}
	for (uint32 i = 1; i < list.count; i++)
		found |= list.entries[i] >> STEP_BITS == b;
	return found;
}
