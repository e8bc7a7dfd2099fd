/*
 * direction.h
 *	  Dense vectors of one fixed width: their sums, and their cosines.
 */
#ifndef LEXSEM_DIRECTION_H
#define LEXSEM_DIRECTION_H

#define DIMENSIONS 256

/* A unit vector in eight bits to the dimension. */
typedef struct Direction
{
	int8 values[DIMENSIONS];
	float4 scale; /* to unit length; zero if the vector is zero */
} Direction;

typedef struct Sum
{
	float4 values[DIMENSIONS];
} Sum;

/* The direction of a sum, ready to be compared with many others. */
typedef struct Bearing
{
	int16 values[DIMENSIONS];
	float4 scale;
} Bearing;

extern void sum_blend(Sum *sum, float4 keep, const Direction *direction, float4 weight);
extern void sum_add_sum(Sum *sum, const Sum *other, float4 weight);
extern void sum_add_unit(Sum *sum, const Sum *other, float4 weight);
extern double sum_length(const Sum *sum);
extern void take_bearing(const Sum *sum, Bearing *bearing);
extern float4 bearing_cosine(const Bearing *bearing, const Direction *direction);
extern void direction_of_sum(const Sum *sum, Direction *direction);
extern void direction_from_values(const void *values, Direction *direction);
extern double direction_cosine(const Direction *a, const Direction *b);

static inline void
sum_add(Sum *sum, const Direction *direction, float4 weight)
{
	sum_blend(sum, 1, direction, weight);
}

#endif
