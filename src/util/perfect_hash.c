/*
 * perfect_hash.c
 *	  Builds the perfect hash that perfect_hash.h describes.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "util/perfect_hash.h"

#define GROUP_SIZE 3
#define LARGEST_GROUP 16

typedef struct HashedString
{
	uint32 group;
	uint32 id;
	uint64 hash;
} HashedString;

/* Marks the slots that the pilot gives to a group as taken.  Returns false if one is not free. */
static bool
try_pilot(const PerfectHash *perfect_hash, const HashedString *keys, uint32 count, uint32 pilot,
		  bool *taken)
{
	for (uint32 i = 0; i < count; i++)
	{
		uint32 slot = perfect_hash_position(perfect_hash, keys[i].hash, pilot);

		if (taken[slot])
		{
			while (i-- > 0)
				taken[perfect_hash_position(perfect_hash, keys[i].hash, pilot)] = false;
			return false;
		}
		taken[slot] = true;
	}
	return true;
}

static void
place_group(PerfectHash *perfect_hash, const HashedString *keys, uint32 count, const uint32 *values,
			bool *taken)
{
	CHECK_FOR_INTERRUPTS();
	for (uint32 pilot = 0; pilot <= PG_UINT8_MAX; pilot++)
		if (try_pilot(perfect_hash, keys, count, pilot, taken))
		{
			perfect_hash->pilots[keys->group] = pilot;
			for (const HashedString *key = keys; key < keys + count; key++)
				perfect_hash->slots[perfect_hash_position(perfect_hash, key->hash, pilot)] =
					(PerfectHashSlot){key->hash, key->id, values[key->id]};
			return;
		}
}

/*
 * Stores values[id] with each string of the table.  Large groups are placed first, while most slots
 * are still free.
 */
void
perfect_hash_build(PerfectHash *perfect_hash, const Strtab *table, const uint32 *values)
{
	uint32 count = strtab_count(table);
	HashedString *keys = new_array(HashedString, count);
	const uint32 *starts;
	bool *taken;

	perfect_hash->ngroups = count / GROUP_SIZE + 1;
	perfect_hash->nslots = count + count / 8 + 1;
	perfect_hash->pilots = new_zeroed_array(uint8, perfect_hash->ngroups);
	perfect_hash->slots = new_array(PerfectHashSlot, perfect_hash->nslots);
	for (uint32 slot = 0; slot < perfect_hash->nslots; slot++)
		perfect_hash->slots[slot] = (PerfectHashSlot){0, NO_ID, 0};
	taken = new_zeroed_array(bool, perfect_hash->nslots);

	for (uint32 id = 0; id < count; id++)
	{
		uint64 hash = strtab_long_hash(table, strtab_string(table, id));

		keys[id] = (HashedString){perfect_hash_group(perfect_hash, hash), id, hash};
	}
	starts = array_group(keys, count, sizeof(HashedString), perfect_hash->ngroups);
	for (uint32 size = LARGEST_GROUP; size > 0; size--)
		for (uint32 group = 0; group < perfect_hash->ngroups; group++)
			if (starts[group + 1] - starts[group] == size)
				place_group(perfect_hash, keys + starts[group], size, values, taken);
}

void
perfect_hash_layout(Layout *layout, PerfectHash *perfect_hash)
{
	layout_value(layout, perfect_hash->ngroups);
	layout_value(layout, perfect_hash->nslots);
	layout_array(layout, perfect_hash->pilots, perfect_hash->ngroups);
	layout_array(layout, perfect_hash->slots, perfect_hash->nslots);
}
