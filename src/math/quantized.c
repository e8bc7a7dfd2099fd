/*
 * quantized.c
 *	  Sums and cosines of dense vectors of one fixed width, quantized to 8 or 16 bits.
 *
 * To quantize a vector, its largest value is scaled to the integer range, and all are rounded.  A
 * cosine is then an integer dot product times the two vectors' scales.
 *
 * Floats are only combined element by element, and sums across elements are of integers.  So the
 * kernels for all CPUs give the same bits.
 */
#include "postgres.h"

#include <math.h>

#include "math/quantized.h"
#include "math/sketch.h"
#include "pg/settings.h"

/* The largest value of an Int16Vector.  The sum of DIMENSIONS squares of it fits in an int32. */
#define INT16_VECTOR_RANGE 2047

/* A vector smaller than this counts as zero, because dividing by its size could overflow. */
#define NEGLIGIBLE 1e-20F

static pg_attribute_always_inline void
blend(float4 *restrict sum, float4 keep, const int8 *restrict values, float4 weight)
{
	for (int i = 0; i < DIMENSIONS; i++)
		sum[i] = keep * sum[i] + weight * (float4) values[i];
}

static pg_attribute_always_inline void
add(float4 *restrict sum, const float4 *restrict other, float4 weight)
{
	for (int i = 0; i < DIMENSIONS; i++)
		sum[i] += weight * other[i];
}

/*
 * Scales the vector so that its largest magnitude is "range", and rounds it.  Returns the sum of
 * the rounded values' squares.
 */
static pg_attribute_always_inline int32
quantize(const float4 *restrict sum, int16 *restrict rounded, float4 range)
{
	int32 largest_bits = 0;
	int32 squares = 0;
	float4 largest;
	float4 factor;

	for (int i = 0; i < DIMENSIONS; i++)
	{
		int32 bits;

		memcpy(&bits, &sum[i], sizeof(bits));
		largest_bits = Max(largest_bits, bits & PG_INT32_MAX);
	}
	memcpy(&largest, &largest_bits, sizeof(largest));
	factor = largest > NEGLIGIBLE ? range / largest : 0;
	for (int i = 0; i < DIMENSIONS; i++)
		rounded[i] = (int16) (sum[i] * factor + copysignf(0.5F, sum[i]));
	for (int i = 0; i < DIMENSIONS; i++)
		squares += rounded[i] * rounded[i];
	return squares;
}

static pg_attribute_always_inline int32
dot(const int8 *a, const int8 *b)
{
	int32 sum = 0;

	for (int i = 0; i < DIMENSIONS; i++)
		sum += (int16) a[i] * (int16) b[i];
	return sum;
}

typedef struct Kernels
{
	void (*blend)(float4 *sum, float4 keep, const int8 *values, float4 weight);
	void (*add)(float4 *sum, const float4 *other, float4 weight);
	int32 (*quantize)(const float4 *sum, int16 *rounded, float4 range);
	int32 (*dot)(const int8 *a, const int8 *b);
} Kernels;

/* clang-format off */
#define DEFINE_KERNELS(name, target) \
	static target void name##_blend(float4 *restrict s, float4 k, const int8 *restrict v, float4 w) \
		{ blend(s, k, v, w); } \
	static target void name##_add(float4 *restrict s, const float4 *restrict o, float4 w) \
		{ add(s, o, w); } \
	static target int32 name##_quantize(const float4 *restrict s, int16 *restrict r, float4 range) \
		{ return quantize(s, r, range); } \
	static target int32 name##_dot(const int8 *a, const int8 *b) \
		{ return dot(a, b); } \
	static const Kernels name = {name##_blend, name##_add, name##_quantize, name##_dot}
/* clang-format on */

DEFINE_KERNELS(portable, );
#ifdef HAVE_X86_KERNELS
DEFINE_KERNELS(avx2, TARGET_AVX2);
DEFINE_KERNELS(avx512, TARGET_AVX512);
#endif

static inline const Kernels *
kernels(void)
{
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
		return cpu_level == CPU_AVX512 ? &avx512 : &avx2;
#endif
	return &portable;
}

static inline float4
unit_scale(int32 squares)
{
	return squares > 0 ? 1 / sqrtf((float4) squares) : 0;
}

/* Computes sum = keep * sum + weight * vector. */
void
float_vector_blend(FloatVector *sum, float4 keep, const Int8Vector *vector, float4 weight)
{
	kernels()->blend(sum->values, keep, vector->values, weight * vector->scale);
}

void
float_vector_add(FloatVector *sum, const FloatVector *other, float4 weight)
{
	kernels()->add(sum->values, other->values, weight);
}

double
float_vector_length(const FloatVector *sum)
{
	double squares = 0;

	for (int i = 0; i < DIMENSIONS; i++)
		squares += (double) sum->values[i] * sum->values[i];
	return sqrt(squares);
}

/* Adds the other vector, scaled so that its length is "weight". */
void
float_vector_add_unit(FloatVector *sum, const FloatVector *other, float4 weight)
{
	double length = float_vector_length(other);

	if (length > NEGLIGIBLE)
		float_vector_add(sum, other, (float4) (weight / length));
}

void
quantize_to_int16(const FloatVector *sum, Int16Vector *query)
{
	query->scale = unit_scale(kernels()->quantize(sum->values, query->values, INT16_VECTOR_RANGE));
}

float4
int16_vector_cosine(const Int16Vector *query, const Int8Vector *vector)
{
	return (float4) sketch_dot_kernel()(query->values, vector->values, DIMENSIONS) * query->scale *
		   vector->scale;
}

void
quantize_to_int8(const FloatVector *sum, Int8Vector *vector)
{
	int16 rounded[DIMENSIONS];

	vector->scale = unit_scale(kernels()->quantize(sum->values, rounded, SKETCH_RANGE));
	for (int i = 0; i < DIMENSIONS; i++)
		vector->values[i] = (int8) rounded[i];
}

void
int8_vector_from_values(const void *values, Int8Vector *vector)
{
	memcpy(vector->values, values, DIMENSIONS);
	vector->scale = unit_scale(kernels()->dot(vector->values, vector->values));
}

/* Returns zero if either vector is zero.  The order of the arguments does not change the result. */
double
int8_vector_cosine(const Int8Vector *a, const Int8Vector *b)
{
	double cosine = kernels()->dot(a->values, b->values) * ((double) a->scale * b->scale);

	return Max(-1, Min(cosine, 1));
}
