/*
 * tally.h
 *	  Two accumulators for a sparse vector of float4 values, indexed by id.
 *
 * A Tally has an array element for every possible id.  It is the faster one to add to, but its
 * array has to be zeroed once, so it pays only in a long job or at a call site that keeps it.  A
 * HashTally costs in proportion to the ids that it holds, and suits a single text.  Both list their
 * ids in the order of arrival.
 */
#ifndef LEXSEM_UTIL_TALLY_H
#define LEXSEM_UTIL_TALLY_H

#include "util/array.h"

/* Start with zeros, and perhaps a memory context.  Call tally_reset() before each use. */
typedef struct Tally
{
	MemoryContext context; /* for the arrays; NULL stands for the current one */
	float4 *values;
	uint32 *ids; /* of the values that are not zero */
	uint32 size;
	uint32 count;
} Tally;

extern void tally_reset(Tally *tally, uint32 size);

/* The amount must not be negative. */
static inline void
tally_add(Tally *tally, uint32 id, float4 amount)
{
	tally->ids[tally->count] = id;
	tally->count += (tally->values[id] == 0) & (amount > 0);
	tally->values[id] += amount;
}

/* Raises the id's value to at least the given one. */
static inline void
tally_raise(Tally *tally, uint32 id, float4 value)
{
	if (value > tally->values[id])
	{
		tally->ids[tally->count] = id;
		tally->count += tally->values[id] == 0;
		tally->values[id] = value;
	}
}

typedef struct HashTallyEntry
{
	uint32 id;
	uint32 next; /* the next entry in the same bucket, or NO_ID */
	float4 value;
} HashTallyEntry;

/*
 * Most look-ups are for ids that are absent.  The table is therefore kept nearly empty, so that
 * such a look-up is one load and a predictable branch, which simplehash.h does not offer.
 */
typedef struct HashTally
{
	HashTallyEntry *entries;
	uint32 *buckets; /* by an id's low bits: the first entry, or NO_ID */
	uint32 mask;
	uint32 count;
	uint32 capacity;
} HashTally;

extern HashTally hash_tally_create(size_t expected);
extern HashTally hash_tally_enlarged(HashTally tally);
extern void hash_tally_clear(HashTally *tally);
extern void hash_tally_free(HashTally *tally);

/* A test without a branch, which is false for most ids that are absent. */
static inline bool
hash_tally_may_have(const HashTally *tally, uint32 id)
{
	return tally->buckets[id & tally->mask] != NO_ID;
}

/* The id's value, or NULL if it has none. */
static inline float4 *
hash_tally_find(const HashTally *tally, uint32 id)
{
	for (uint32 i = tally->buckets[id & tally->mask]; unlikely(i != NO_ID);
		 i = tally->entries[i].next)
		if (tally->entries[i].id == id)
			return &tally->entries[i].value;
	return NULL;
}

static inline float4
hash_tally_get(const HashTally *tally, uint32 id)
{
	const float4 *value = hash_tally_find(tally, id);

	return value ? *value : 0;
}

/* Adds an id that is known to be absent.  The pointer is valid until another id is added. */
static inline float4 *
hash_tally_insert(HashTally *tally, uint32 id, float4 value)
{
	HashTallyEntry *entry;

	if (unlikely(tally->count == tally->capacity))
		*tally = hash_tally_enlarged(*tally);
	entry = &tally->entries[tally->count];
	*entry = (HashTallyEntry) {id, tally->buckets[id & tally->mask], value};
	tally->buckets[id & tally->mask] = tally->count++;
	return &entry->value;
}

/* The id's value, which is added as zero if it is absent. */
static inline float4 *
hash_tally_enter(HashTally *tally, uint32 id)
{
	float4 *value = hash_tally_find(tally, id);

	return value ? value : hash_tally_insert(tally, id, 0);
}

static inline HashTallyEntry *
hash_tally_end(const HashTally *tally)
{
	return tally->entries + tally->count;
}

#endif
