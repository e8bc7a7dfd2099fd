/*
 * layout.h
 *	  Flattening a struct of arrays into one block, and pointing it into such a block again.
 *
 * A struct describes its members once, in a function that serves both directions.  A count must
 * be described before the array that it measures.
 */
#ifndef LEXSEM_UTIL_LAYOUT_H
#define LEXSEM_UTIL_LAYOUT_H

/* Every part starts on a cache line, and vector loads may overrun it by this much. */
#define LAYOUT_ALIGNMENT 64

typedef struct Layout
{
	const char *block;                                                       /* when reading */
	void (*write)(void *sink, size_t offset, const void *data, size_t size); /* or NULL */
	void *sink;
	size_t size; /* so far */
} Layout;

#define layout_array(layout, pointer, count)                                                       \
	((pointer) = layout_part(layout, pointer, (size_t) (count) * sizeof(*(pointer))))

#define layout_value(layout, value)                                                                \
	memmove(&(value), layout_part(layout, &(value), sizeof(value)), sizeof(value))

/* For an ARRAY_OF; once read, it must not grow. */
#define layout_growable(layout, array)                                                             \
	(layout_value(layout, (array).count), layout_array(layout, (array).items, (array).count))

/* For items that are grouped as array_group() leaves them. */
#define layout_groups(layout, starts, items, ngroups)                                              \
	(layout_array(layout, starts, (size_t) (ngroups) + 1),                                         \
	 layout_array(layout, items, (starts)[ngroups]))

/* Returns where the part is to be found from now on. */
static inline void *
layout_part(Layout *layout, const void *data, size_t size)
{
	size_t offset = layout->size;

	layout->size += TYPEALIGN(LAYOUT_ALIGNMENT, size);
	if (layout->block)
		return unconstify(char *, layout->block) + offset;
	if (layout->write && size > 0)
		layout->write(layout->sink, offset, data, size);
	return unconstify(void *, data);
}

#endif
