/*
 * pair.h
 *	  The two vectors that a SQL function is called with.
 *
 * In a join or a nearest-neighbour scan, one argument stays the same for many rows.  Once that is
 * noticed, it is detoasted and hashed only once.
 */
#ifndef LEXSEM_LEXVEC_PAIR_H
#define LEXSEM_LEXVEC_PAIR_H

#include "lexvec/probe.h"

typedef struct RepeatedArgument
{
	uint64 fingerprints[2]; /* of each argument in the last call */
	int repeats[2];
	bool is_constant[2];

	int prepared;     /* which argument, or -1 */
	ByteArray datum;  /* as it was passed, which may be a TOAST pointer */
	ByteArray vector; /* detoasted */
	bool has_probe;
	Probe probe;
	MemoryContext context;
} RepeatedArgument;

/* A function's two vectors, detoasted.  They are valid until its next call. */
typedef struct VectorPair
{
	const Lexvec *a;
	const Lexvec *b;
	RepeatedArgument *repeated;
} VectorPair;

extern RepeatedArgument *repeated_argument_create(FmgrInfo *flinfo);
extern void watch_for_repeats(FunctionCallInfo fcinfo, RepeatedArgument *state);
extern void prepare_probe(RepeatedArgument *state);

static inline bool
is_prepared(const RepeatedArgument *state, const struct varlena *datum)
{
	return state->is_constant[state->prepared] ||
		   (VARSIZE_ANY(datum) == state->datum.count &&
			memcmp(datum, state->datum.items, state->datum.count) == 0);
}

static pg_attribute_always_inline VectorPair
vector_arguments(FunctionCallInfo fcinfo)
{
	RepeatedArgument *state = fcinfo->flinfo->fn_extra;
	const Lexvec *kept;

	if (unlikely(state == NULL))
		state = fcinfo->flinfo->fn_extra = repeated_argument_create(fcinfo->flinfo);
	if (state->prepared < 0 || !is_prepared(state, PG_GETARG_RAW_VARLENA_P(state->prepared)))
		watch_for_repeats(fcinfo, state);
	kept = (const Lexvec *) state->vector.items;
	return (VectorPair) {state->prepared == 0 ? kept : PG_GETARG_LEXVEC(0),
						 state->prepared == 1 ? kept : PG_GETARG_LEXVEC(1), state};
}

/* Returns the same as sum_shared_keys(), and faster if one of the vectors is repeated. */
static inline double
pair_sum(const VectorPair *pair, Combination combination)
{
	RepeatedArgument *state = pair->repeated;

	if (state->prepared < 0)
		return sum_shared_keys(pair->a, pair->b, combination);
	if (unlikely(!state->has_probe))
		prepare_probe(state);
	return probe_sum(&state->probe, state->prepared == 0 ? pair->b : pair->a, combination);
}

#endif
