/*
 * sketch.h
 *	  Dot products of dense vectors that were rounded to integers.
 */
#ifndef LEXSEM_MATH_SKETCH_H
#define LEXSEM_MATH_SKETCH_H

/* A width is a multiple of this. */
#define SKETCH_BLOCK 16

/* A query has more bits than a sketch, but 2,000 products must fit in an int32. */
#define SKETCH_RANGE 127
#define QUERY_RANGE 8191

typedef int32 (*SketchDot)(const int16 *query, const int8 *sketch, size_t width);

extern SketchDot sketch_dot_kernel(void);

#endif
