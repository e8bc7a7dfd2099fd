/*
 * probe.c
 *	  Prepares a vector as a probe, and sums over the keys that it shares with another.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "lexvec/prefetch.h"
#include "lexvec/probe.h"
#include "pg/settings.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

/*
 * The filter has FILTER_SPREAD bytes, and the hash table SLOT_SPREAD slots, for each entry.  Past
 * the two LARGE sizes they are filled more densely, to stay in the CPU's cache.
 */
#define FILTER_SPREAD 128
#define SLOT_SPREAD 16
#define LARGE_FILTER (1U << 17)
#define LARGE_TABLE (1U << 14)

#define MAX_SIEVE_KEYS 1024

static void
prepare_sieve(Probe *probe, const Lexvec *v)
{
	probe->has_sieve = cpu_level == CPU_AVX512 && lexvec_count(v) <= MAX_SIEVE_KEYS;
	if (!probe->has_sieve)
		return;
	memset(probe->sieve, 0, sizeof(probe->sieve));
	for (int i = 0; i < lexvec_count(v); i++)
		probe->sieve[v->keys[i] % SIEVE_WORDS] |= 1U << (v->keys[i] / SIEVE_WORDS % 32);
}

/* A zeroed probe allocates in the current memory context; a used one keeps its memory. */
void
probe_prepare(Probe *probe, const Lexvec *v)
{
	uint32 count = Max(lexvec_count(v), 16);
	uint32 nfilter = pg_nextpower2_32(Max(Min(count * FILTER_SPREAD, LARGE_FILTER), count * 8));
	uint32 nslots = pg_nextpower2_32(Max(Min(count * SLOT_SPREAD, LARGE_TABLE), count * 2));
	size_t size = nslots * sizeof(ProbeSlot) + nfilter;

	if (size > probe->capacity)
		probe->slots = array_grow(probe->slots, &probe->capacity, size, 1);
	memset(probe->slots, 0, size);
	probe->filter = (uint8 *) (probe->slots + nslots);
	probe->filter_mask = nfilter - 1;
	probe->slot_mask = nslots - 1;
	probe->slot_shift = 32 - pg_leftmost_one_pos32(nslots);

	for (int i = 0; i < lexvec_count(v); i++)
	{
		probe->filter[v->keys[i] & probe->filter_mask] = 1;
		*probe_find(probe, v->keys[i]) = (ProbeSlot){v->keys[i], lexvec_values(v)[i]};
	}
	prepare_sieve(probe, v);
}

static pg_attribute_always_inline double
sum_found_keys(const Probe *probe, const Lexvec *v, Combination combination)
{
	size_t count = lexvec_count(v);
	double sum = 0;

	for (size_t base = 0; base < count; base += PROBE_BATCH)
	{
		const uint32 *keys = v->keys + base;
		const float4 *values = lexvec_values(v) + base;
		uint64 passed = probe_filter(probe, keys, Min(count - base, PROBE_BATCH));

		for (; passed != 0; passed &= passed - 1)
		{
			int i = pg_rightmost_one_pos64(passed);

			sum += combine(combination, values[i], probe_find(probe, keys[i])->value);
		}
	}
	return sum;
}

#ifdef HAVE_X86_KERNELS

#define SIEVE_BATCH 256

/* Which of sixteen keys the probe may hold.  Each key's low bits choose its word of the sieve. */
static pg_attribute_always_inline TARGET_AVX512 __mmask16
sift(const Probe *probe, __m512i keys, __mmask16 lanes)
{
	const __m512i_u *words = (const __m512i_u *) probe->sieve;
	__mmask16 odd_quarter = _mm512_test_epi32_mask(keys, _mm512_set1_epi32(SIEVE_WORDS / 4));
	__mmask16 upper_half = _mm512_test_epi32_mask(keys, _mm512_set1_epi32(SIEVE_WORDS / 2));
	__m512i lower =
		_mm512_mask_blend_epi32(odd_quarter, _mm512_permutex2var_epi32(words[0], keys, words[1]),
								_mm512_permutex2var_epi32(words[2], keys, words[3]));
	__m512i upper =
		_mm512_mask_blend_epi32(odd_quarter, _mm512_permutex2var_epi32(words[4], keys, words[5]),
								_mm512_permutex2var_epi32(words[6], keys, words[7]));
	__m512i bit = _mm512_rolv_epi32(_mm512_set1_epi32(1),
									_mm512_srli_epi32(keys, pg_leftmost_one_pos32(SIEVE_WORDS)));

	return _mm512_mask_test_epi32_mask(lanes, _mm512_mask_blend_epi32(upper_half, lower, upper),
									   bit);
}

static TARGET_AVX512 double
sum_sifted_keys(const Probe *probe, const Lexvec *v, Combination combination)
{
	int count = lexvec_count(v);
	double sum = 0;

	for (int base = 0; base < count; base += SIEVE_BATCH)
	{
		uint32 keys[SIEVE_BATCH];
		float4 values[SIEVE_BATCH];
		int npassed = 0;

		for (int at = base; at < Min(base + SIEVE_BATCH, count); at += 16)
		{
			__mmask16 lanes = _bzhi_u32(0xFFFF, Min(count - at, 16));
			__m512i key_block = _mm512_maskz_loadu_epi32(lanes, v->keys + at);
			__m512 value_block = _mm512_maskz_loadu_ps(lanes, lexvec_values(v) + at);
			__mmask16 passed = sift(probe, key_block, lanes);

			_mm512_storeu_si512(keys + npassed, _mm512_maskz_compress_epi32(passed, key_block));
			_mm512_storeu_ps(values + npassed, _mm512_maskz_compress_ps(passed, value_block));
			npassed += _mm_popcnt_u32(passed);
		}
		for (int i = 0; i < npassed; i++)
			sum += combine(combination, values[i], probe_find(probe, keys[i])->value);
	}
	return sum;
}

#endif

/* Adds in key order, as sum_shared_keys() does. */
double
probe_sum(const Probe *probe, const Lexvec *v, Combination combination)
{
	prefetch_vector(v, VARSIZE(v));
#ifdef HAVE_X86_KERNELS
	if (probe->has_sieve)
		return sum_sifted_keys(probe, v, combination);
#endif
	return combination == COMBINE_PRODUCT ? sum_found_keys(probe, v, COMBINE_PRODUCT)
										  : sum_found_keys(probe, v, COMBINE_OVERLAP);
}
