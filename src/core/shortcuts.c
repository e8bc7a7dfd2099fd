/*
 * shortcuts.c
 *	  Places the copies of a Strtab's entries.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "core/shortcuts.h"

#define GROUP_SIZE 3
#define LARGEST_GROUP 16

/* A larger table gets none: its pilots would not stay in the cache. */
#define MAX_STRINGS 500000

typedef struct Key
{
	uint32 group;
	uint32 hash;
	uint32 place; /* in the table's heap */
	uint32 words;
} Key;

typedef ARRAY_OF(Key) Keys;

static Keys
list_keys(const Shortcuts *shortcuts, const Strtab *table, uint32 count)
{
	Keys keys = {0};

	for (uint32 id = 0; id < count; id++)
	{
		uint32 hash = strtab_hash(table, strtab_string(table, id));
		uint32 place = table->places.items[id];
		uint32 words = (id + 1 < count ? table->places.items[id + 1] : table->heap.count) - place;

		if (words * sizeof(uint32) <= sizeof(Shortcut))
			array_push(&keys, (Key){shortcut_group(shortcuts, hash), hash, place, words});
	}
	return keys;
}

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
place_group(Shortcuts *shortcuts, const Strtab *table, const Key *keys, uint32 count, bool *taken)
{
	CHECK_FOR_INTERRUPTS();
	for (uint32 pilot = 0; pilot <= PG_UINT8_MAX; pilot++)
		if (try_pilot(shortcuts, keys, count, pilot, taken))
		{
			shortcuts->pilots[keys->group] = pilot;
			for (const Key *key = keys; key < keys + count; key++)
				memcpy(&shortcuts->places[shortcut_place(shortcuts, key->hash, pilot)],
					   strtab_entry_at(table, key->place), key->words * sizeof(uint32));
			return;
		}
}

/* Large groups go first, while there is most room.  A free place has a length that no string has.
 */
void
shortcuts_build(Shortcuts *shortcuts, const Strtab *table)
{
	uint32 count = strtab_count(table) <= MAX_STRINGS ? strtab_count(table) : 0;
	const uint32 *starts;
	bool *taken;
	Keys keys;

	shortcuts->ngroups = count / GROUP_SIZE + 1;
	shortcuts->nplaces = count + count / 8 + 1;
	shortcuts->pilots = new_zeroed_array(uint8, shortcuts->ngroups);
	shortcuts->places = new_array(Shortcut, shortcuts->nplaces);
	memset(shortcuts->places, 0xFF, shortcuts->nplaces * sizeof(Shortcut));
	taken = new_zeroed_array(bool, shortcuts->nplaces);
	keys = list_keys(shortcuts, table, count);
	starts = array_group(keys.items, keys.count, sizeof(Key), shortcuts->ngroups);
	for (uint32 size = LARGEST_GROUP; size > 0; size--)
		for (uint32 group = 0; group < shortcuts->ngroups; group++)
			if (starts[group + 1] - starts[group] == size)
				place_group(shortcuts, table, keys.items + starts[group], size, taken);
}

void
shortcuts_layout(Layout *layout, Shortcuts *shortcuts)
{
	layout_value(layout, shortcuts->ngroups);
	layout_value(layout, shortcuts->nplaces);
	layout_array(layout, shortcuts->pilots, shortcuts->ngroups);
	layout_array(layout, shortcuts->places, shortcuts->nplaces);
}
