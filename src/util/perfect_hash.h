/*
 * perfect_hash.h
 *	  A perfect hash of a Strtab's strings, small enough to stay in the processor's cache.
 *
 * The method is PTHash (Pibiri and Trani, 2021).  A string's hash puts it in a group of about
 * three.  Each group has a one-byte "pilot", chosen so that mixing it with the hashes sends the
 * group's strings to slots that no other string has.  A look-up therefore reads one pilot and one
 * slot.
 *
 * A slot holds the string's 64-bit hash instead of its bytes.  The hash's seed is random, so with n
 * strings an unknown string is mistaken for a known one with a probability of at most n / 2^64.  A
 * group for which no pilot works is left out, so after a miss the caller must search the Strtab.
 */
#ifndef LEXSEM_UTIL_PERFECT_HASH_H
#define LEXSEM_UTIL_PERFECT_HASH_H

#include "util/strtab.h"

typedef struct PerfectHashSlot
{
	uint64 hash;
	uint32 id; /* NO_ID if the slot is free */
	uint32 value;
} PerfectHashSlot;

typedef struct PerfectHash
{
	uint32 ngroups;
	uint32 nslots;
	uint8 *pilots; /* by group */
	PerfectHashSlot *slots;
} PerfectHash;

extern void perfect_hash_build(PerfectHash *perfect_hash, const Strtab *table,
							   const uint32 *values);
extern void perfect_hash_layout(Layout *layout, PerfectHash *perfect_hash);

static inline uint32
perfect_hash_group(const PerfectHash *perfect_hash, uint64 hash)
{
	return (hash >> 32) * perfect_hash->ngroups >> 32;
}

static inline uint32
perfect_hash_position(const PerfectHash *perfect_hash, uint64 hash, uint32 pilot)
{
	uint32 mixed = ((uint32) hash ^ pilot * 0x85EBCA6BU) * 0x9E3779B1U;

	return (uint64) mixed * perfect_hash->nslots >> 32;
}

/* The only slot that can hold the string for which strtab_long_hash() gave this hash. */
static inline const PerfectHashSlot *
perfect_hash_slot(const PerfectHash *perfect_hash, uint64 hash)
{
	uint32 pilot = perfect_hash->pilots[perfect_hash_group(perfect_hash, hash)];

	return &perfect_hash->slots[perfect_hash_position(perfect_hash, hash, pilot)];
}

#endif
