/*
 * pair.c
 *	  Notices an argument that stays the same, and prepares it.
 */
#include "postgres.h"

#include "lexvec/pair.h"
#include "pg/arguments.h"
#include "util/strtab.h"

#define REPEATS_BEFORE_PREPARING 8

/* Taken from where the norm, or a TOAST pointer's id, lies. */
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

	/* Such a pointer is an address, where another vector may lie next time. */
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

/* Only the functions that sum over shared keys need it. */
void
prepare_probe(RepeatedArgument *state)
{
	MemoryContext caller = MemoryContextSwitchTo(state->context);

	probe_prepare(&state->probe, (const Lexvec *) state->vector.items);
	MemoryContextSwitchTo(caller);
	state->has_probe = true;
}
