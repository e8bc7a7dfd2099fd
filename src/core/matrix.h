/*
 * matrix.h
 *	  Sparse and dense matrices of float4, and their truncated singular value decomposition.
 */
#ifndef LEXSEM_MATRIX_H
#define LEXSEM_MATRIX_H

#include "core/array.h"

/* Within a row, columns ascend. */
typedef struct SparseMatrix
{
	uint32 nrows;
	uint32 ncolumns;
	uint32 *starts;
	uint32 *columns;
	float4 *values;
} SparseMatrix;

/* Row by row. */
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

extern DenseMatrix dense_create(uint32 nrows, uint32 ncolumns);
extern SparseMatrix sparse_transpose_rows(const SparseMatrix *matrix, const uint32 *rows,
										  uint32 nrows);
extern void sparse_multiply(const SparseMatrix *sparse, const DenseMatrix *dense,
							DenseMatrix *product);
extern DenseMatrix truncated_svd(const SparseMatrix *matrix, uint32 rank, uint64 seed,
								 double *singular_values);

static inline SparseMatrix
sparse_transpose(const SparseMatrix *matrix)
{
	return sparse_transpose_rows(matrix, NULL, matrix->nrows);
}

#endif
