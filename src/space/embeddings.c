/*
 * embeddings.c
 *	  The image of a space's reduced vectors, and the exact search in it.
 *
 * The search reads the sketches, a quarter of the bytes.  It takes the true cosine only of rows
 * whose sketch and error together could reach the best so far.
 */
#include "postgres.h"

#include "space/dense_rows.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

#define SKETCH_BLOCK 16
#define SKETCH_RANGE 127

/* A query has more bits, but MAX_DIMENSIONS products must fit in an int32. */
#define QUERY_RANGE 8191
#define ROUNDING_SLACK 1e-5

static size_t
sketch_width(const DenseRows *embeddings)
{
	return TYPEALIGN(SKETCH_BLOCK, embeddings->matrix.ncolumns);
}

static double
dense_dot(const float4 *a, const float4 *b, uint32 count)
{
	double sum = 0;

	for (uint32 i = 0; i < count; i++)
		sum += (double) a[i] * b[i];
	return sum;
}

static Sketch
draw_sketch(const DenseMatrix *matrix, uint32 row, int range, int16 *sketch)
{
	const float4 *values = dense_row(matrix, row);
	double norm = sqrt(dense_dot(values, values, matrix->ncolumns));
	double largest = 0;
	double missed = 0;

	memset(sketch, 0, TYPEALIGN(SKETCH_BLOCK, matrix->ncolumns) * sizeof(int16));
	if (!(norm > 0) || isinf(norm))
		return (Sketch){0, 0};
	for (uint32 i = 0; i < matrix->ncolumns; i++)
		largest = Max(largest, fabsf(values[i]));
	for (uint32 i = 0; i < matrix->ncolumns; i++)
	{
		double exact = values[i] * (range / largest);

		sketch[i] = (int16) (exact + copysign(0.5, exact));
		missed += (exact - sketch[i]) * (exact - sketch[i]);
	}
	return (Sketch){(float4) (largest / range / norm),
					(float4) (sqrt(missed) * largest / range / norm)};
}

static void
build_embeddings(void *view, Str name)
{
	DenseRows *embeddings = view;
	int16 sketch[MAX_DIMENSIONS + SKETCH_BLOCK];
	size_t width;

	dense_rows_read(embeddings, TABLE_EMBEDDINGS, name);
	width = sketch_width(embeddings);
	embeddings->sketches = new_array(Sketch, embeddings->matrix.nrows);
	embeddings->sketch_values = new_array(int8, embeddings->matrix.nrows * width);
	for (uint32 row = 0; row < embeddings->matrix.nrows; row++)
	{
		CHECK_FOR_INTERRUPTS();
		embeddings->sketches[row] = draw_sketch(&embeddings->matrix, row, SKETCH_RANGE, sketch);
		for (size_t i = 0; i < width; i++)
			embeddings->sketch_values[row * width + i] = (int8) sketch[i];
	}
}

static void
layout_embeddings(Layout *layout, void *view)
{
	DenseRows *embeddings = view;

	dense_rows_layout(layout, embeddings);
	layout_array(layout, embeddings->sketches, embeddings->matrix.nrows);
	layout_array(layout, embeddings->sketch_values,
				 embeddings->matrix.nrows * sketch_width(embeddings));
}

const ImageKind embeddings_image = {
	.name = "embeddings",
	.view_size = sizeof(DenseRows),
	.sources = TABLE_BIT(TABLE_EMBEDDINGS),
	.scoped = true,
	.parents = {&space_image},
	.build = build_embeddings,
	.layout = layout_embeddings,
};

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

/* Offers each other word whose cosine with the row is not zero. */
void
embeddings_search(const DenseRows *embeddings, uint32 row, TopK *top)
{
	int32 (*sketch_dot)(const int16 *, const int8 *, size_t) = sketch_dot_portable;
	const DenseMatrix *matrix = &embeddings->matrix;
	const float4 *values = dense_row(matrix, row);
	double squares = dense_dot(values, values, matrix->ncolumns);
	size_t width = sketch_width(embeddings);
	int16 sketch[MAX_DIMENSIONS + SKETCH_BLOCK];
	Sketch query = draw_sketch(matrix, row, QUERY_RANGE, sketch);

#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
		sketch_dot = sketch_dot_avx2;
#endif
	for (uint32 other = 0; other < matrix->nrows && query.scale > 0; other++)
	{
		Sketch candidate = embeddings->sketches[other];
		double bound = (double) query.scale * candidate.scale *
						   sketch_dot(sketch, embeddings->sketch_values + other * width, width) +
					   candidate.error + query.error * (1 + candidate.error) + ROUNDING_SLACK;
		const float4 *others = dense_row(matrix, other);
		double cosine;

		CHECK_FOR_INTERRUPTS();
		if (bound < top->threshold || other == row)
			continue;
		cosine = cosine_from_dot(dense_dot(values, others, matrix->ncolumns), squares,
								 dense_dot(others, others, matrix->ncolumns));
		if (cosine != 0)
			top_k_offer(top, cosine, embeddings->words[other]);
	}
}
