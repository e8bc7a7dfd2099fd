/*
 * matrix.c
 *	  Building, transposing and multiplying sparse matrices.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "math/matrix.h"
#include "pg/settings.h"

/* The dense matrix is taken this many columns at a time, so that its rows stay in the cache. */
#define PANEL_WIDTH 64
#define PANEL_BYTES (PANEL_WIDTH * sizeof(float4))

/* Returns a matrix of zeroes. */
DenseMatrix
dense_create(uint32 nrows, uint32 ncolumns)
{
	return (DenseMatrix){nrows, ncolumns, new_zeroed_array(float4, (size_t) nrows * ncolumns)};
}

void
sparse_end_row(SparseBuilder *builder)
{
	CHECK_FOR_INTERRUPTS();
	if (builder->columns.count >= NO_ID)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a matrix cannot have more than %u entries", NO_ID - 1),
						errhint("For a space, raise its min_count.")));
	if (builder->starts.count == 0)
		array_push(&builder->starts, 0);
	array_push(&builder->starts, builder->columns.count);
}

SparseMatrix
sparse_finish(SparseBuilder *builder, uint32 ncolumns)
{
	if (builder->starts.count == 0)
		array_push(&builder->starts, 0);
	return (SparseMatrix){builder->starts.count - 1, ncolumns, builder->starts.items,
						  builder->columns.items, builder->values.items};
}

void
sparse_free(SparseMatrix *matrix)
{
	array_free(matrix->starts);
	array_free(matrix->columns);
	array_free(matrix->values);
}

void
sparse_layout(Layout *layout, SparseMatrix *matrix)
{
	layout_value(layout, matrix->nrows);
	layout_value(layout, matrix->ncolumns);
	layout_groups(layout, matrix->starts, matrix->columns, matrix->nrows);
	layout_array(layout, matrix->values, matrix->starts[matrix->nrows]);
}

/*
 * Transposes the matrix.  Column i of the result is row rows[i], or row i if "rows" is NULL. Rows
 * that are not listed must be empty.
 */
SparseMatrix
sparse_transpose_rows(const SparseMatrix *matrix, const uint32 *rows, uint32 nrows)
{
	uint32 count = matrix->starts[matrix->nrows];
	SparseMatrix result = {matrix->ncolumns, nrows,
						   new_zeroed_array(uint32, (size_t) matrix->ncolumns + 2),
						   new_array(uint32, count), new_array(float4, count)};

	for (uint32 i = 0; i < count; i++)
		result.starts[matrix->columns[i] + 2]++;
	for (uint32 column = 0; column < matrix->ncolumns; column++)
		result.starts[column + 2] += result.starts[column + 1];
	for (uint32 row = 0; row < nrows; row++)
	{
		CHECK_FOR_INTERRUPTS();
		for_each_member(i, matrix->starts, rows ? rows[row] : row)
		{
			uint32 place = result.starts[matrix->columns[i] + 1]++;

			result.columns[place] = row;
			result.values[place] = matrix->values[i];
		}
	}
	return result;
}

/* Replaces the tally's contents with one row of left * right.  No value may be negative. */
void
sparse_multiply_row(const SparseMatrix *left, uint32 row, const SparseMatrix *right, Tally *product)
{
	Tally tally; /* a copy, so that its members can stay in registers */

	CHECK_FOR_INTERRUPTS();
	tally_reset(product, right->ncolumns);
	tally = *product;
	for_each_member(i, left->starts, row)
	{
		float4 factor = left->values[i];
		uint32 end = right->starts[left->columns[i] + 1];

		for (uint32 j = right->starts[left->columns[i]]; j < end; j++)
			tally_add(&tally, right->columns[j], factor * right->values[j]);
	}
	*product = tally;
}

/* Renumbers each column c as numbers[c], and drops its entries if that is NO_ID. */
void
sparse_renumber_columns(SparseMatrix *matrix, const uint32 *numbers, uint32 ncolumns)
{
	uint32 kept = 0;

	for (uint32 row = 0, next = 0; row < matrix->nrows; row++)
	{
		CHECK_FOR_INTERRUPTS();
		for (; next < matrix->starts[row + 1]; next++)
		{
			matrix->columns[kept] = numbers[matrix->columns[next]];
			matrix->values[kept] = matrix->values[next];
			kept += matrix->columns[kept] != NO_ID;
		}
		matrix->starts[row + 1] = kept;
	}
	matrix->ncolumns = ncolumns;
}

/*
 * Defines a function that computes one row of the product, for one panel of columns.  Each column
 * is summed in the same order at any SIMD width, so all CPUs give the same result.
 */
#define DEFINE_ROW_KERNEL(name, target, bytes)                                                     \
	static target void name(const SparseMatrix *sparse, uint32 row, const char *panel,             \
							float4 *out)                                                           \
	{                                                                                              \
		typedef float4 Lanes __attribute__((vector_size(bytes)));                                  \
		Lanes sums[PANEL_BYTES / (bytes)] = {};                                                    \
                                                                                                   \
		for_each_member(i, sparse->starts, row)                                                    \
		{                                                                                          \
			const Lanes *source = (const Lanes *) (panel + sparse->columns[i] * PANEL_BYTES);      \
                                                                                                   \
			_Pragma("GCC unroll 16") for (size_t k = 0; k < lengthof(sums); k++) sums[k] +=        \
				sparse->values[i] * source[k];                                                     \
		}                                                                                          \
		memcpy(out, sums, PANEL_BYTES);                                                            \
	}                                                                                              \
	extern int no_such_variable

DEFINE_ROW_KERNEL(multiply_row_portable, , 16);
#ifdef HAVE_X86_KERNELS
DEFINE_ROW_KERNEL(multiply_row_avx2, TARGET_AVX2, 32);
DEFINE_ROW_KERNEL(multiply_row_avx512, TARGET_AVX512, 64);
#endif

/* Computes sparse * dense into "product", which the caller has allocated. */
void
sparse_multiply(const SparseMatrix *sparse, const DenseMatrix *dense, DenseMatrix *product)
{
	void (*multiply_row)(const SparseMatrix *, uint32, const char *, float4 *) =
		multiply_row_portable;
	char *memory = array_allocate((size_t) dense->nrows + 1, PANEL_BYTES, MCXT_ALLOC_ZERO);
	char *panel = (char *) CACHELINEALIGN(memory);

#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
		multiply_row = cpu_level == CPU_AVX512 ? multiply_row_avx512 : multiply_row_avx2;
#endif
	for (uint32 first = 0; first < dense->ncolumns; first += PANEL_WIDTH)
	{
		size_t bytes = Min(dense->ncolumns - first, PANEL_WIDTH) * sizeof(float4);

		for (uint32 row = 0; row < dense->nrows; row++)
			memcpy(panel + row * PANEL_BYTES, dense_row(dense, row) + first, bytes);
		for (uint32 row = 0; row < sparse->nrows; row++)
		{
			float4 sums[PANEL_WIDTH];

			CHECK_FOR_INTERRUPTS();
			multiply_row(sparse, row, panel, sums);
			memcpy(dense_row(product, row) + first, sums, bytes);
		}
	}
	pfree(memory);
}
