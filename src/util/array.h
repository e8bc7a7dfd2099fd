/*
 * array.h
 *	  Plain C arrays: allocating, growing, grouping and sorting them.
 *
 * Unlike a List or a StringInfo, these arrays hold items of any type and may exceed 1 GB.
 */
#ifndef LEXSEM_UTIL_ARRAY_H
#define LEXSEM_UTIL_ARRAY_H

/* Stands for "none" wherever things are numbered from zero. */
#define NO_ID PG_UINT32_MAX

#define new_array(type, count) ((type *) array_allocate(count, sizeof(type), 0))
#define new_zeroed_array(type, count)                                                              \
	((type *) array_allocate(count, sizeof(type), MCXT_ALLOC_ZERO))

/*
 * A growable array.  A zeroed one is empty.  Its items stay in the memory context that was current
 * when it first grew.
 */
#define ARRAY_OF(type)                                                                             \
	struct                                                                                         \
	{                                                                                              \
		type *items;                                                                               \
		size_t count;                                                                              \
		size_t capacity;                                                                           \
	}

#define array_reserve(a, extra)                                                                    \
	(unlikely((a)->count + (extra) > (a)->capacity)                                                \
		 ? (void) ((a)->items = array_grow((a)->items, &(a)->capacity, (a)->count + (extra),       \
										   sizeof(*(a)->items)))                                   \
		 : (void) 0)

/* Appends a value.  The expression for the value must not read the array, which may move. */
#define array_push(a, ...) (array_reserve(a, 1), (void) ((a)->items[(a)->count++] = (__VA_ARGS__)))

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef ARRAY_OF(uint32) IdArray;
typedef ARRAY_OF(char) ByteArray;

extern void *array_allocate(size_t count, size_t size, int flags);
extern void *array_grow(void *items, size_t *capacity, size_t needed, size_t size);
extern void array_free(void *items);
extern void bytes_append(ByteArray *bytes, const void *data, size_t size);
extern uint32 *new_id_array(size_t count);
extern uint32 *array_group(void *items, size_t count, size_t size, uint32 ngroups);
extern void sort_array(void *items, size_t count, size_t size,
					   int (*compare)(const void *, const void *));
extern void ids_sort(uint32 *ids, size_t count);
extern size_t ids_sort_unique(uint32 *ids, size_t count);
extern bool ids_contain(const uint32 *ids, size_t count, uint32 id);

/* The index of the first of the sorted ids that is not below the given one. */
static inline size_t
ids_lower_bound(const uint32 *ids, size_t count, uint32 id)
{
	size_t low = 0;

	while (count > 0)
	{
		size_t half = count / 2;

		low = ids[low + half] < id ? low + count - half : low;
		count = half;
	}
	return low;
}

/* Asks the CPU to start loading memory that is about to be read. */
static inline void
prefetch_bytes(const void *start, size_t size)
{
	for (size_t at = 0; at < size; at += 64)
		__builtin_prefetch((const char *) start + at);
}

/* Loops over the items of one group, given what array_group() returned. */
#define for_each_member(index, starts, group)                                                      \
	for (uint32 index = (starts)[group]; index < (starts)[(group) + 1]; index++)

#endif
