/*
 * dot.c
 *	  The inner product of two sparse vectors: a portable kernel, and faster ones for x86.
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

#define HASH_MULTIPLIER 0x9E3779B1U
#define SLOTS_PER_ENTRY 4
#define FILTER_BITS_PER_SLOT_LOG2 4

static double
dot_by_search(const Lexvec *few, const Lexvec *many)
{
	size_t count = lexvec_count(many);
	size_t at = 0;
	double sum = 0;

	for (int i = 0; i < lexvec_count(few); i++)
	{
		at += ids_lower_bound(many->keys + at, count - at, few->keys[i]);
		if (at < count && many->keys[at] == few->keys[i])
			sum += (double) lexvec_values(few)[i] * lexvec_values(many)[at];
	}
	return sum;
}

static double
dot_portable(const Lexvec *a, const Lexvec *b)
{
	const float4 *values_a = lexvec_values(a);
	const float4 *values_b = lexvec_values(b);
	double sum = 0;

	for (int i = 0, j = 0; i < lexvec_count(a) && j < lexvec_count(b);)
	{
		uint32 key_a = a->keys[i];
		uint32 key_b = b->keys[j];

		if (key_a == key_b)
			sum += (double) values_a[i] * values_b[j];
		i += key_a <= key_b;
		j += key_b <= key_a;
	}
	return sum;
}

static inline uint32
filter_bit(const Probe *probe, uint32 key)
{
	return key * HASH_MULTIPLIER >> probe->filter_shift;
}

/* The filter kernels set a bit for each of up to 64 keys that the probe may hold. */
static uint64
filter_portable(const Probe *probe, const uint32 *keys, int count)
{
	uint64 passed = 0;

	for (int i = 0; i < count; i++)
	{
		uint32 bit = filter_bit(probe, keys[i]);

		passed |= (uint64) (probe->filter[bit >> 5] >> (bit & 31) & 1) << i;
	}
	return passed;
}

#ifdef HAVE_X86_KERNELS

/*
 * The vector kernels compare a block of a's keys with eight of b's, then step past the block that
 * ends first.  They only note each entry's partner, without branching; add_partners() sums.
 */
#define BLOCK_B 8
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
add_partners(const BlockWalk *walk, int end, double sum)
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

			sum += (double) values[k] * walk->partners[k];
		}
	}
	return sum;
}

/* a needs 16 entries, and b BLOCK_B. */
static double
dot_by_blocks(const Lexvec *a, const Lexvec *b)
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
		if (cpu_level == CPU_AVX512)
			find_partners_avx512(&walk, end);
		else
			find_partners_avx2(&walk, end);
		sum = add_partners(&walk, end, sum);
	}
	return sum;
}

/* These read whole blocks, and may set bits past the count. */
static TARGET_AVX2 uint64
filter_avx2(const Probe *probe, const uint32 *keys, int count)
{
	__m128i shift = _mm_cvtsi32_si128(probe->filter_shift);
	uint64 passed = 0;

	for (int i = 0; i < count; i += 8)
	{
		__m256i block = _mm256_loadu_si256((const __m256i *) (keys + i));
		__m256i bits = _mm256_srl_epi32(
			_mm256_mullo_epi32(block, _mm256_set1_epi32((int) HASH_MULTIPLIER)), shift);
		__m256i words =
			_mm256_i32gather_epi32((const int *) probe->filter, _mm256_srli_epi32(bits, 5), 4);
		__m256i signs = _mm256_sllv_epi32(words, _mm256_andnot_si256(bits, _mm256_set1_epi32(31)));

		passed |= (uint64) _mm256_movemask_ps(_mm256_castsi256_ps(signs)) << i;
	}
	return passed;
}

static TARGET_AVX512 uint64
filter_avx512(const Probe *probe, const uint32 *keys, int count)
{
	__m128i shift = _mm_cvtsi32_si128(probe->filter_shift);
	uint64 passed = 0;

	for (int i = 0; i < count; i += 16)
	{
		__m512i block = _mm512_loadu_si512(keys + i);
		__m512i bits = _mm512_srl_epi32(
			_mm512_mullo_epi32(block, _mm512_set1_epi32((int) HASH_MULTIPLIER)), shift);
		__m512i words = _mm512_i32gather_epi32(_mm512_srli_epi32(bits, 5), probe->filter, 4);

		passed |=
			(uint64) _mm512_test_epi32_mask(_mm512_rorv_epi32(words, bits), _mm512_set1_epi32(1))
			<< i;
	}
	return passed;
}

#endif

double
lexvec_dot(const Lexvec *a, const Lexvec *b)
{
	const Lexvec *longer = lexvec_count(a) >= lexvec_count(b) ? a : b;
	const Lexvec *shorter = longer == a ? b : a;

	if (lexvec_count(longer) > lexvec_count(shorter) * SEARCH_RATIO)
		return dot_by_search(shorter, longer);
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE && lexvec_count(longer) >= 16 && lexvec_count(shorter) >= BLOCK_B)
		return dot_by_blocks(longer, shorter);
#endif
	return dot_portable(a, b);
}

/* The slot that holds the key, or else a free one, whose value is zero. */
static inline ProbeSlot *
find_slot(const Probe *probe, uint32 key)
{
	uint32 i = filter_bit(probe, key) >> FILTER_BITS_PER_SLOT_LOG2;

	while (unlikely(probe->slots[i].key != key && probe->slots[i].key != 0))
		i = (i + 1) & probe->slot_mask;
	return &probe->slots[i];
}

/* A zeroed probe allocates in the current memory context; a used one keeps its memory. */
void
probe_prepare(Probe *probe, const Lexvec *v)
{
	uint32 nslots = pg_nextpower2_32(Max(lexvec_count(v), 128) * SLOTS_PER_ENTRY);
	size_t size = nslots * sizeof(ProbeSlot) + ((size_t) nslots << FILTER_BITS_PER_SLOT_LOG2) / 8;

	if (size > probe->capacity)
		probe->slots = array_grow(probe->slots, &probe->capacity, size, 1);
	memset(probe->slots, 0, size);
	probe->filter = (uint32 *) (probe->slots + nslots);
	probe->slot_mask = nslots - 1;
	probe->filter_shift = 32 - pg_leftmost_one_pos32(nslots) - FILTER_BITS_PER_SLOT_LOG2;

	for (int i = 0; i < lexvec_count(v); i++)
	{
		uint32 bit = filter_bit(probe, v->keys[i]);

		probe->filter[bit >> 5] |= 1U << (bit & 31);
		*find_slot(probe, v->keys[i]) = (ProbeSlot){v->keys[i], lexvec_values(v)[i]};
	}
}

double
probe_dot(const Probe *probe, const Lexvec *v)
{
	uint64 (*filter)(const Probe *, const uint32 *, int) = filter_portable;
	const float4 *values = lexvec_values(v);
	int count = lexvec_count(v);
	double sum = 0;

#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE && count >= 4)
		filter = cpu_level == CPU_AVX512 && count >= 8 ? filter_avx512 : filter_avx2;
#endif
	for (int base = 0; base < count; base += 64)
	{
		int length = Min(count - base, 64);
		uint64 passed = filter(probe, v->keys + base, length) & (PG_UINT64_MAX >> (64 - length));

		for (; passed != 0; passed &= passed - 1)
		{
			int i = base + pg_rightmost_one_pos64(passed);

			sum += (double) values[i] * find_slot(probe, v->keys[i])->value;
		}
	}
	return sum;
}
