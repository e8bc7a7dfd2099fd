/*
 * perfect_hash.c
 *	  Finds a place for each string of a Strtab.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "util/perfect_hash.h"

#define GROUP_SIZE 3
#define LARGEST_GROUP 16

typedef struct Key
{
	uint32 group;
	uint32 id;
	uint64 hash;
} Key;

/* Takes the places that the pilot gives to a group, if all are free. */
static bool
try_pilot(const PerfectHash *perfect_hash, const Key *keys, uint32 count, uint32 pilot, bool *taken)
{
	for (uint32 i = 0; i < count; i++)
	{
		uint32 place = perfect_hash_place(perfect_hash, keys[i].hash, pilot);

		if (taken[place])
		{
			while (i-- > 0)
				taken[perfect_hash_place(perfect_hash, keys[i].hash, pilot)] = false;
			return false;
		}
		taken[place] = true;
	}
	return true;
}

static void
place_group(PerfectHash *perfect_hash, const Key *keys, uint32 count, const uint32 *values,
			bool *taken)
{
	CHECK_FOR_INTERRUPTS();
	for (uint32 pilot = 0; pilot <= PG_UINT8_MAX; pilot++)
		if (try_pilot(perfect_hash, keys, count, pilot, taken))
		{
			perfect_hash->pilots[keys->group] = pilot;
			for (const Key *key = keys; key < keys + count; key++)
				perfect_hash->places[perfect_hash_place(perfect_hash, key->hash, pilot)] =
					(PerfectHashSlot){key->hash, key->id, values[key->id]};
			return;
		}
}

/* The values are by id.  Large groups go first, while there is most room. */
void
perfect_hash_build(PerfectHash *perfect_hash, const Strtab *table, const uint32 *values)
{
	uint32 count = strtab_count(table);
	Key *keys = new_array(Key, count);
	const uint32 *starts;
	bool *taken;

	perfect_hash->ngroups = count / GROUP_SIZE + 1;
	perfect_hash->nplaces = count + count / 8 + 1;
	perfect_hash->pilots = new_zeroed_array(uint8, perfect_hash->ngroups);
	perfect_hash->places = new_array(PerfectHashSlot, perfect_hash->nplaces);
	for (uint32 place = 0; place < perfect_hash->nplaces; place++)
		perfect_hash->places[place] = (PerfectHashSlot){0, NO_ID, 0};
	taken = new_zeroed_array(bool, perfect_hash->nplaces);

	for (uint32 id = 0; id < count; id++)
	{
		uint64 hash = strtab_long_hash(table, strtab_string(table, id));

		keys[id] = (Key){perfect_hash_group(perfect_hash, hash), id, hash};
	}
	starts = array_group(keys, count, sizeof(Key), perfect_hash->ngroups);
	for (uint32 size = LARGEST_GROUP; size > 0; size--)
		for (uint32 group = 0; group < perfect_hash->ngroups; group++)
			if (starts[group + 1] - starts[group] == size)
				place_group(perfect_hash, keys + starts[group], size, values, taken);
}

void
perfect_hash_layout(Layout *layout, PerfectHash *perfect_hash)
{
	layout_value(layout, perfect_hash->ngroups);
	layout_value(layout, perfect_hash->nplaces);
	layout_array(layout, perfect_hash->pilots, perfect_hash->ngroups);
	layout_array(layout, perfect_hash->places, perfect_hash->nplaces);
}
