/*
 * dot.c
 *	  Sums over the keys that two vectors share: a portable kernel, and faster ones for x86.
 *
 * Both vectors' keys are sorted, so the portable kernel merges them.  If one vector is much longer,
 * its keys are found by binary search instead.  The x86 kernels merge blocks of 8 or 16 keys.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "lexvec/dot.h"
#include "lexvec/prefetch.h"
#include "pg/settings.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

/* Past this ratio of lengths, searching the longer vector beats walking it. */
#define SEARCH_RATIO 48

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
			sum += combine(combination, lexvec_values(few)[i], lexvec_values(many)[at]);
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
			sum += combine(combination, values_a[i], values_b[j]);
		i += key_a <= key_b;
		j += key_b <= key_a;
	}
	return sum;
}

#ifdef HAVE_X86_KERNELS

/*
 * The SIMD kernels compare a block of a's keys with a block of b's, and then step past the block
 * that ends first.  For each entry of a they only record its "partner", which is b's value for the
 * same key, so that they need no branch.  add_partners() then does the sum.
 */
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

/* A kernel's place in a stretch.  It is a local, so that it stays in registers. */
typedef struct Blocks
{
	const uint32 *keys_a;
	const uint32 *keys_b;
	const float4 *values_b;
	int count_b;
	int end;
	int next_a;
	int next_b;

	int a; /* where the two blocks start */
	int b;
	int stays; /* all ones if a's block meets b's next too */
} Blocks;

static pg_attribute_always_inline Blocks
begin_blocks(const BlockWalk *walk, int end)
{
	return (Blocks){.keys_a = walk->a->keys + walk->i,
					.keys_b = walk->b->keys,
					.values_b = lexvec_values(walk->b),
					.count_b = lexvec_count(walk->b),
					.end = end - walk->i,
					.next_b = walk->j};
}

/*
 * Loading a whole block of keys is safe at a's end too, since its values follow.  The last block of
 * b overlaps the one before, which only repeats some comparisons.
 */
static pg_attribute_always_inline bool
next_blocks(Blocks *at, int width)
{
	uint32 last_a;
	uint32 last_b;

	if (at->next_a >= at->end || at->next_b >= at->count_b)
		return false;
	at->a = at->next_a;
	at->b = Min(at->next_b, at->count_b - width);
	last_a = at->keys_a[Min(at->a + width, at->end) - 1];
	last_b = at->keys_b[at->b + width - 1];
	at->stays = -(last_a > last_b);
	at->next_a += width & ~at->stays;
	at->next_b += width & -(last_b <= last_a);
	return true;
}

/* For each wanted key, its value among eight, or zero.  Every lane makes its own binary search. */
static pg_attribute_always_inline TARGET_AVX2 __m256i
partners_in_8(__m256i wanted, const uint32 *keys, const float4 *values)
{
	__m256i block = _mm256_loadu_si256((const __m256i *) keys);
	__m256i past_half = _mm256_cmpgt_epi32(wanted, _mm256_set1_epi32((int) keys[3]));
	__m256i quarter = _mm256_blendv_epi8(_mm256_set1_epi32((int) keys[1]),
										 _mm256_set1_epi32((int) keys[5]), past_half);
	__m256i place = (past_half & _mm256_set1_epi32(4)) |
					(_mm256_cmpgt_epi32(wanted, quarter) & _mm256_set1_epi32(2));

	place = _mm256_sub_epi32(place,
							 _mm256_cmpgt_epi32(wanted, _mm256_permutevar8x32_epi32(block, place)));
	return _mm256_cmpeq_epi32(wanted, _mm256_permutevar8x32_epi32(block, place)) &
		   _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *) values), place);
}

static TARGET_AVX2 void
find_partners_avx2(BlockWalk *walk, int end)
{
	Blocks at = begin_blocks(walk, end);
	__m256i found = _mm256_setzero_si256();

	while (next_blocks(&at, 8))
	{
		__m256i block = _mm256_loadu_si256((const __m256i *) (at.keys_a + at.a));

		found |= partners_in_8(block, at.keys_b + at.b, at.values_b + at.b);
		_mm256_storeu_si256((__m256i *) (walk->partners + at.a), found);
		walk->matched[at.a >> 3] = ~_mm256_movemask_ps(
			_mm256_castsi256_ps(_mm256_cmpeq_epi32(found, _mm256_setzero_si256())));
		found &= _mm256_set1_epi32(at.stays);
	}
	walk->j = at.next_b;
}

/* Like partners_in_8(), for sixteen keys. */
static pg_attribute_always_inline TARGET_AVX512 __m512i
partners_in_16(__m512i wanted, const uint32 *keys, const float4 *values)
{
	__m512i block = _mm512_loadu_si512(keys);
	__m512i place = _mm512_set1_epi32(15);

#pragma GCC unroll 4
	for (int step = 8; step > 0; step /= 2)
	{
		__m512i before = _mm512_sub_epi32(place, _mm512_set1_epi32(step));

		place = _mm512_mask_mov_epi32(
			place, _mm512_cmple_epi32_mask(wanted, _mm512_permutexvar_epi32(before, block)),
			before);
	}
	return _mm512_maskz_permutexvar_epi32(
		_mm512_cmpeq_epi32_mask(wanted, _mm512_permutexvar_epi32(place, block)), place,
		_mm512_loadu_si512(values));
}

static TARGET_AVX512 void
find_partners_avx512(BlockWalk *walk, int end)
{
	Blocks at = begin_blocks(walk, end);
	__m512i found = _mm512_setzero_si512();

	while (next_blocks(&at, 16))
	{
		__m512i block = _mm512_loadu_si512(at.keys_a + at.a);
		uint16 matched;

		found |= partners_in_16(block, at.keys_b + at.b, at.values_b + at.b);
		_mm512_storeu_si512(walk->partners + at.a, found);
		matched = _mm512_test_epi32_mask(found, found);
		memcpy(walk->matched + (at.a >> 3), &matched, sizeof(matched));
		found &= _mm512_set1_epi32(at.stays);
	}
	walk->j = at.next_b;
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

			sum += combine(combination, values[k], walk->partners[k]);
		}
	}
	return sum;
}

/* Vector a must have at least 16 entries, and b at least 8. */
static double
sum_by_blocks(const Lexvec *a, const Lexvec *b, Combination combination)
{
	BlockWalk walk;
	double sum = 0;

	walk.a = a;
	walk.b = b;
	walk.j = 0;
	for (walk.i = 0; walk.i < lexvec_count(a) && walk.j < lexvec_count(b); walk.i += STRETCH)
	{
		int end = Min(walk.i + STRETCH, lexvec_count(a));

		memset(walk.matched, 0, sizeof(walk.matched));
		if (cpu_level == CPU_AVX512 && lexvec_count(b) >= 16)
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

	prefetch_vector(a, VARSIZE(a) + VARSIZE(b));
	prefetch_vector(b, 0);
	if (lexvec_count(longer) > lexvec_count(shorter) * SEARCH_RATIO)
		return sum_by_search(shorter, longer, combination);
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE && lexvec_count(longer) >= 16 && lexvec_count(shorter) >= 8)
		return sum_by_blocks(longer, shorter, combination);
#endif
	return sum_portable(a, b, combination);
}
