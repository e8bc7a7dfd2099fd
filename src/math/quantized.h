/*
 * quantized.h
 *	  Dense vectors of one fixed width: their sums, and their cosines.
 */
#ifndef LEXSEM_MATH_QUANTIZED_H
#define LEXSEM_MATH_QUANTIZED_H

#define DIMENSIONS 256

/* A unit vector in eight bits to the dimension. */
typedef struct Int8Vector
{
	int8 values[DIMENSIONS];
	float4 scale; /* to unit length; zero if the vector is zero */
} Int8Vector;

typedef struct FloatVector
{
	float4 values[DIMENSIONS];
} FloatVector;

/* The direction of a sum, ready to be compared with many others. */
typedef struct Int16Vector
{
	int16 values[DIMENSIONS];
	float4 scale;
} Int16Vector;

extern void float_vector_blend(FloatVector *sum, float4 keep, const Int8Vector *direction,
							   float4 weight);
extern void float_vector_add(FloatVector *sum, const FloatVector *other, float4 weight);
extern void float_vector_add_unit(FloatVector *sum, const FloatVector *other, float4 weight);
extern double float_vector_length(const FloatVector *sum);
extern void quantize_to_int16(const FloatVector *sum, Int16Vector *bearing);
extern float4 int16_vector_cosine(const Int16Vector *bearing, const Int8Vector *direction);
extern void quantize_to_int8(const FloatVector *sum, Int8Vector *direction);
extern void int8_vector_from_values(const void *values, Int8Vector *direction);
extern double int8_vector_cosine(const Int8Vector *a, const Int8Vector *b);

static inline void
float_vector_add_int8(FloatVector *sum, const Int8Vector *direction, float4 weight)
{
	float_vector_blend(sum, 1, direction, weight);
}

#endif
