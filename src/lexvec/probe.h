/*
 * probe.h
 *	  A probe: a vector that is prepared for being compared with many others.
 *
 * It is a hash table from key to value, with a filter in front that has one byte for each value of
 * a key's low bits.  Most keys of another vector fail the filter, and never reach the hash table.
 */
#ifndef LEXSEM_LEXVEC_PROBE_H
#define LEXSEM_LEXVEC_PROBE_H

#include "lexvec/dot.h"

/* The most keys that probe_filter() takes at once. */
#define PROBE_BATCH 64

#define SIEVE_WORDS 128

typedef struct ProbeSlot
{
	uint32 key;
	float4 value;
} ProbeSlot;

typedef struct Probe
{
	uint8 *filter; /* one where a key may be present */
	uint32 filter_mask;
	ProbeSlot *slots;
	uint32 slot_mask;
	int slot_shift;
	size_t capacity;

	/* A coarser filter, of bits, that fits in eight AVX-512 registers.  Many keys would fill it. */
	bool has_sieve;
	uint32 sieve[SIEVE_WORDS];
} Probe;

extern void probe_prepare(Probe *probe, const Lexvec *v);
extern double probe_sum(const Probe *probe, const Lexvec *v, Combination combination);

/*
 * Returns a mask with a bit for each of the keys that passes the filter.  This needs no branch and
 * two loads for each key, which is faster than SIMD gather instructions.
 */
static inline uint64
probe_filter(const Probe *probe, const uint32 *keys, size_t count)
{
	const uint8 *filter = probe->filter;
	uint32 mask = probe->filter_mask;
	uint64 passed = 0;

	for (; count % 4 != 0; count--)
		passed = 2 * passed + filter[keys[count - 1] & mask];
	for (; count > 0; count -= 4)
	{
		const uint32 *four = keys + count - 4;

		passed = 16 * passed + (filter[four[0] & mask] + 2 * (uint64) filter[four[1] & mask]) +
				 4 * (filter[four[2] & mask] + 2 * (uint64) filter[four[3] & mask]);
	}
	return passed;
}

/* The slot that holds the key, or else a free one, whose value is zero. */
static inline ProbeSlot *
probe_find(const Probe *probe, uint32 key)
{
	uint32 i = key * 0x9E3779B1U >> probe->slot_shift;

	/*
	 * The loop ends at the key or at a free slot.  Which of them comes first is unpredictable, so
	 * one branch tests for both.
	 */
	while (unlikely(Min(probe->slots[i].key ^ key, probe->slots[i].key) != 0))
		i = (i + 1) & probe->slot_mask;
	return &probe->slots[i];
}

#endif
