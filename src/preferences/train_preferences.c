/*
 * train_preferences.c
 *	  train_preferences(): counts the noun classes of each predicate's arguments.
 *
 * The input is (predicate, argument) pairs, such as verbs and their objects.  The arguments' senses
 * are unknown, so each pair's count is shared evenly among the argument's noun senses and all their
 * ancestors (Resnik, 1997). preferences.c computes the measures from the stored counts.
 */
#include "postgres.h"

#include "utils/array.h"
#include "utils/memutils.h"

#include "classify/models.h"
#include "lexicon/senses.h"
#include "pg/progress.h"
#include "preferences/preferences.h"
#include "taxonomy/walk.h"

typedef struct PairCount
{
	uint32 predicate;
	uint32 argument;
	double count;
} PairCount;

typedef struct ClassCounter
{
	const Lexicon *lexicon;
	MemoryContext scratch;
	Strtab predicates;
	Strtab arguments;
	IdArray class_starts; /* by argument */
	IdArray classes;
	Strtab pair_keys;
	ARRAY_OF(PairCount) pairs;
	int64 counted;
} ClassCounter;

/* Appends the classes of a new argument: its noun senses and their ancestors. */
static void
list_classes(ClassCounter *counter, Str argument)
{
	MemoryContext caller = MemoryContextSwitchTo(counter->scratch);
	Readings readings = find_readings(counter->lexicon, argument, 'n', false);
	Walk all = {};

	for (size_t r = 0; r < readings.count; r++)
	{
		Walk up =
			walk_up(counter->lexicon->taxonomy, readings.items[r].sense->synset, UNLIMITED_STEPS);

		for (size_t i = 0; i < up.visits.count; i++)
			walk_visit(&all, up.visits.items[i].node, 0, NO_ID);
	}
	MemoryContextSwitchTo(caller);
	for (size_t i = 0; i < all.visits.count; i++)
		array_push(&counter->classes, all.visits.items[i].node);
	array_push(&counter->class_starts, counter->classes.count);
	MemoryContextReset(counter->scratch);
}

/* (predicate, argument), and perhaps a count. */
static void
add_pair(void *state, QueryRow *row)
{
	ClassCounter *counter = state;
	int64 count = row_width(row) > 2 ? row_int64(row, 2) : 1;
	FoldBuffer buffer;
	uint32 ids[2];
	uint32 pair;
	Str predicate;

	if (count < 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("a count must not be negative, as %lld is", (long long) count)));
	if (row_is_null(row, 0) || row_is_null(row, 1) || count == 0)
		return;
	ids[1] = strtab_add(&counter->arguments, fold_word(row_str(row, 1), &buffer));
	if (ids[1] + 1 == counter->class_starts.count)
		list_classes(counter, row_str(row, 1));
	predicate = predicate_key(counter->lexicon, row_str(row, 0), &buffer);
	if (predicate.len == 0 ||
		counter->class_starts.items[ids[1] + 1] == counter->class_starts.items[ids[1]])
		return;
	ids[0] = strtab_add(&counter->predicates, predicate);
	pair = strtab_add(&counter->pair_keys, (Str){(const char *) ids, sizeof(ids)});
	if (pair == counter->pairs.count)
		array_push(&counter->pairs, (PairCount){ids[0], ids[1], 0});
	counter->pairs.items[pair].count += (double) count;
	progress_update(++counter->counted);
}

/* Stores one predicate's row.  "counts" is working memory by synset, all zero before and after. */
static void
store_predicate(const ClassCounter *counter, Str model, const PairCount *pairs, size_t npairs,
				double *counts)
{
	const uint32 *starts = counter->class_starts.items;
	IdArray synsets = {};
	Datum *values;
	Str *names;

	for (const PairCount *pair = pairs; pair < pairs + npairs; pair++)
		for_each_member(i, starts, pair->argument)
		{
			CHECK_FOR_INTERRUPTS();
			if (counts[counter->classes.items[i]] == 0)
				array_push(&synsets, counter->classes.items[i]);
			counts[counter->classes.items[i]] +=
				pair->count / (starts[pair->argument + 1] - starts[pair->argument]);
		}
	names = new_array(Str, synsets.count);
	values = new_array(Datum, synsets.count);
	for (size_t i = 0; i < synsets.count; i++)
	{
		names[i] = synset_name(counter->lexicon->taxonomy, synsets.items[i]);
		values[i] = Float8GetDatum(counts[synsets.items[i]]);
		counts[synsets.items[i]] = 0;
	}
	query_write(
		"INSERT INTO lexsem.preferences (model, predicate, synsets, counts) VALUES ($1, $2, $3, $4)",
		PARAMETERS(
			text_parameter(model),
			text_parameter(strtab_string(&counter->predicates, pairs->predicate)),
			{TEXTARRAYOID, strs_to_array(names, synsets.count, TEXTOID), false},
			{FLOAT8ARRAYOID,
			 PointerGetDatum(construct_array(values, (int) synsets.count, FLOAT8OID, sizeof(float8),
											 FLOAT8PASSBYVAL, TYPALIGN_DOUBLE)),
			 false}),
		NULL, NULL);
}

/* (model, query, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_train_preferences);
Datum
lexsem_train_preferences(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {{"tt", "ttn"},
									 "(predicate, argument) or (predicate, argument, count)"};
	ClassCounter counter = {
		lexicon_argument(fcinfo, 2),
		AllocSetContextCreate(CurrentMemoryContext, "lexsem preferences", ALLOCSET_DEFAULT_SIZES)};
	double *counts = new_zeroed_array(double, synset_count(counter.lexicon->taxonomy));
	Str model = PG_GETARG_STR(0);
	const uint32 *starts;

	model_claim(model, KIND_PREFERENCES, lexicon_own_name(counter.lexicon));
	strtab_init(&counter.predicates, 0);
	strtab_init(&counter.arguments, 0);
	strtab_init(&counter.pair_keys, 0);
	array_push(&counter.class_starts, 0);
	progress_phase("reading pairs", 0);
	query_user(PG_GETARG_STR(1), &shape, add_pair, &counter);
	if (counter.counted == 0)
		ereport(ERROR, (errcode(ERRCODE_NO_DATA_FOUND),
						errmsg("the query returned no argument that the lexicon has as a noun")));

	query_write("DELETE FROM lexsem.preferences WHERE model = $1",
				PARAMETERS(text_parameter(model)), NULL, NULL);
	starts = array_group(counter.pairs.items, counter.pairs.count, sizeof(PairCount),
						 strtab_count(&counter.predicates));
	progress_phase("storing", strtab_count(&counter.predicates));
	for (uint32 predicate = 0; predicate < strtab_count(&counter.predicates); predicate++)
	{
		MemoryContext caller = MemoryContextSwitchTo(counter.scratch);

		store_predicate(&counter, model, counter.pairs.items + starts[predicate],
						starts[predicate + 1] - starts[predicate], counts);
		MemoryContextSwitchTo(caller);
		MemoryContextReset(counter.scratch);
		progress_update(predicate + 1);
	}
	progress_end();
	PG_RETURN_INT64(counter.counted);
}
