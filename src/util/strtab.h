/*
 * strtab.h
 *	  A string table, which numbers distinct strings from zero in the order that they are added.
 *
 * It is a hash table with linear probing.  Unlike simplehash it holds offsets instead of pointers,
 * so it can be part of an image.  A string may have a payload, which is stored right after it, so
 * that one cache miss fetches both.
 *
 * An overlay's table goes on from its base's: it finds the base's strings too, and numbers its own
 * after those.
 */
#ifndef LEXSEM_UTIL_STRTAB_H
#define LEXSEM_UTIL_STRTAB_H

#include "util/array.h"
#include "util/layout.h"
#include "util/str.h"

typedef struct StrtabEntry
{
	uint32 id;
	int32 len;
	char data[FLEXIBLE_ARRAY_MEMBER]; /* a NUL, padding to four bytes, and the payload follow */
} StrtabEntry;

typedef struct StrtabSlot
{
	uint32 hash;
	uint32 place; /* the entry's offset in the heap, or zero if the slot is free */
} StrtabSlot;

typedef struct Strtab
{
	uint64 seed; /* random, so that nobody can prepare strings that collide */
	uint32 mask;
	StrtabSlot *slots;
	IdArray places; /* each id's offset in the heap */
	IdArray heap;
	const struct Strtab *base; /* or NULL */
	uint32 first_id;           /* of its own strings */
} Strtab;

extern void strtab_init(Strtab *table, size_t expected);
extern void strtab_init_over(Strtab *table, const Strtab *base);
extern const StrtabEntry *strtab_find_in_layers(const Strtab *table, Str s, uint32 hash);
extern uint32 strtab_insert(Strtab *table, Str s, uint32 hash, const void *payload, size_t size);
extern int strtab_compare_ids(uint32 a, uint32 b, const void *table);
extern int strtab_compare_items(const void *a, const void *b, void *table);
extern void strtab_free(Strtab *table);
extern size_t strtab_memory(const Strtab *table);
extern void strtab_layout(Layout *layout, Strtab *table);
extern void strtab_layout_over(Layout *layout, Strtab *table, const Strtab *base);

static inline uint32
strtab_count(const Strtab *table)
{
	return table->first_id + (uint32) table->places.count;
}

static inline uint64
load_uint64(const char *p)
{
	uint64 value;

	memcpy(&value, p, sizeof(value));
	return value;
}

static inline uint64
load_uint32(const char *p)
{
	uint32 value;

	memcpy(&value, p, sizeof(value));
	return value;
}

static inline uint64
multiply_and_fold(uint64 a, uint64 b)
{
	unsigned __int128 product = (unsigned __int128) a * b;

	return (uint64) product ^ (uint64) (product >> 64);
}

/*
 * Packs a string of up to 16 bytes into two words, which together with its length identify it.  The
 * loads overlap, which avoids most branches on the unpredictable length.
 */
static pg_attribute_always_inline void
short_string_words(const char *p, int len, uint64 *first, uint64 *second)
{
	if (likely(len >= 4))
	{
		int inner = (len >> 3) << 2;

		*first = load_uint32(p) << 32 | load_uint32(p + inner);
		*second = load_uint32(p + len - 4) << 32 | load_uint32(p + len - 4 - inner);
	}
	else
	{
		*first = len > 0 ? (uint8) p[0] << 16 | (uint8) p[len >> 1] << 8 | (uint8) p[len - 1] : 0;
		*second = 0;
	}
}

static pg_attribute_always_inline uint64
strtab_long_hash(const Strtab *table, Str s)
{
	uint64 state = table->seed + s.len * UINT64CONST(0x9E3779B97F4A7C15);
	uint64 salt = ~table->seed;
	uint64 first;
	uint64 second;

	if (s.len > 16)
	{
		for (int i = 0; i < s.len - 16; i += 16)
			state = multiply_and_fold(load_uint64(s.data + i) ^ salt,
									  load_uint64(s.data + i + 8) ^ state);
		s = str_slice(s, s.len - 16, s.len);
	}
	short_string_words(s.data, s.len, &first, &second);
	return multiply_and_fold(multiply_and_fold(first ^ salt, second ^ state),
							 UINT64CONST(0x9E3779B97F4A7C15));
}

static pg_attribute_always_inline uint32
strtab_hash(const Strtab *table, Str s)
{
	return (uint32) strtab_long_hash(table, s);
}

static pg_attribute_always_inline bool
strtab_entry_is(const StrtabEntry *entry, Str s)
{
	uint64 words[4];

	if (entry->len != s.len)
		return false;
	if (s.len > 16)
		return memcmp(entry->data, s.data, s.len) == 0;
	short_string_words(entry->data, s.len, &words[0], &words[1]);
	short_string_words(s.data, s.len, &words[2], &words[3]);
	return ((words[0] ^ words[2]) | (words[1] ^ words[3])) == 0;
}

static inline const StrtabEntry *
strtab_entry_at(const Strtab *table, uint32 place)
{
	return (const StrtabEntry *) (table->heap.items + place);
}

static pg_attribute_always_inline const StrtabEntry *
strtab_find_own(const Strtab *table, Str s, uint32 hash)
{
	for (uint32 i = hash & table->mask; table->slots[i].place != 0; i = (i + 1) & table->mask)
	{
		const StrtabEntry *entry = strtab_entry_at(table, table->slots[i].place);

		if (table->slots[i].hash == hash && strtab_entry_is(entry, s))
			return entry;
	}
	return NULL;
}

static pg_attribute_always_inline const StrtabEntry *
strtab_find_hashed(const Strtab *table, Str s, uint32 hash)
{
	return likely(table->base == NULL) ? strtab_find_own(table, s, hash)
									   : strtab_find_in_layers(table, s, hash);
}

static inline const StrtabEntry *
strtab_find(const Strtab *table, Str s)
{
	return strtab_find_hashed(table, s, strtab_hash(table, s));
}

/* Returns the string's id, or NO_ID if it is not in the table. */
static inline uint32
strtab_id(const Strtab *table, Str s)
{
	const StrtabEntry *entry = strtab_find(table, s);

	return entry ? entry->id : NO_ID;
}

/* Returns the string's id, and adds the string if it is new.  That may move earlier entries. */
static inline uint32
strtab_add(Strtab *table, Str s)
{
	uint32 hash = strtab_hash(table, s);
	const StrtabEntry *entry = strtab_find_hashed(table, s, hash);

	return entry ? entry->id : strtab_insert(table, s, hash, NULL, 0);
}

static inline const StrtabEntry *
strtab_entry(const Strtab *table, uint32 id)
{
	Assert(id < strtab_count(table));
	if (unlikely(id < table->first_id))
		table = table->base;
	return strtab_entry_at(table, table->places.items[id - table->first_id]);
}

/* Returns the string that has this id.  A NUL follows its bytes. */
static inline Str
strtab_string(const Strtab *table, uint32 id)
{
	const StrtabEntry *entry = strtab_entry(table, id);

	return (Str) {entry->data, entry->len};
}

static inline const void *
strtab_payload(const StrtabEntry *entry)
{
	return entry->data + INTALIGN(entry->len + 1);
}

#endif
