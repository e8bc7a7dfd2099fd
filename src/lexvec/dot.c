/*
 * dot.c
 *	  Sums over the keys that two vectors share: a portable kernel, and faster ones for x86.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "core/settings.h"
#include "lexvec/dot.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

/* Past this ratio of lengths, searching the longer vector beats walking it. */
#define SEARCH_RATIO 48

/* What a key that both vectors have adds to a sum. */
static inline double
term(Combination combination, float4 x, float4 y)
{
	if (combination == COMBINE_PRODUCT)
		return (double) x * y;
	return (x < 0) == (y < 0) ? Min(fabsf(x), fabsf(y)) : 0;
}

static double
sum_by_search(const Lexvec *few, const Lexvec *many, Combination combination)
{
	size_t count = lexvec_count(many);
	size_t at = 0;
	double sum = 0;

	for (int i = 0; i < lexvec_count(few); i++)
	{
		at += ids_lower_bound(many->keys + at, count - at, few->keys[i]);
		if (at < count && many->keys[at] == few->keys[i])
			sum += term(combination, lexvec_values(few)[i], lexvec_values(many)[at]);
	}
	return sum;
}

static double
sum_portable(const Lexvec *a, const Lexvec *b, Combination combination)
{
	const float4 *values_a = lexvec_values(a);
	const float4 *values_b = lexvec_values(b);
	double sum = 0;

	for (int i = 0, j = 0; i < lexvec_count(a) && j < lexvec_count(b);)
	{
		uint32 key_a = a->keys[i];
		uint32 key_b = b->keys[j];

		if (key_a == key_b)
			sum += term(combination, values_a[i], values_b[j]);
		i += key_a <= key_b;
		j += key_b <= key_a;
	}
	return sum;
}

#ifdef HAVE_X86_KERNELS

/*
 * The vector kernels compare a block of a's keys with eight of b's, then step past the block that
 * ends first.  They only note each entry's partner, without branching; add_partners() sums.
 */
#define BLOCK_B 8
#define PREFETCHED_BYTES 1024
#define STRETCH 512 /* entries of a between two summations */

typedef struct BlockWalk
{
	const Lexvec *a;
	const Lexvec *b;
	int i;
	int j;
	uint8 matched[STRETCH / 8]; /* a bit for each entry of the stretch */
	float4 partners[STRETCH];
} BlockWalk;

/* The last block of b overlaps the one before, which only repeats some comparisons. */
static inline int
block_of_b(int j, int count)
{
	return Min(j, count - BLOCK_B);
}

/* Loading a whole block of keys is safe at a's end too, since its values follow. */
static TARGET_AVX2 void
find_partners_avx2(BlockWalk *walk, int end)
{
	const uint32 *keys_a = walk->a->keys;
	const uint32 *keys_b = walk->b->keys;
	const float4 *values_b = lexvec_values(walk->b);
	int count_b = lexvec_count(walk->b);
	int first = walk->i;
	int i = first;
	int j = walk->j;
	__m256i found = _mm256_setzero_si256();

	while (i < end && j < count_b)
	{
		int from = block_of_b(j, count_b);
		__m256i block = _mm256_loadu_si256((const __m256i *) (keys_a + i));
		uint32 last_a = keys_a[Min(i + 8, end) - 1];
		uint32 last_b = keys_b[from + BLOCK_B - 1];
		int stays = -(last_a > last_b);

#pragma GCC unroll 8
		for (int k = from; k < from + BLOCK_B; k++)
			found |= _mm256_cmpeq_epi32(block, _mm256_set1_epi32((int) keys_b[k])) &
					 _mm256_castps_si256(_mm256_broadcast_ss(values_b + k));
		_mm256_storeu_si256((__m256i *) (walk->partners + i - first), found);
		walk->matched[(i - first) >> 3] = ~_mm256_movemask_ps(
			_mm256_castsi256_ps(_mm256_cmpeq_epi32(found, _mm256_setzero_si256())));
		found &= _mm256_set1_epi32(stays);
		i += 8 & ~stays;
		j += BLOCK_B & -(last_b <= last_a);
	}
	walk->j = j;
}

