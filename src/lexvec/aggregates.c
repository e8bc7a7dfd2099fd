/*
 * aggregates.c
 *	  sum(), avg() and lexvec_agg().  They share one state: a double for each key.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"

#include "lexvec/prefetch.h"
#include "util/str.h"

/*
 * Each collision costs a mispredicted branch, so the hash table is kept about a quarter full for as
 * long as it is small enough for the CPU's cache.
 */
#define SPARSE_SLOTS 32768
#define SPARSE_SPREAD 4

typedef struct Total
{
	int32 key;
	char status;
	float8 weight;
} Total;

#define SH_PREFIX totals
#define SH_ELEMENT_TYPE Total
#define SH_KEY_TYPE int32
#define SH_KEY key
#define SH_HASH_KEY(table, key) murmurhash32(key)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

typedef struct SumState
{
	int64 rows;
	totals_hash *totals;
} SumState;

/* Between processes a state travels as its row count and its sorted entries. */
typedef struct SerialState
{
	int32 vl_len_;
	int64 rows;
	Entry entries[FLEXIBLE_ARRAY_MEMBER];
} SerialState;

static SumState *
create_state(MemoryContext context)
{
	SumState *state = MemoryContextAllocZero(context, sizeof(SumState));

	state->totals = totals_create(context, 8, NULL);
	return state;
}

static SumState *
state_argument(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "aggregate function called in non-aggregate context");
	return PG_ARGISNULL(0) ? create_state(context) : (SumState *) PG_GETARG_POINTER(0);
}

static inline void
add_weight(SumState *state, int32 key, double weight)
{
	bool found;
	Total *total = totals_lookup(state->totals, key); /* much quicker than inserting */

	CHECK_FOR_INTERRUPTS();
	if (likely(total != NULL))
	{
		total->weight += weight;
		return;
	}
	totals_insert(state->totals, key, &found)->weight = weight;
	if (state->totals->size < SPARSE_SLOTS &&
		state->totals->members > state->totals->size / SPARSE_SPREAD + SPARSE_SPREAD)
		totals_grow(state->totals, 2 * state->totals->size);
	if (unlikely(state->totals->members > LEXVEC_MAX_ENTRIES))
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("lexvec cannot have more than %d entries", LEXVEC_MAX_ENTRIES)));
}

static EntryArray
sorted_entries(const SumState *state, double divisor)
{
	EntryArray entries = {};
	totals_iterator iterator;
	Total *total;

	array_reserve(&entries, state->totals->members + 1);
	totals_start_iterate(state->totals, &iterator);
	while ((total = totals_iterate(state->totals, &iterator)) != NULL)
		entries.items[entries.count++] = (Entry){total->key, total->weight / divisor};
	entries_sort(&entries);
	return entries;
}

PG_FUNCTION_INFO_V1(lexsem_sum_vector);
Datum
lexsem_sum_vector(PG_FUNCTION_ARGS)
{
	SumState *state = state_argument(fcinfo);

	if (!PG_ARGISNULL(1))
	{
		const Lexvec *v = PG_GETARG_LEXVEC(1);

		prefetch_vector(v, VARSIZE(v));
		for (int i = 0; i < lexvec_count(v); i++)
			add_weight(state, (int32) v->keys[i], lexvec_values(v)[i]);
		state->rows++;
	}
	PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(lexsem_sum_entry);
Datum
lexsem_sum_entry(PG_FUNCTION_ARGS)
{
	SumState *state = state_argument(fcinfo);

	if (!PG_ARGISNULL(1) && !PG_ARGISNULL(2))
	{
		add_weight(state, PG_GETARG_INT32(1), PG_GETARG_FLOAT8(2));
		state->rows++;
	}
	PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(lexsem_sum_serialize);
Datum
lexsem_sum_serialize(PG_FUNCTION_ARGS)
{
	const SumState *state = state_argument(fcinfo);
	EntryArray entries = sorted_entries(state, 1);
	size_t size = offsetof(SerialState, entries) + entries.count * sizeof(Entry);
	SerialState *serial = palloc0(size);

	SET_VARSIZE(serial, size);
	serial->rows = state->rows;
	memcpy(serial->entries, entries.items, entries.count * sizeof(Entry));
	PG_RETURN_POINTER(serial);
}

/* Only lexsem_sum_combine() sees the result, and it wants the serial form, aligned. */
PG_FUNCTION_INFO_V1(lexsem_sum_deserialize);
Datum
lexsem_sum_deserialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(PG_GETARG_BYTEA_P_COPY(0));
}

PG_FUNCTION_INFO_V1(lexsem_sum_combine);
Datum
lexsem_sum_combine(PG_FUNCTION_ARGS)
{
	SumState *state = state_argument(fcinfo);

	if (!PG_ARGISNULL(1))
	{
		const SerialState *other = (const SerialState *) PG_GETARG_POINTER(1);
		size_t count = (VARSIZE(other) - offsetof(SerialState, entries)) / sizeof(Entry);

		for (size_t i = 0; i < count; i++)
			add_weight(state, other->entries[i].key, other->entries[i].weight);
		state->rows += other->rows;
	}
	PG_RETURN_POINTER(state);
}

static Datum
finish(FunctionCallInfo fcinfo, bool average)
{
	const SumState *state = state_argument(fcinfo);
	EntryArray entries;

	if (state->rows == 0)
		PG_RETURN_NULL();
	entries = sorted_entries(state, average ? (double) state->rows : 1);
	PG_RETURN_POINTER(lexvec_from_sorted(&entries, NULL));
}

PG_FUNCTION_INFO_V1(lexsem_sum_final);
Datum
lexsem_sum_final(PG_FUNCTION_ARGS)
{
	return finish(fcinfo, false);
}

PG_FUNCTION_INFO_V1(lexsem_avg_final);
Datum
lexsem_avg_final(PG_FUNCTION_ARGS)
{
	return finish(fcinfo, true);
}
