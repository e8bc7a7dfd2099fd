/*
 * embeddings.c
 *	  The image of a space's reduced vectors, and the exact nearest-neighbour search in it.
 *
 * The search scans the rows' 8-bit sketches, which are a quarter of the bytes.  If e and f are the
 * rounding errors of the query's and a row's sketches, then
 *
 *		cosine <= the sketches' dot product + f + e * (1 + f)
 *
 * The true cosine is computed only if that bound reaches the worst of the k best so far.
 */
#include "postgres.h"

#include "math/sketch.h"
#include "space/dense_rows.h"

#define ROUNDING_SLACK 1e-5

static size_t
sketch_width(const DenseRows *embeddings)
{
	return TYPEALIGN(SKETCH_BLOCK, embeddings->matrix.ncolumns);
}

/* Rounds a row to integers of magnitude up to "range", and returns the scale and the error. */
static Sketch
make_sketch(const DenseMatrix *matrix, uint32 row, int range, int16 *sketch)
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
build_embeddings(void *view, const ImageScope *scope)
{
	Str name = scope->name;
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
		embeddings->sketches[row] = make_sketch(&embeddings->matrix, row, SKETCH_RANGE, sketch);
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
	.is_named = true,
	.parents = {&space_image},
	.build = build_embeddings,
	.layout = layout_embeddings,
};

/* Offers to "top" each other word whose cosine with the row is not zero. */
void
embeddings_search(const DenseRows *embeddings, uint32 row, TopK *top)
{
	SketchDot sketch_dot = sketch_dot_kernel();
	const DenseMatrix *matrix = &embeddings->matrix;
	const float4 *values = dense_row(matrix, row);
	double squares = dense_dot(values, values, matrix->ncolumns);
	size_t width = sketch_width(embeddings);
	int16 sketch[MAX_DIMENSIONS + SKETCH_BLOCK];
	Sketch query = make_sketch(matrix, row, QUERY_RANGE, sketch);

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
