/*
 * matrix.h
 *	  Sparse and dense matrices of float4, and their truncated singular value decomposition.
 */
#ifndef LEXSEM_MATH_MATRIX_H
#define LEXSEM_MATH_MATRIX_H

#include <math.h>

#include "util/array.h"
#include "util/layout.h"
#include "util/tally.h"

/* A matrix in compressed sparse row (CSR) form.  Within a row, no column repeats. */
typedef struct SparseMatrix
{
	uint32 nrows;
	uint32 ncolumns;
	uint32 *starts;
	uint32 *columns;
	float4 *values;
} SparseMatrix;

/* A matrix in row-major order. */
typedef struct DenseMatrix
{
	uint32 nrows;
	uint32 ncolumns;
	float4 *values;
} DenseMatrix;

static inline float4 *
dense_row(const DenseMatrix *matrix, uint32 row)
{
	return matrix->values + (size_t) row * matrix->ncolumns;
}

static inline double
dense_dot(const float4 *a, const float4 *b, uint32 count)
{
	double sum = 0;

	for (uint32 i = 0; i < count; i++)
		sum += (double) a[i] * b[i];
	return sum;
}

/* Positive pointwise mutual information. */
static inline double
ppmi(double count, double total, double row_total, double column_total)
{
	double ratio = count * total / (row_total * column_total);

	return ratio > 1 + 1e-12 ? log(ratio) : 0; /* a smaller excess is rounding error */
}

/* Builds a matrix row by row.  Start with it zeroed; put each row's entries, then end the row. */
typedef struct SparseBuilder
{
	IdArray starts;
	IdArray columns;
	ARRAY_OF(float4) values;
} SparseBuilder;

static inline void
sparse_put(SparseBuilder *builder, uint32 column, float4 value)
{
	if (value == 0)
		return;
	array_push(&builder->columns, column);
	array_push(&builder->values, value);
}

extern void sparse_end_row(SparseBuilder *builder);
extern SparseMatrix sparse_finish(SparseBuilder *builder, uint32 ncolumns);
extern void sparse_free(SparseMatrix *matrix);
extern void sparse_layout(Layout *layout, SparseMatrix *matrix);
extern void sparse_renumber_columns(SparseMatrix *matrix, const uint32 *numbers, uint32 ncolumns);
extern DenseMatrix dense_create(uint32 nrows, uint32 ncolumns);
extern SparseMatrix sparse_transpose_rows(const SparseMatrix *matrix, const uint32 *rows,
										  uint32 nrows);
extern void sparse_multiply_row(const SparseMatrix *left, uint32 row, const SparseMatrix *right,
								Tally *product);
extern void sparse_multiply(const SparseMatrix *sparse, const DenseMatrix *dense,
							DenseMatrix *product);
extern DenseMatrix truncated_svd(const SparseMatrix *matrix, uint32 rank, uint64 seed, double power,
								 double *singular_values);

static inline SparseMatrix
sparse_transpose(const SparseMatrix *matrix)
{
	return sparse_transpose_rows(matrix, NULL, matrix->nrows);
}

#endif
