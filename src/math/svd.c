/*
 * svd.c
 *	  Truncated SVD of a sparse matrix A, by randomized subspace iteration.
 *
 * Starting from a random matrix R with a few more columns than the rank wanted, it repeats L =
 * orthonormalize(A * R) and R = A' * L. The columns of L converge to span A's leading left singular
 * vectors.  The SVD of the last R then gives the singular values, and the rotation that turns L
 * into those vectors.  See Halko, Martinsson and Tropp (2011).
 *
 * Tall matrices are orthonormalized and decomposed through the eigenvectors of their small Gram
 * matrices.  BLAS calls cannot be cancelled, so they get a few rows at a time.  Note that Fortran
 * sees a row-major matrix as its transpose.
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"

#include "math/matrix.h"
#include "pg/progress.h"
#include "util/library.h"

#define OVERSAMPLING 10
#define POWER_ITERATIONS 4
#define CHUNK_ROWS 512

/* An eigenvalue below this fraction of the largest is lost in float4's rounding. */
#define NEGLIGIBLE 1e-13

/* If the singular values span less than this ratio, R does not need to be orthonormalized too. */
#define WELL_CONDITIONED 100

/* Fortran takes the length of each string argument as an extra argument at the end. */
extern void dsyrk_(const char *uplo, const char *trans, const int *n, const int *k,
				   const double *alpha, const double *a, const int *lda, const double *beta,
				   double *c, const int *ldc, size_t uplo_len, size_t trans_len);
extern void sgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
				   const float *alpha, const float *a, const int *lda, const float *b,
				   const int *ldb, const float *beta, float *c, const int *ldc, size_t transa_len,
				   size_t transb_len);
extern void dsyevd_(const char *jobz, const char *uplo, const int *n, double *a, const int *lda,
					double *w, double *work, const int *lwork, int *iwork, const int *liwork,
					int *info, size_t jobz_len, size_t uplo_len);

#define LAPACK_FUNCTIONS(F) F(dsyrk_) F(sgemm_) F(dsyevd_)

static struct
{
	LAPACK_FUNCTIONS(LIBRARY_POINTER)
} lapack;

/* The right singular vectors and the singular values of a tall matrix, the largest first. */
typedef struct Axes
{
	int size;
	double *vectors; /* one in each row */
	double *lengths; /* zero where negligible */
} Axes;

static void
load_lapack(void)
{
	static const char *const symbols[] = {LAPACK_FUNCTIONS(LIBRARY_SYMBOL)};

	/* OpenBLAS starts its threads as it is loaded, and a backend must have none. */
	setenv("OPENBLAS_NUM_THREADS", "1", 1);
	setenv("OMP_NUM_THREADS", "1", 1);
	library_load("liblapack.so.3", symbols, &lapack, sizeof(lapack));
}

static double *
gram_matrix(const DenseMatrix *matrix)
{
	int size = (int) matrix->ncolumns;
	double *gram = new_zeroed_array(double, (size_t) size *size);
	double *chunk = new_array(double, (size_t) CHUNK_ROWS *size);
	double one = 1;

	for (uint32 first = 0; first < matrix->nrows; first += CHUNK_ROWS)
	{
		int nrows = (int) Min(matrix->nrows - first, CHUNK_ROWS);
		const float4 *rows = dense_row(matrix, first);

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; i < nrows * size; i++)
			chunk[i] = rows[i];
		lapack.dsyrk_("L", "N", &size, &nrows, &one, chunk, &size, &one, gram, &size, 1, 1);
	}
	pfree(chunk);
	return gram;
}

static void
find_axes(const DenseMatrix *matrix, Axes *axes)
{
	int size = axes->size;
	int work_size = 1 + 6 * size + 2 * size * size;
	int integer_work_size = 3 + 5 * size;
	double *work = new_array(double, work_size);
	int *integer_work = new_array(int, integer_work_size);
	double *squares = new_array(double, size);
	double *gram = gram_matrix(matrix);
	int status;

	lapack.dsyevd_("V", "L", &size, gram, &size, squares, work, &work_size, integer_work,
				   &integer_work_size, &status, 1, 1);
	if (status != 0)
		ereport(ERROR,
				(errcode(ERRCODE_DATA_EXCEPTION), errmsg("the decomposition did not converge")));
	for (int i = 0; i < size; i++)
	{
		double square = squares[size - 1 - i];

		axes->lengths[i] = square > NEGLIGIBLE * squares[size - 1] ? sqrt(square) : 0;
		memcpy(axes->vectors + (size_t) i * size, gram + (size_t) (size - 1 - i) * size,
			   size * sizeof(double));
	}
	pfree(gram);
	pfree(work);
}

