/*
 * cosine.c
 *	  The SQL functions that rest on the inner product.
 */
#include "postgres.h"

#include "lexvec/pair.h"

static double
cosine_of_arguments(FunctionCallInfo fcinfo)
{
	VectorPair pair = vector_arguments(fcinfo);

	return cosine_from_dot(pair_sum(&pair, COMBINE_PRODUCT), pair.a->squares, pair.b->squares);
}

static double
dot_of_arguments(FunctionCallInfo fcinfo)
{
	VectorPair pair = vector_arguments(fcinfo);

	return pair_sum(&pair, COMBINE_PRODUCT);
}

PG_FUNCTION_INFO_V1(lexsem_cosine);
Datum
lexsem_cosine(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(cosine_of_arguments(fcinfo));
}

PG_FUNCTION_INFO_V1(lexsem_cosine_distance);
Datum
lexsem_cosine_distance(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(1 - cosine_of_arguments(fcinfo));
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_within);
Datum
lexsem_lexvec_within(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(1 - cosine_of_arguments(fcinfo) <= PG_GETARG_FLOAT8(2));
}

PG_FUNCTION_INFO_V1(lexsem_dot);
Datum
lexsem_dot(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(dot_of_arguments(fcinfo));
}

PG_FUNCTION_INFO_V1(lexsem_negative_dot);
Datum
lexsem_negative_dot(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(0 - dot_of_arguments(fcinfo));
}
