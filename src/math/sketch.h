/*
 * sketch.h
 *	  Dot products of dense vectors that were rounded to integers.
 *
 * A sketch is a stored vector in 8 bits per dimension.  The query that it is compared with has 16.
 */
#ifndef LEXSEM_MATH_SKETCH_H
#define LEXSEM_MATH_SKETCH_H

/* The number of dimensions must be a multiple of this. */
#define SKETCH_BLOCK 16

/* The largest magnitudes in a sketch and a query.  The sum of 2,000 products fits in an int32. */
#define SKETCH_RANGE 127
#define QUERY_RANGE 8191

typedef int32 (*SketchDot)(const int16 *query, const int8 *sketch, size_t width);

extern SketchDot sketch_dot_kernel(void);

#endif
