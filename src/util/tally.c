/*
 * tally.c
 *	  Two accumulators for a sparse vector of float4 values, indexed by id.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "util/tally.h"

#define BUCKETS_PER_ENTRY 16
#define MIN_CAPACITY 16
#define MAX_BUCKETS (1U << 24)

/* Empties the tally, and makes room for the ids below the size. */
void
tally_reset(Tally *tally, uint32 size)
{
	if (tally->values == NULL || size > tally->size)
	{
		/* tally_add() writes one id past the last. */
		float4 *values =
			MemoryContextAllocHuge(tally->context ? tally->context : CurrentMemoryContext,
								   (2 * (size_t) size + 1) * sizeof(float4));

		memset(values, 0, size * sizeof(float4));
		array_free(tally->values);
		*tally = (Tally){tally->context, values, (uint32 *) (values + size), size, 0};
	}
	while (tally->count > 0)
		tally->values[tally->ids[--tally->count]] = 0;
}

/* It grows if it is given more ids than expected. */
HashTally
hash_tally_create(size_t expected)
{
	uint32 capacity = pg_nextpower2_32(Max(expected, MIN_CAPACITY));
	uint32 nbuckets = Min((size_t) capacity * BUCKETS_PER_ENTRY, MAX_BUCKETS);

	return (HashTally){new_array(HashTallyEntry, capacity), new_id_array(nbuckets), nbuckets - 1, 0,
					   capacity};
}

/*
 * Replaces a table by a larger one in the same memory context.  It is passed by value so that a
 * caller's local copy can stay in registers.
 */
HashTally
hash_tally_enlarged(HashTally tally)
{
	MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(tally.entries));
	HashTally larger = hash_tally_create(4 * (size_t) tally.capacity);

	for (uint32 i = 0; i < tally.count; i++)
		hash_tally_insert(&larger, tally.entries[i].id, tally.entries[i].value);
	hash_tally_free(&tally);
	MemoryContextSwitchTo(caller);
	return larger;
}

void
hash_tally_clear(HashTally *tally)
{
	const HashTally old = *tally;

	for (const HashTallyEntry *entry = old.entries; entry < hash_tally_end(&old); entry++)
		old.buckets[entry->id & old.mask] = NO_ID;
	tally->count = 0;
}

void
hash_tally_free(HashTally *tally)
{
	pfree(tally->entries);
	pfree(tally->buckets);
}
