/*
 * layered.h
 *	  Arrays that an overlay can change and extend without copying those of its base.
 *
 * A LAYERED array has one entry for each id.  LAYERED_GROUPS has a list of items for each id.
 * Without a base, either is a plain array.  On top of a base, it holds only the entries that were
 * written, and a look-up falls through to the base for the others.  An id that neither layer has
 * reads as zeros, or as an empty list.
 *
 * The same macros build and read both forms, so an algorithm need not know which it has.  Where a
 * macro takes the base's struct and a member's name, the struct may be NULL.
 */
#ifndef LEXSEM_UTIL_LAYERED_H
#define LEXSEM_UTIL_LAYERED_H

#include "util/id_set.h"

#define MAX_LAYERED_ENTRY_BYTES 512

typedef struct LayeredArray
{
	char *dense; /* the base's entries, or all of them if this is no overlay */
	uint32 ndense;
	bool is_overlay;
	IdSet changed; /* the ids of an overlay's own entries */
	ByteArray own; /* by position in "changed" */
} LayeredArray;

/* Items that are known by their offsets.  An overlay's offsets go on where its base's end. */
typedef struct LayeredPool
{
	const char *inherited;
	uint32 ninherited;
	ByteArray own;
} LayeredPool;

typedef struct ItemRange
{
	uint32 start;
	uint32 count;
} ItemRange;

typedef struct LayeredGroups
{
	LayeredArray ranges; /* an ItemRange by id */
	LayeredPool items;
} LayeredGroups;

/* The member "type" is never set.  It only tells the macros what the entries are. */
#define LAYERED(entry)                                                                             \
	union                                                                                          \
	{                                                                                              \
		LayeredArray array;                                                                        \
		entry *type;                                                                               \
	}

#define LAYERED_GROUPS(item)                                                                       \
	union                                                                                          \
	{                                                                                              \
		LayeredGroups groups;                                                                      \
		item *type;                                                                                \
	}

#define LAYERED_TYPE(a) typeof(*(a).type)
#define BASE_MEMBER(base, member) ((base) ? &(base)->member : NULL)

/* Starts view->member with "count" zeroed entries, or as an unchanged view of the base's. */
#define layered_init(view, base, member, count)                                                    \
	layered_array_init(&(view)->member.array, BASE_MEMBER(base, member.array), count,              \
					   sizeof(*(view)->member.type))

/* Starts a builder's own array of zeros.  An overlay's takes room only for what is written. */
#define layered_init_scratch(a, is_overlay, count)                                                 \
	layered_array_init(&(a).array, (is_overlay) ? &(LayeredArray) {} : NULL, count,                \
					   sizeof(*(a).type))

#define layered_free(a) pfree((a).array.dense)

#define layered_get(a, id)                                                                         \
	((const LAYERED_TYPE(a) *) layered_array_get(&(a).array, id, sizeof(*(a).type)))

/* Returns an entry that may be written.  The pointer is valid until the next such call. */
#define layered_edit(a, id)                                                                        \
	((LAYERED_TYPE(a) *) layered_array_edit(&(a).array, id, sizeof(*(a).type)))

/* The ids whose entries an overlay has written. */
#define layered_changes(a) (&(a).array.changed)

#define layout_layered(layout, view, base, member)                                                 \
	layered_array_layout(layout, &(view)->member.array, BASE_MEMBER(base, member.array),           \
						 sizeof(*(view)->member.type))

#define groups_init(view, base, member, count)                                                     \
	layered_groups_init(&(view)->member.groups, BASE_MEMBER(base, member.groups), count,           \
						sizeof(*(view)->member.type))

#define groups_init_scratch(g, is_overlay, count)                                                  \
	layered_groups_init(&(g).groups, (is_overlay) ? &(LayeredGroups) {} : NULL, count,             \
						sizeof(*(g).type))

#define group_size(g, id) (layered_groups_range(&(g).groups, id).count)

/* Returns the first item of a list, and sets *count. */
#define group_items(g, id, count)                                                                  \
	((const LAYERED_TYPE(g) *) layered_groups_get(&(g).groups, id, sizeof(*(g).type), count))

