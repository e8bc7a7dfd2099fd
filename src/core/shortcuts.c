/*
 * shortcuts.c
 *	  Finds a place for each string of a Strtab.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "core/shortcuts.h"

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
try_pilot(const Shortcuts *shortcuts, const Key *keys, uint32 count, uint32 pilot, bool *taken)
{
	for (uint32 i = 0; i < count; i++)
	{
		uint32 place = shortcut_place(shortcuts, keys[i].hash, pilot);

		if (taken[place])
		{
			while (i-- > 0)
				taken[shortcut_place(shortcuts, keys[i].hash, pilot)] = false;
			return false;
		}
		taken[place] = true;
	}
	return true;
}

static void
place_group(Shortcuts *shortcuts, const Key *keys, uint32 count, const uint32 *values, bool *taken)
{
	CHECK_FOR_INTERRUPTS();
	for (uint32 pilot = 0; pilot <= PG_UINT8_MAX; pilot++)
		if (try_pilot(shortcuts, keys, count, pilot, taken))
		{
			shortcuts->pilots[keys->group] = pilot;
			for (const Key *key = keys; key < keys + count; key++)
				shortcuts->places[shortcut_place(shortcuts, key->hash, pilot)] =
					(Shortcut){key->hash, key->id, values[key->id]};
			return;
		}
}

/* The values are by id.  Large groups go first, while there is most room. */
void
shortcuts_build(Shortcuts *shortcuts, const Strtab *table, const uint32 *values)
{
	uint32 count = strtab_count(table);
	Key *keys = new_array(Key, count);
	const uint32 *starts;
	bool *taken;

	shortcuts->ngroups = count / GROUP_SIZE + 1;
	shortcuts->nplaces = count + count / 8 + 1;
	shortcuts->pilots = new_zeroed_array(uint8, shortcuts->ngroups);
	shortcuts->places = new_array(Shortcut, shortcuts->nplaces);
	for (uint32 place = 0; place < shortcuts->nplaces; place++)
		shortcuts->places[place] = (Shortcut){0, NO_ID, 0};
	taken = new_zeroed_array(bool, shortcuts->nplaces);

	for (uint32 id = 0; id < count; id++)
	{
		uint64 hash = strtab_long_hash(table, strtab_string(table, id));

		keys[id] = (Key){shortcut_group(shortcuts, hash), id, hash};
	}
	starts = array_group(keys, count, sizeof(Key), shortcuts->ngroups);
	for (uint32 size = LARGEST_GROUP; size > 0; size--)
		for (uint32 group = 0; group < shortcuts->ngroups; group++)
			if (starts[group + 1] - starts[group] == size)
				place_group(shortcuts, keys + starts[group], size, values, taken);
}

void
shortcuts_layout(Layout *layout, Shortcuts *shortcuts)
{
	layout_value(layout, shortcuts->ngroups);
	layout_value(layout, shortcuts->nplaces);
	layout_array(layout, shortcuts->pilots, shortcuts->ngroups);
	layout_array(layout, shortcuts->places, shortcuts->nplaces);
}