static TARGET_AVX512 void
find_partners_avx512(BlockWalk *walk, int end)
{
	const uint32 *keys_a = walk->a->keys;
	const uint32 *keys_b = walk->b->keys;
	const float4 *values_b = lexvec_values(walk->b);
	int count_b = lexvec_count(walk->b);
	int first = walk->i;
	int i = first;
	int j = walk->j;
	__m512 found = _mm512_setzero_ps();

	while (i < end && j < count_b)
	{
		int from = block_of_b(j, count_b);
		__m512i block = _mm512_loadu_si512(keys_a + i);
		uint32 last_a = keys_a[Min(i + 16, end) - 1];
		uint32 last_b = keys_b[from + BLOCK_B - 1];
		int stays = -(last_a > last_b);
		uint16 matched;

#pragma GCC unroll 8
		for (int k = from; k < from + BLOCK_B; k++)
			found = _mm512_mask_mov_ps(
				found, _mm512_cmpeq_epi32_mask(block, _mm512_set1_epi32((int) keys_b[k])),
				_mm512_set1_ps(values_b[k]));
		_mm512_storeu_ps(walk->partners + i - first, found);
		matched = _mm512_test_epi32_mask(_mm512_castps_si512(found), _mm512_castps_si512(found));
		memcpy(walk->matched + ((i - first) >> 3), &matched, sizeof(matched));
		found = _mm512_maskz_mov_ps((__mmask16) stays, found);
		i += 16 & ~stays;
		j += BLOCK_B & -(last_b <= last_a);
	}
	walk->j = j;
}

static double
add_partners(const BlockWalk *walk, int end, Combination combination, double sum)
{
	const float4 *values = lexvec_values(walk->a) + walk->i;
	int count = end - walk->i;

	for (int base = 0; base < count; base += 64)
	{
		uint64 matched;

		memcpy(&matched, walk->matched + base / 8, sizeof(matched));
		if (count - base < 64)
			matched &= (UINT64CONST(1) << (count - base)) - 1;
		for (; matched != 0; matched &= matched - 1)
		{
			int k = base + pg_rightmost_one_pos64(matched);

			sum += term(combination, values[k], walk->partners[k]);
		}
	}
	return sum;
}

/* A vector in a table is seldom in the cache, and too short for the CPU to see what is coming. */
static inline void
prefetch_vector(const Lexvec *v)
{
	for (size_t offset = 64; offset < Min(VARSIZE(v), PREFETCHED_BYTES); offset += 64)
		__builtin_prefetch((const char *) v + offset);
}

/* a needs 16 entries, and b BLOCK_B. */
static double
sum_by_blocks(const Lexvec *a, const Lexvec *b, Combination combination)
{
	BlockWalk walk;
	double sum = 0;

	prefetch_vector(a);
	prefetch_vector(b);
	walk.a = a;
	walk.b = b;
	walk.j = 0;
	for (walk.i = 0; walk.i < lexvec_count(a) && walk.j < lexvec_count(b); walk.i += STRETCH)
	{
		int end = Min(walk.i + STRETCH, lexvec_count(a));

		memset(walk.matched, 0, sizeof(walk.matched));
		if (cpu_level == CPU_AVX512)
			find_partners_avx512(&walk, end);
		else
			find_partners_avx2(&walk, end);
		sum = add_partners(&walk, end, combination, sum);
	}
	return sum;
}

#endif

double
sum_shared_keys(const Lexvec *a, const Lexvec *b, Combination combination)
{
	const Lexvec *longer = lexvec_count(a) >= lexvec_count(b) ? a : b;
	const Lexvec *shorter = longer == a ? b : a;

	if (lexvec_count(longer) > lexvec_count(shorter) * SEARCH_RATIO)
		return sum_by_search(shorter, longer, combination);
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE && lexvec_count(longer) >= 16 && lexvec_count(shorter) >= BLOCK_B)
		return sum_by_blocks(longer, shorter, combination);
#endif
	return sum_portable(a, b, combination);
}
