/*
 * quantized.h
 *	  Dense vectors of one fixed width: their sums, and their cosines.
 */
#ifndef LEXSEM_MATH_QUANTIZED_H
#define LEXSEM_MATH_QUANTIZED_H

#define DIMENSIONS 256

/* A unit vector with eight bits per dimension. */
typedef struct Int8Vector
{
	int8 values[DIMENSIONS];
	float4 scale; /* the values times this have unit length; zero for a zero vector */
} Int8Vector;

typedef struct FloatVector
{
	float4 values[DIMENSIONS];
} FloatVector;

/* A unit vector with more precision, for a query that is compared with many Int8Vectors. */
typedef struct Int16Vector
{
	int16 values[DIMENSIONS];
	float4 scale;
} Int16Vector;

extern void float_vector_blend(FloatVector *sum, float4 keep, const Int8Vector *vector,
							   float4 weight);
extern void float_vector_add(FloatVector *sum, const FloatVector *other, float4 weight);
extern void float_vector_add_unit(FloatVector *sum, const FloatVector *other, float4 weight);
extern double float_vector_length(const FloatVector *sum);
extern void quantize_to_int16(const FloatVector *sum, Int16Vector *query);
extern float4 int16_vector_cosine(const Int16Vector *query, const Int8Vector *vector);
extern void quantize_to_int8(const FloatVector *sum, Int8Vector *vector);
extern void int8_vector_from_values(const void *values, Int8Vector *vector);
extern double int8_vector_cosine(const Int8Vector *a, const Int8Vector *b);

static inline void
float_vector_add_int8(FloatVector *sum, const Int8Vector *vector, float4 weight)
{
	float_vector_blend(sum, 1, vector, weight);
}

#endif
