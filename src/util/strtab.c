/*
 * strtab.c
 *	  Growing and laying out a string table.  The look-ups are in strtab.h.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "util/strtab.h"

#define STRTAB_MAX_STRINGS (1U << 30)

void
strtab_init(Strtab *table, size_t expected)
{
	uint32 nslots = pg_nextpower2_32(2 * Min(Max(expected, 8), STRTAB_MAX_STRINGS));

	*table = (Strtab){.seed = pg_prng_uint64(&pg_global_prng_state), .mask = nslots - 1};
	table->slots = new_zeroed_array(StrtabSlot, nslots);
	array_reserve(&table->places, expected + 1);
	array_push(&table->heap, 0); /* offset zero marks a free slot, so no entry may have it */
}

/* Starts a table that goes on from another, or an empty one if that is NULL. */
void
strtab_init_over(Strtab *table, const Strtab *base)
{
	strtab_init(table, 0);
	if (base == NULL)
		return;
	Assert(base->base == NULL);
	table->base = base;
	table->seed = base->seed; /* so that one hash serves both */
	table->first_id = strtab_count(base);
}

const StrtabEntry *
strtab_find_in_layers(const Strtab *table, Str s, uint32 hash)
{
	const StrtabEntry *entry = strtab_find_own(table->base, s, hash);

	return entry ? entry : strtab_find_own(table, s, hash);
}

static void
place_slot(Strtab *table, StrtabSlot slot)
{
	uint32 i = slot.hash & table->mask;

	while (table->slots[i].place != 0)
		i = (i + 1) & table->mask;
	table->slots[i] = slot;
}

static void
double_slots(Strtab *table)
{
	StrtabSlot *old = table->slots;
	size_t nold = (size_t) table->mask + 1;

	table->slots = MemoryContextAllocExtended(GetMemoryChunkContext(old), 2 * nold * sizeof(*old),
											  MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	table->mask = 2 * nold - 1;
	for (size_t i = 0; i < nold; i++)
		if (old[i].place != 0)
			place_slot(table, old[i]);
	pfree(old);
}

/* Adds a string that is known to be absent. */
uint32
strtab_insert(Strtab *table, Str s, uint32 hash, const void *payload, size_t size)
{
	uint32 id = strtab_count(table);
	size_t place = table->heap.count;
	size_t words = (sizeof(StrtabEntry) + INTALIGN(s.len + 1) + INTALIGN(size)) / sizeof(uint32);
	StrtabEntry *entry;

	if (id >= STRTAB_MAX_STRINGS || place + words >= PG_UINT32_MAX)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("too many distinct names or words")));
	if (table->places.count > table->mask / 2)
		double_slots(table);

	array_reserve(&table->heap, words);
	entry = memset(table->heap.items + place, 0, words * sizeof(uint32));
	entry->id = id;
	entry->len = s.len;
	if (s.len > 0)
		memcpy(entry->data, s.data, s.len);
	if (size > 0)
		memcpy(entry->data + INTALIGN(s.len + 1), payload, size);
	table->heap.count += words;
	array_push(&table->places, (uint32) place);
	place_slot(table, (StrtabSlot){hash, (uint32) place});
	return id;
}

/* Compares two ids by their strings.  This is a TieBreaker for TopK. */
int
strtab_compare_ids(uint32 a, uint32 b, const void *table)
{
	return str_compare(strtab_string(table, a), strtab_string(table, b));
}

/* The same, for sorting an array of ids. */
int
strtab_compare_items(const void *a, const void *b, void *table)
{
	return strtab_compare_ids(*(const uint32 *) a, *(const uint32 *) b, table);
}

void
strtab_free(Strtab *table)
{
	pfree(table->slots);
	pfree(table->places.items);
	pfree(table->heap.items);
}

size_t
strtab_memory(const Strtab *table)
{
	return ((size_t) table->mask + 1) * sizeof(StrtabSlot) +
		   (table->places.capacity + table->heap.capacity) * sizeof(uint32);
}

void
strtab_layout(Layout *layout, Strtab *table)
{
	layout_value(layout, table->seed);
	layout_value(layout, table->mask);
	layout_array(layout, table->slots, (size_t) table->mask + 1);
	layout_growable(layout, table->places);
	layout_growable(layout, table->heap);
}

/* Lays out a table that strtab_init_over() started.  If it added nothing, it reads as its base. */
void
strtab_layout_over(Layout *layout, Strtab *table, const Strtab *base)
{
	strtab_layout(layout, table);
	if (base == NULL || layout->block == NULL)
		return;
	table->base = base;
	table->first_id = strtab_count(base);
	if (table->places.count == 0)
		*table = *base;
}
