/*
 * functions.c
 *	  The SQL functions that make, take apart or rescale one vector.
 */
#include "postgres.h"

#include "lexvec/lexvec.h"
#include "pg/arguments.h"

PG_FUNCTION_INFO_V1(lexsem_lexvec);
Datum
lexsem_lexvec(PG_FUNCTION_ARGS)
{
	size_t nkeys;
	size_t nweights;
	const int32 *keys = array_values(PG_GETARG_DATUM(0), "keys", &nkeys);
	const float8 *weights = array_values(PG_GETARG_DATUM(1), "weights", &nweights);
	EntryArray entries = {};

	if (nkeys != nweights)
		ereport(ERROR, (errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
						errmsg("keys and weights must have the same length, not %zu and %zu", nkeys,
							   nweights)));
	array_reserve(&entries, nkeys);
	for (size_t i = 0; i < nkeys; i++)
		entries.items[entries.count++] = (Entry){keys[i], weights[i]};
	PG_RETURN_POINTER(lexvec_from_sum(&entries));
}

PG_FUNCTION_INFO_V1(lexsem_entries);
Datum
lexsem_entries(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);

	begin_rows(fcinfo);
	for (int i = 0; i < lexvec_count(v); i++)
		put_row(fcinfo, UInt32GetDatum(v->keys[i]), Float8GetDatum(lexvec_values(v)[i]));
	return (Datum) 0;
}

/* Reads no more of a toasted vector than its header. */
static const Lexvec *
header_of(Datum datum)
{
	if (VARATT_IS_EXTERNAL(DatumGetPointer(datum)))
		datum =
			PointerGetDatum(PG_DETOAST_DATUM_SLICE(datum, 0, offsetof(Lexvec, keys) - VARHDRSZ));
	return DatumGetLexvec(datum);
}

PG_FUNCTION_INFO_V1(lexsem_nnz);
Datum
lexsem_nnz(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(lexvec_count(header_of(PG_GETARG_DATUM(0))));
}

PG_FUNCTION_INFO_V1(lexsem_l2_norm);
Datum
lexsem_l2_norm(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(sqrt(header_of(PG_GETARG_DATUM(0))->squares));
}

PG_FUNCTION_INFO_V1(lexsem_l2_normalize);
Datum
lexsem_l2_normalize(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);

	PG_RETURN_POINTER(lexvec_scale(v, v->squares > 0 ? 1 / sqrt(v->squares) : 0));
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_multiply);
Datum
lexsem_lexvec_multiply(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(lexvec_scale(PG_GETARG_LEXVEC(0), PG_GETARG_FLOAT8(1)));
}

PG_FUNCTION_INFO_V1(lexsem_top);
Datum
lexsem_top(PG_FUNCTION_ARGS)
{
	size_t k = int_argument(fcinfo, 1, "k", 0, PG_INT32_MAX);
	EntryArray entries = {};

	entries_append(&entries, PG_GETARG_LEXVEC(0), 1);
	entries_keep_largest(&entries, k);
	PG_RETURN_POINTER(lexvec_from_sorted(&entries, NULL));
}