/* Projects each row on the axes, in place.  With to_unit_length, the columns get unit length. */
static void
project(DenseMatrix *matrix, const Axes *axes, bool to_unit_length)
{
	int size = axes->size;
	float4 *basis = new_array(float4, (size_t) size * size);
	float4 *chunk = new_array(float4, (size_t) CHUNK_ROWS * size);
	float4 one = 1;
	float4 zero = 0;

	for (int i = 0; i < size * size; i++)
	{
		double length = axes->lengths[i / size];

		basis[i] = length > 0 ? (float4) (axes->vectors[i] / (to_unit_length ? length : 1)) : 0;
	}
	for (uint32 first = 0; first < matrix->nrows; first += CHUNK_ROWS)
	{
		int nrows = (int) Min(matrix->nrows - first, CHUNK_ROWS);

		CHECK_FOR_INTERRUPTS();
		lapack.sgemm_("T", "N", &size, &nrows, &size, &one, basis, &size, dense_row(matrix, first),
					  &size, &zero, chunk, &size, 1, 1);
		memcpy(dense_row(matrix, first), chunk, (size_t) nrows * size * sizeof(float4));
	}
	pfree(basis);
	pfree(chunk);
}

static void
orthonormalize(DenseMatrix *matrix, Axes *axes)
{
	find_axes(matrix, axes);
	project(matrix, axes, true);
}

/*
 * Returns the first "rank" columns, each times its singular value to the power, and frees the
 * input.  A singular vector's sign is arbitrary, so its largest entry is made positive.
 */
static DenseMatrix
leading_columns(const DenseMatrix *matrix, uint32 rank, const double *singular_values, double power)
{
	DenseMatrix result = dense_create(matrix->nrows, rank);
	uint32 width = Min(rank, matrix->ncolumns);
	float4 *largest = new_zeroed_array(float4, width);
	float4 *factors = new_array(float4, width);

	for (uint32 row = 0; row < matrix->nrows; row++)
		for (uint32 i = 0; i < width; i++)
			if (fabsf(dense_row(matrix, row)[i]) > fabsf(largest[i]))
				largest[i] = dense_row(matrix, row)[i];
	for (uint32 i = 0; i < width; i++)
		factors[i] = copysignf((float4) pow(singular_values[i], power), largest[i]);
	for (uint32 row = 0; row < matrix->nrows; row++)
		for (uint32 i = 0; i < width; i++)
			dense_row(&result, row)[i] = dense_row(matrix, row)[i] * factors[i] + 0.0F;
	pfree(matrix->values);
	return result;
}

/*
 * Returns the first "rank" left singular vectors as columns, each times its singular value to the
 * given power, and sets singular_values.  Beyond the matrix's own rank, both are zero.  The matrix
 * must have at least one row and one column.
 */
DenseMatrix
truncated_svd(const SparseMatrix *matrix, uint32 rank, uint64 seed, double power,
			  double *singular_values)
{
	uint32 size = Min(rank + OVERSAMPLING, Min(matrix->nrows, matrix->ncolumns));
	Axes axes = {(int) size, new_array(double, (size_t) size *size), new_array(double, size)};
	SparseMatrix transposed = sparse_transpose(matrix);
	DenseMatrix left = dense_create(matrix->nrows, size);
	DenseMatrix right = dense_create(matrix->ncolumns, size);
	bool well_conditioned = false;
	pg_prng_state random;

	load_lapack();
	progress_phase("decomposing", POWER_ITERATIONS + 1);
	pg_prng_seed(&random, seed);
	for (uint32 row = 0; row < right.nrows; row++)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < size; i++)
			dense_row(&right, row)[i] = (float4) pg_prng_int32(&random) / (float4) PG_INT32_MAX;
	}

	for (int iteration = 0; iteration <= POWER_ITERATIONS; iteration++)
	{
		bool is_last = iteration == POWER_ITERATIONS;

		sparse_multiply(matrix, &right, &left);
		orthonormalize(&left, &axes);
		if (iteration == 0)
			well_conditioned = axes.lengths[0] < WELL_CONDITIONED * axes.lengths[size - 1];
		if (is_last && !well_conditioned)
			orthonormalize(&left, &axes);
		sparse_multiply(&transposed, &left, &right);
		if (!is_last && !well_conditioned)
			orthonormalize(&right, &axes);
		progress_update(iteration + 1);
	}

	find_axes(&right, &axes);
	project(&left, &axes, false);
	for (uint32 i = 0; i < rank; i++)
		singular_values[i] = i < size ? axes.lengths[i] : 0;
	pfree(right.values);
	sparse_free(&transposed);
	return leading_columns(&left, rank, singular_values, power);
}
