/*
 * sketch.c
 *	  Dot products of dense vectors that were rounded to integers.
 */
#include "postgres.h"

#include "math/sketch.h"
#include "pg/settings.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

static int32
sketch_dot_portable(const int16 *query, const int8 *sketch, size_t width)
{
	int32 sum = 0;

	for (size_t block = 0; block < width; block += SKETCH_BLOCK)
		for (size_t i = block; i < block + SKETCH_BLOCK; i++)
			sum += query[i] * sketch[i];
	return sum;
}

#ifdef HAVE_X86_KERNELS
static TARGET_AVX2 int32
sketch_dot_avx2(const int16 *query, const int8 *sketch, size_t width)
{
	__m256i sums = _mm256_setzero_si256();
	__m128i half;

#pragma GCC unroll 4
	for (size_t i = 0; i < width; i += SKETCH_BLOCK)
		sums = _mm256_add_epi32(
			sums, _mm256_madd_epi16(
					  _mm256_loadu_si256((const __m256i *) (query + i)),
					  _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *) (sketch + i)))));
	half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
	half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
	return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}
#endif

SketchDot
sketch_dot_kernel(void)
{
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
		return sketch_dot_avx2;
#endif
	return sketch_dot_portable;
}
