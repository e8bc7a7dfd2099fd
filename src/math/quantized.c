/*
 * quantized.c
 *	  Dense vectors of one fixed width: their sums, and their cosines.
 *
 * Floats are only ever combined lane by lane, and lanes are added up as integers, so that every
 * kernel gives the same bits.
 */
#include "postgres.h"

#include <math.h>

#include "math/quantized.h"
#include "math/sketch.h"
#include "pg/settings.h"

/* DIMENSIONS squares of this fit in an int32. */
#define BEARING_RANGE 2047

/* A sum that has decayed to less is zero: dividing by it could overflow. */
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

/* Scales the largest value to the range, and returns the sum of the squares. */
static pg_attribute_always_inline int32
round_off(const float4 *restrict sum, int16 *restrict rounded, float4 range)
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
	int32 (*round_off)(const float4 *sum, int16 *rounded, float4 range);
	int32 (*dot)(const int8 *a, const int8 *b);
} Kernels;

/* clang-format off */
#define DEFINE_KERNELS(name, target) \
	static target void name##_blend(float4 *restrict s, float4 k, const int8 *restrict v, float4 w) \
		{ blend(s, k, v, w); } \
	static target void name##_add(float4 *restrict s, const float4 *restrict o, float4 w) \
		{ add(s, o, w); } \
	static target int32 name##_round_off(const float4 *restrict s, int16 *restrict r, float4 range) \
		{ return round_off(s, r, range); } \
	static target int32 name##_dot(const int8 *a, const int8 *b) \
		{ return dot(a, b); } \
	static const Kernels name = {name##_blend, name##_add, name##_round_off, name##_dot}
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

/* Scales the sum by "keep", and adds the direction at the weight. */
void
float_vector_blend(FloatVector *sum, float4 keep, const Int8Vector *direction, float4 weight)
{
	kernels()->blend(sum->values, keep, direction->values, weight * direction->scale);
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

/* Adds the other sum, scaled to the given length. */
void
float_vector_add_unit(FloatVector *sum, const FloatVector *other, float4 weight)
{
	double length = float_vector_length(other);

	if (length > NEGLIGIBLE)
		float_vector_add(sum, other, (float4) (weight / length));
}

void
quantize_to_int16(const FloatVector *sum, Int16Vector *bearing)
{
	bearing->scale = unit_scale(kernels()->round_off(sum->values, bearing->values, BEARING_RANGE));
}

float4
int16_vector_cosine(const Int16Vector *bearing, const Int8Vector *direction)
{
	return (float4) sketch_dot_kernel()(bearing->values, direction->values, DIMENSIONS) *
		   bearing->scale * direction->scale;
}

void
quantize_to_int8(const FloatVector *sum, Int8Vector *direction)
{
	int16 rounded[DIMENSIONS];

	direction->scale = unit_scale(kernels()->round_off(sum->values, rounded, SKETCH_RANGE));
	for (int i = 0; i < DIMENSIONS; i++)
		direction->values[i] = (int8) rounded[i];
}

void
int8_vector_from_values(const void *values, Int8Vector *direction)
{
	memcpy(direction->values, values, DIMENSIONS);
	direction->scale = unit_scale(kernels()->dot(direction->values, direction->values));
}

/* Symmetric; zero if either vector is. */
double
int8_vector_cosine(const Int8Vector *a, const Int8Vector *b)
{
	double cosine = kernels()->dot(a->values, b->values) * ((double) a->scale * b->scale);

	return Max(-1, Min(cosine, 1));
}
