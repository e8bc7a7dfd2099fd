/*
 * reduce.c
 *	  Reduces a space's sparse vectors to a few dense dimensions.
 *
 * The input is the matrix of words by contexts, in the space's weighting.  The method "svd" gives U
 * * S^power from its truncated singular value decomposition, as in latent semantic analysis.  The
 * method "random" is random indexing: each context gets a sparse random unit vector, and a word's
 * vector is the weighted sum of those of its contexts.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "utils/array.h"
#include "utils/memutils.h"

#include "pg/progress.h"
#include "pg/query.h"
#include "space/dense_rows.h"

/* How many dimensions of a context's random index vector are not zero. */
#define INDEX_ENTRIES 8

typedef struct Reduction
{
	SparseMatrix matrix;
	uint32 dimensions;
	int64 seed;
	double power;
	float4 *singular_values; /* set by a method that has them */
} Reduction;

/* U times the singular values to some power. */
static DenseMatrix
reduce_by_svd(Reduction *reduction)
{
	double *values = new_array(double, reduction->dimensions);
	DenseMatrix result = truncated_svd(&reduction->matrix, reduction->dimensions, reduction->seed,
									   reduction->power, values);

	reduction->singular_values = new_array(float4, reduction->dimensions);
	for (uint32 i = 0; i < reduction->dimensions; i++)
		reduction->singular_values[i] = (float4) values[i];
	return result;
}

typedef struct IndexEntry
{
	uint32 dimension;
	float4 value;
} IndexEntry;

/* The dimensions are split into bands, and each context's vector has one entry in each band. */
static DenseMatrix
reduce_by_random_indexing(Reduction *reduction)
{
	const SparseMatrix *matrix = &reduction->matrix;
	uint32 dimensions = reduction->dimensions;
	uint32 bands = Min(INDEX_ENTRIES, dimensions);
	IndexEntry *index = new_array(IndexEntry, (size_t) matrix->ncolumns * bands);
	DenseMatrix result = dense_create(matrix->nrows, dimensions);
	float4 value = 1 / sqrtf((float4) bands);
	pg_prng_state random;

	pg_prng_seed(&random, reduction->seed);
	for (size_t i = 0; i < (size_t) matrix->ncolumns * bands; i++)
	{
		uint32 band = i % bands;

		index[i].dimension = pg_prng_uint64_range(&random, band * dimensions / bands,
												  (band + 1) * dimensions / bands - 1);
		index[i].value = pg_prng_bool(&random) ? value : -value;
	}
	progress_phase("projecting", matrix->nrows);
	for (uint32 row = 0; row < matrix->nrows; row++)
	{
		CHECK_FOR_INTERRUPTS();
		for_each_member(i, matrix->starts, row)
		{
			const IndexEntry *entries = index + (size_t) matrix->columns[i] * bands;

			for (uint32 band = 0; band < bands; band++)
				dense_row(&result, row)[entries[band].dimension] +=
					matrix->values[i] * entries[band].value;
		}
		progress_update(row + 1);
	}
	return result;
}

static const struct
{
	const char *name;
	DenseMatrix (*reduce)(Reduction *reduction);
} methods[] = {{"svd", reduce_by_svd}, {"random", reduce_by_random_indexing}};

/* (space, dimensions, method, seed, power) */
PG_FUNCTION_INFO_V1(lexsem_reduce);
Datum
lexsem_reduce(PG_FUNCTION_ARGS)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem reduce", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Reduction reduction = {.dimensions = int_argument(fcinfo, 1, "dimensions", 1, MAX_DIMENSIONS)};
	int method = parse_option("method", PG_GETARG_STR(2), methods);
	Str name = PG_GETARG_STR(0);
	const Space *space;
	Weighting weighting;
	DenseMatrix result;

	require_argument(fcinfo, 3, "seed");
	reduction.seed = PG_GETARG_INT64(3);
	reduction.power = float_argument(fcinfo, 4, "power", 0, 1);
	space = space_for_training(name, context);

	/*
	 * The reduction itself smooths away chance co-occurrences, and does better without the shift.
	 */
	weighting = space->definition.options.weighting;
	reduction.matrix =
		training_matrix(space, weighting == WEIGHTING_SPPMI ? WEIGHTING_PPMI : weighting);
	result = methods[method].reduce(&reduction);

	dense_rows_store(TABLE_EMBEDDINGS, name, space, &result);
	query_write(
		"UPDATE lexsem.spaces SET (reduction, dimensions, singular_values) = ($2, $3, $4) WHERE space = $1",
		PARAMETERS(text_parameter(name), text_parameter(str_from_cstring(methods[method].name)),
				   INT4_PARAMETER(reduction.dimensions),
				   {FLOAT4ARRAYOID,
					reduction.singular_values
						? floats_to_array(reduction.singular_values, (int) reduction.dimensions)
						: 0,
					reduction.singular_values == NULL}),
		NULL, NULL);
	progress_end();
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	PG_RETURN_INT64(result.nrows);
}