/* Loops over the first items of a list, and no more than "most". */
#define for_first_in(item, g, id, most)                                                            \
	for (const LAYERED_TYPE(g) *item##_end,                                                        \
		 *item = layered_groups_span(&(g).groups, id, sizeof(*(g).type), most,                     \
									 (const void **) &item##_end);                                 \
		 (item) < item##_end; (item)++)

/* Loops over a list.  "item" is declared as a pointer to each item in turn. */
#define for_each_in(item, g, id) for_first_in(item, g, id, PG_UINT32_MAX)

/* The first item of a list, which must not be read if the list is empty. */
#define group_first(g, id) group_items(g, id, &(uint32) {})

/* Replaces a list by a copy of the given items, which must not lie in the same layer. */
#define group_set(g, id, items, count)                                                             \
	layered_groups_set(&(g).groups, id, (const LAYERED_TYPE(g) *) {items}, count, sizeof(*(g).type))

/*
 * Adds each row of an ARRAY_OF to the list of the id with which the row starts.  The item is the
 * row's last bytes, so a row may be the item itself, or an id followed by the item.  Each list
 * that grows is then sorted, and of items that compare as equal only one is kept.  If "compare" is
 * NULL, the items are only appended.
 */
#define groups_merge(g, rows, compare, argument)                                                   \
	layered_groups_merge(&(g).groups, (rows).items, (rows).count, sizeof(*(rows).items),           \
						 sizeof(*(g).type), compare, argument)

/* The ids whose lists an overlay has written. */
#define groups_changes(g) (&(g).groups.ranges.changed)

#define layout_layered_groups(layout, view, base, member)                                          \
	layered_groups_layout(layout, &(view)->member.groups, BASE_MEMBER(base, member.groups),        \
						  sizeof(*(view)->member.type))

extern const char layered_zeros[MAX_LAYERED_ENTRY_BYTES];

extern void layered_array_init(LayeredArray *array, const LayeredArray *base, uint32 count,
							   size_t size);
extern void *layered_array_copy_up(LayeredArray *array, uint32 id, size_t size);
extern void layered_array_layout(Layout *layout, LayeredArray *array, const LayeredArray *base,
								 size_t size);

extern void layered_pool_init(LayeredPool *pool, const LayeredPool *base, size_t size);
extern uint32 layered_pool_append(LayeredPool *pool, const void *items, size_t count, size_t size);
extern void layered_pool_layout(Layout *layout, LayeredPool *pool, const LayeredPool *base,
								size_t size);

extern void layered_groups_init(LayeredGroups *groups, const LayeredGroups *base, uint32 count,
								size_t size);
extern void layered_groups_set(LayeredGroups *groups, uint32 id, const void *items, size_t count,
							   size_t size);
extern void layered_groups_merge(LayeredGroups *groups, void *rows, size_t count, size_t row_size,
								 size_t size, qsort_arg_comparator compare, const void *argument);
extern void layered_groups_layout(Layout *layout, LayeredGroups *groups, const LayeredGroups *base,
								  size_t size);

/* The position of an overlay's own entry, or NO_ID. */
static pg_attribute_always_inline uint32
layered_own_position(const LayeredArray *array, uint32 id)
{
	return likely(array->changed.buckets == NULL) ? NO_ID : *id_set_bucket(&array->changed, id);
}

static pg_attribute_always_inline const void *
layered_array_get(const LayeredArray *array, uint32 id, size_t size)
{
	uint32 position = layered_own_position(array, id);

	if (unlikely(position != NO_ID))
		return array->own.items + position * size;
	return likely(id < array->ndense) ? array->dense + id * size : layered_zeros;
}

static inline void *
layered_array_edit(LayeredArray *array, uint32 id, size_t size)
{
	Assert(array->is_overlay || id < array->ndense);
	return array->is_overlay ? layered_array_copy_up(array, id, size) : array->dense + id * size;
}

static pg_attribute_always_inline const void *
layered_pool_get(const LayeredPool *pool, uint32 offset, size_t size)
{
	return offset < pool->ninherited ? pool->inherited + offset * size
									 : pool->own.items + (offset - pool->ninherited) * size;
}

static pg_attribute_always_inline ItemRange
layered_groups_range(const LayeredGroups *groups, uint32 id)
{
	return *(const ItemRange *) layered_array_get(&groups->ranges, id, sizeof(ItemRange));
}

static pg_attribute_always_inline const void *
layered_groups_get(const LayeredGroups *groups, uint32 id, size_t size, uint32 *count)
{
	ItemRange range = layered_groups_range(groups, id);

	*count = range.count;
	return layered_pool_get(&groups->items, range.start, size);
}

static pg_attribute_always_inline const void *
layered_groups_span(const LayeredGroups *groups, uint32 id, size_t size, uint32 most,
					const void **end)
{
	uint32 count;
	const char *first = layered_groups_get(groups, id, size, &count);

	*end = first + Min(count, most) * size;
	return first;
}

/* These start to fetch an entry, and the place of a list, if the base has it. */
#define layered_prefetch(a, id) __builtin_prefetch((a).array.dense + (id) * sizeof(*(a).type))
#define group_prefetch(g, id) __builtin_prefetch((g).groups.ranges.dense + (id) * sizeof(ItemRange))

#endif
