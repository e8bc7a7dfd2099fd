/*
 * cosine.c
 *	  The SQL functions that rest on the inner product.
 *
 * In a join or a nearest-neighbour scan, one argument stays the same for many rows.  Once that is
 * noticed, it is detoasted and hashed only once.
 */
#include "postgres.h"

#include "core/arguments.h"
#include "core/strtab.h"
#include "lexvec/dot.h"
#include "lexvec/probe.h"

#define REPEATS_BEFORE_PREPARING 8

typedef struct RepeatedArgument
{
	uint64 fingerprints[2]; /* of each argument in the last call */
	int repeats[2];
	bool is_constant[2];

	int prepared;    /* which argument, or -1 */
	ByteArray datum; /* as it was passed, which may be a TOAST pointer */
	double squares;
	Probe probe;
} RepeatedArgument;

typedef struct Product
{
	double dot;
	double squares[2];
} Product;

/* Taken from where the norm, or a TOAST pointer's id, lies. */
static inline uint64
fingerprint(const struct varlena *datum)
{
	size_t size = VARSIZE_ANY(datum);

	return size < 18 ? size
					 : size + load_uint64((const char *) datum + 2) * 31 +
						   load_uint64((const char *) datum + 10);
}

static RepeatedArgument *
create_state(FmgrInfo *flinfo)
{
	RepeatedArgument *state = MemoryContextAllocZero(flinfo->fn_mcxt, sizeof(*state));

	for (int n = 0; n < 2; n++)
		state->is_constant[n] = argument_is_constant(flinfo, n);
	state->prepared = -1;
	return state;
}

static inline bool
is_prepared(const RepeatedArgument *state, const struct varlena *datum)
{
	return state->is_constant[state->prepared] ||
		   (VARSIZE_ANY(datum) == state->datum.count &&
			memcmp(datum, state->datum.items, state->datum.count) == 0);
}

static void
prepare(FunctionCallInfo fcinfo, RepeatedArgument *state, int n)
{
	const struct varlena *datum = PG_GETARG_RAW_VARLENA_P(n);
	const Lexvec *v;
	MemoryContext caller;

	/* Such a pointer is an address, where another vector may lie next time. */
	if (VARATT_IS_EXTERNAL(datum) && !VARATT_IS_EXTERNAL_ONDISK(datum))
		return;
	v = PG_GETARG_LEXVEC(n);
	caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
	state->datum.count = 0;
	bytes_append(&state->datum, datum, VARSIZE_ANY(datum));
	probe_prepare(&state->probe, v);
	MemoryContextSwitchTo(caller);
	state->squares = v->squares;
	state->prepared = n;
}

static void
watch_for_repeats(FunctionCallInfo fcinfo, RepeatedArgument *state)
{
	state->prepared = -1;
	for (int n = 0; n < 2; n++)
	{
		uint64 current = fingerprint(PG_GETARG_RAW_VARLENA_P(n));

		state->repeats[n] = current == state->fingerprints[n] ? state->repeats[n] + 1 : 0;
		state->fingerprints[n] = current;
		if (state->repeats[n] >= REPEATS_BEFORE_PREPARING && state->prepared < 0)
		{
			state->repeats[n] = 0;
			prepare(fcinfo, state, n);
		}
	}
}

static pg_attribute_always_inline Product
product_of_arguments(FunctionCallInfo fcinfo)
{
	RepeatedArgument *state = fcinfo->flinfo->fn_extra;
	const Lexvec *a;
	const Lexvec *b;

	if (unlikely(state == NULL))
		state = fcinfo->flinfo->fn_extra = create_state(fcinfo->flinfo);
	if (state->prepared < 0 || !is_prepared(state, PG_GETARG_RAW_VARLENA_P(state->prepared)))
		watch_for_repeats(fcinfo, state);

	if (state->prepared >= 0)
	{
		b = PG_GETARG_LEXVEC(1 - state->prepared);
		return (Product){probe_dot(&state->probe, b), {state->squares, b->squares}};
	}
	a = PG_GETARG_LEXVEC(0);
	b = PG_GETARG_LEXVEC(1);
	return (Product){sum_shared_keys(a, b, COMBINE_PRODUCT), {a->squares, b->squares}};
}

static double
cosine_of_arguments(FunctionCallInfo fcinfo)
{
	Product product = product_of_arguments(fcinfo);

	return cosine_from_dot(product.dot, product.squares[0], product.squares[1]);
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
	PG_RETURN_FLOAT8(product_of_arguments(fcinfo).dot);
}

PG_FUNCTION_INFO_V1(lexsem_negative_dot);
Datum
lexsem_negative_dot(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(0 - product_of_arguments(fcinfo).dot);
}
