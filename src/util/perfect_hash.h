/*
 * perfect_hash.h
 *	  An index to a Strtab that is small enough to stay in the processor's cache.
 *
 * A byte for each few strings tells the one place where a string can be (Pibiri and Trani, 2021).
 * That holds its 64-bit hash, and not its bytes.  The hash's seed is random, so among n strings
 * another passes for one of them with a chance of n in 2^64.  A string that finds no place has no
 * shortcut.
 */
#ifndef LEXSEM_UTIL_PERFECT_HASH_H
#define LEXSEM_UTIL_PERFECT_HASH_H

#include "util/strtab.h"

typedef struct PerfectHashSlot
{
	uint64 hash;
	uint32 id; /* NO_ID if the place is free */
	uint32 value;
} PerfectHashSlot;

typedef struct PerfectHash
{
	uint32 ngroups;
	uint32 nplaces;
	uint8 *pilots; /* by group */
	PerfectHashSlot *places;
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
perfect_hash_place(const PerfectHash *perfect_hash, uint64 hash, uint32 pilot)
{
	uint32 mixed = ((uint32) hash ^ pilot * 0x85EBCA6BU) * 0x9E3779B1U;

	return (uint64) mixed * perfect_hash->nplaces >> 32;
}

/* The place to look in for strtab_long_hash()'s result. */
static inline const PerfectHashSlot *
perfect_hash_slot(const PerfectHash *perfect_hash, uint64 hash)
{
	uint32 pilot = perfect_hash->pilots[perfect_hash_group(perfect_hash, hash)];

	return &perfect_hash->places[perfect_hash_place(perfect_hash, hash, pilot)];
}

#endif
