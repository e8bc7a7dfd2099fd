/*
 * layout.h
 *	  Copies a struct of arrays into one block of memory, and points a struct into such a block.
 *
 * Each struct has one layout function, which names its members with the macros below.  That
 * function serves three purposes, depending on the Layout that it is given: with "write" set it
 * writes the members out, with "block" set it points them into the block, and with neither it only
 * adds up their size.  It must name a count before the array whose length that count gives.
 */
#ifndef LEXSEM_UTIL_LAYOUT_H
#define LEXSEM_UTIL_LAYOUT_H

/* Every part of a block starts on a cache line.  SIMD loads may read this far past a part. */
#define LAYOUT_ALIGNMENT 64

typedef struct Layout
{
	const char *block;                                                       /* set when reading */
	void (*write)(void *sink, size_t offset, const void *data, size_t size); /* set when writing */
	void *sink;
	size_t size; /* of the parts that have been laid out */
} Layout;

#define layout_array(layout, pointer, count)                                                       \
	((pointer) = layout_part(layout, pointer, (size_t) (count) * sizeof(*(pointer))))

#define layout_value(layout, value)                                                                \
	memmove(&(value), layout_part(layout, &(value), sizeof(value)), sizeof(value))

/* Lays out an ARRAY_OF.  An array that points into a block must not grow. */
#define layout_growable(layout, array)                                                             \
	(layout_value(layout, (array).count), layout_array(layout, (array).items, (array).count))

/* Lays out grouped items, and the offsets that array_group() returned for them. */
#define layout_groups(layout, starts, items, ngroups)                                              \
	(layout_array(layout, starts, (size_t) (ngroups) + 1),                                         \
	 layout_array(layout, items, (starts)[ngroups]))

/* Lays out one part.  Returns its address in the block when reading, and otherwise "data". */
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
