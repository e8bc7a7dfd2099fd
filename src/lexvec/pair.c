/*
 * pair.c
 *	  Notices that an argument is the same from call to call, and keeps it detoasted and hashed.
 */
#include "postgres.h"

#include "lexvec/pair.h"
#include "pg/arguments.h"
#include "util/strtab.h"

#define REPEATS_BEFORE_PREPARING 8

/*
 * A cheap hash of a datum's size and of the bytes that hold its norm or, if it is a TOAST pointer,
 * its id.  It only suggests a repeat; is_prepared() compares all bytes.
 */
static inline uint64
fingerprint(const struct varlena *datum)
{
	size_t size = VARSIZE_ANY(datum);

	return size < 18 ? size
					 : size + load_uint64((const char *) datum + 2) * 31 +
						   load_uint64((const char *) datum + 10);
}

RepeatedArgument *
repeated_argument_create(FmgrInfo *flinfo)
{
	RepeatedArgument *state = MemoryContextAllocZero(flinfo->fn_mcxt, sizeof(*state));

	for (int n = 0; n < 2; n++)
		state->is_constant[n] = argument_is_constant(flinfo, n);
	state->prepared = -1;
	state->context = flinfo->fn_mcxt;
	return state;
}

static void
prepare(FunctionCallInfo fcinfo, RepeatedArgument *state, int n)
{
	const struct varlena *datum = PG_GETARG_RAW_VARLENA_P(n);
	const Lexvec *v;
	MemoryContext caller;

	/* An in-memory TOAST pointer is an address, which may hold another vector in the next call. */
	if (VARATT_IS_EXTERNAL(datum) && !VARATT_IS_EXTERNAL_ONDISK(datum))
		return;
	v = PG_GETARG_LEXVEC(n);
	caller = MemoryContextSwitchTo(state->context);
	state->datum.count = state->vector.count = 0;
	bytes_append(&state->datum, datum, VARSIZE_ANY(datum));
	bytes_append(&state->vector, v, VARSIZE(v));
	MemoryContextSwitchTo(caller);
	state->has_probe = false;
	state->prepared = n;
}

void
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

/* Builds the repeated vector's hash table, which only the sums over shared keys need. */
void
prepare_probe(RepeatedArgument *state)
{
	MemoryContext caller = MemoryContextSwitchTo(state->context);

	probe_prepare(&state->probe, (const Lexvec *) state->vector.items);
	MemoryContextSwitchTo(caller);
	state->has_probe = true;
}
