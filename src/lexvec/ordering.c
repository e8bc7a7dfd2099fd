/*
 * ordering.c
 *	  Comparing and hashing vectors, for B-trees and hash tables.
 */
#include "postgres.h"

#include "common/hashfn.h"

#include "lexvec/lexvec.h"

static void
free_copy(const Lexvec *v, Datum original)
{
	if (PointerGetDatum(v) != original)
		pfree(unconstify(Lexvec *, v));
}

/* As the dense vectors would compare, dimension by dimension. */
static int
compare_vectors(const Lexvec *a, const Lexvec *b)
{
	for (int i = 0; i < Max(lexvec_count(a), lexvec_count(b)); i++)
	{
		uint32 key_a = i < lexvec_count(a) ? a->keys[i] : NO_ID;
		uint32 key_b = i < lexvec_count(b) ? b->keys[i] : NO_ID;
		float4 value_a = key_a <= key_b ? lexvec_values(a)[i] : 0;
		float4 value_b = key_b <= key_a ? lexvec_values(b)[i] : 0;

		if (value_a != value_b)
			return COMPARE(value_a, value_b);
	}
	return 0;
}

static int
compare_arguments(FunctionCallInfo fcinfo)
{
	const Lexvec *a = PG_GETARG_LEXVEC(0);
	const Lexvec *b = PG_GETARG_LEXVEC(1);
	int order = compare_vectors(a, b);

	free_copy(a, PG_GETARG_DATUM(0));
	free_copy(b, PG_GETARG_DATUM(1));
	return order;
}

#define COMPARISON(name, relation)                                                                 \
	PG_FUNCTION_INFO_V1(name);                                                                     \
	Datum name(PG_FUNCTION_ARGS)                                                                   \
	{                                                                                              \
		PG_RETURN_BOOL(compare_arguments(fcinfo) relation 0);                                      \
	}                                                                                              \
	extern int no_such_variable

COMPARISON(lexsem_lexvec_lt, <);
COMPARISON(lexsem_lexvec_le, <=);
COMPARISON(lexsem_lexvec_eq, ==);
COMPARISON(lexsem_lexvec_ne, !=);
COMPARISON(lexsem_lexvec_ge, >=);
COMPARISON(lexsem_lexvec_gt, >);

PG_FUNCTION_INFO_V1(lexsem_lexvec_cmp);
Datum
lexsem_lexvec_cmp(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(compare_arguments(fcinfo));
}

/*
 * Equal vectors have the same keys and values, bit for bit.  A seed of zero gives the plain
 * hash.
 */
PG_FUNCTION_INFO_V1(lexsem_lexvec_hash);
Datum
lexsem_lexvec_hash(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);
	uint64 hash = hash_bytes_extended((const unsigned char *) v->keys,
									  (int) (VARSIZE(v) - offsetof(Lexvec, keys)),
									  PG_NARGS() > 1 ? PG_GETARG_INT64(1) : 0);

	free_copy(v, PG_GETARG_DATUM(0));
	return PG_NARGS() > 1 ? UInt64GetDatum(hash) : UInt32GetDatum((uint32) hash);
}
