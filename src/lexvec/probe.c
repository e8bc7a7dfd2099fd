/*
 * probe.c
 *	  A vector made ready to meet many others.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "lexvec/prefetch.h"
#include "lexvec/probe.h"

/* Bytes of filter and slots for each entry; a large vector's are kept within the cache's reach. */
#define FILTER_SPREAD 128
#define SLOT_SPREAD 16
#define LARGE_FILTER (1U << 17)
#define LARGE_TABLE (1U << 14)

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
}

static pg_attribute_always_inline double
sum_found_keys(const Probe *probe, const Lexvec *v, Combination combination)
{
	size_t count = lexvec_count(v);
	double sum = 0;

	prefetch_vector(v, VARSIZE(v));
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

/* Adds in key order, as sum_shared_keys() does. */
double
probe_sum(const Probe *probe, const Lexvec *v, Combination combination)
{
	return combination == COMBINE_PRODUCT ? sum_found_keys(probe, v, COMBINE_PRODUCT)
										  : sum_found_keys(probe, v, COMBINE_OVERLAP);
}
