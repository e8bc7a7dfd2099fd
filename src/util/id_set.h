/*
 * id_set.h
 *	  A set of ids, in which each member has a position.
 *
 * An image's builder keeps the items that it has to work on in such a set.  When it builds a base,
 * the set is "full": it holds every id below some count, each at its own position, and takes no
 * memory.  When it builds an overlay, the set is a small hash table.  So one loop serves both.
 */
#ifndef LEXSEM_UTIL_ID_SET_H
#define LEXSEM_UTIL_ID_SET_H

#include "util/array.h"
#include "util/layout.h"

/* A zeroed IdSet is empty. */
typedef struct IdSet
{
	IdArray ids; /* by position, in the order of their arrival; a full set has only the count */
	bool is_full;
	uint32 shift;    /* that turns a hash into a bucket */
	uint32 *buckets; /* positions, or NO_ID */
} IdSet;

extern uint32 id_set_insert(IdSet *set, uint32 id);
extern void id_set_add_all(IdSet *set, const IdSet *other);
extern void id_set_add_range(IdSet *set, uint32 first, uint32 end);
extern uint32 *id_set_group(IdSet *set, void *items, size_t count, size_t size);
extern void id_set_layout(Layout *layout, IdSet *set);

/* The set with which a builder starts: empty for an overlay, and otherwise full. */
static inline IdSet
id_set_for_layer(bool is_overlay, uint32 count)
{
	return (IdSet) {.ids.count = is_overlay ? 0 : count, .is_full = !is_overlay};
}

static inline uint32
id_set_count(const IdSet *set)
{
	return (uint32) set->ids.count;
}

static inline uint32
id_set_at(const IdSet *set, uint32 position)
{
	return set->is_full ? position : set->ids.items[position];
}

/* The bucket that holds the id's position, or the free one where that would go. */
static inline uint32 *
id_set_bucket(const IdSet *set, uint32 id)
{
	uint32 i = id * 0x9E3779B1U >> set->shift;

	while (unlikely(set->buckets[i] != NO_ID) && set->ids.items[set->buckets[i]] != id)
		i = (i + 1) & PG_UINT32_MAX >> set->shift;
	return &set->buckets[i];
}

/* Returns the id's position, or NO_ID if it is not in the set. */
static inline uint32
id_set_position(const IdSet *set, uint32 id)
{
	if (set->buckets)
		return *id_set_bucket(set, id);
	return id < set->ids.count ? id : NO_ID;
}

static inline bool
id_set_has(const IdSet *set, uint32 id)
{
	return id_set_position(set, id) != NO_ID;
}

/* Returns the id's position, and adds the id if it is new. */
static inline uint32
id_set_add(IdSet *set, uint32 id)
{
	uint32 position = id_set_position(set, id);

	return position != NO_ID ? position : id_set_insert(set, id);
}

/* Loops over a set's ids in the order of their positions, including any that the loop adds. */
#define for_each_id(id, set)                                                                       \
	for (uint32 id##_position = 0, id;                                                             \
		 id##_position < id_set_count(set) && ((id) = id_set_at(set, id##_position), true);        \
		 id##_position++)

#endif
