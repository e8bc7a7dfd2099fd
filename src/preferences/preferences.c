/*
 * preferences.c
 *	  Builds the image of a model of selectional preferences, and has the functions that read it.
 *
 * The input is a count for each predicate p and noun class (synset) c, from train_preferences.c.
 * Following Resnik (1997):
 *
 *		term(p, c) = P(c | p) * log(P(c | p) / P(c))
 *		strength(p) = the sum of term(p, c) over all classes
 *		association(p, c) = term(p, c) / strength(p)
 */
#include "postgres.h"

#include <math.h>

#include "classify/models.h"
#include "lexicon/senses.h"
#include "preferences/preferences.h"
#include "taxonomy/walk.h"

/* A strength up to this is rounding error, and counts as zero. */
#define MIN_STRENGTH 1e-12

typedef struct ClassCount
{
	uint32 synset;
	double count;
} ClassCount;

static int
in_synset_order(const void *a, const void *b)
{
	return COMPARE(((const ClassCount *) a)->synset, ((const ClassCount *) b)->synset);
}

/* Reads (predicate, synsets, counts).  The counts stay in "associations" until they are weighed. */
static void
read_predicate(void *state, QueryRow *row)
{
	Preferences *preferences = state;
	StrArray names = array_to_strs(row_datum(row, 1));
	size_t count;
	const double *counts = array_values(row_datum(row, 2), "counts", &count);
	ClassCount *classes = new_array(ClassCount, count);

	if (count != names.count ||
		strtab_add(&preferences->predicates, row_str(row, 0)) + 1 != preferences->starts.count)
		model_is_damaged();
	for (size_t i = 0; i < count; i++)
	{
		if (!(counts[i] > 0) || isinf(counts[i]))
			model_is_damaged();
		classes[i] =
			(ClassCount){strtab_id(&preferences->taxonomy->names, names.items[i]), counts[i]};
	}
	sort_array(classes, count, sizeof(ClassCount), in_synset_order);
	for (size_t i = 0; i < count && classes[i].synset != NO_ID; i++)
	{
		array_push(&preferences->synsets, classes[i].synset);
		array_push(&preferences->associations, classes[i].count);
	}
	array_push(&preferences->starts, preferences->synsets.count);
	pfree(classes);
}

/* Replaces a predicate's counts with its associations, and records its strength. */
static void
weigh_predicate(Preferences *preferences, uint32 predicate, const double *class_totals,
				double total)
{
	double *values = preferences->associations.items;
	double own_total = 0;
	double strength = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_member(i, preferences->starts.items, predicate)
		own_total += values[i];
	for_each_member(i, preferences->starts.items, predicate)
	{
		double share = values[i] / own_total;

		values[i] = share * log(share * total / class_totals[preferences->synsets.items[i]]);
		strength += values[i];
	}
	for_each_member(i, preferences->starts.items, predicate)
		values[i] = strength > MIN_STRENGTH ? values[i] / strength : 0;
	array_push(&preferences->strengths, strength > MIN_STRENGTH ? strength : 0);
}

static void
build_preferences(void *view, const ImageScope *scope)
{
	Str model = scope->name;
	Preferences *preferences = view;
	Str lexicon = model_require(model, KIND_PREFERENCES);
	double *class_totals = new_zeroed_array(double, synset_count(preferences->taxonomy));
	double total = 0;

	bytes_append(&preferences->lexicon, lexicon.data, lexicon.len);
	strtab_init(&preferences->predicates, 0);
	array_push(&preferences->starts, 0);
	query_read_private(
		TABLE_PREFERENCES,
		"SELECT predicate, synsets::text[], counts::float8[] FROM lexsem.preferences WHERE model = $1 ORDER BY 1",
		PARAMETERS(text_parameter(model)), read_predicate, preferences);
	for (size_t i = 0; i < preferences->synsets.count; i++)
	{
		class_totals[preferences->synsets.items[i]] += preferences->associations.items[i];
		total += preferences->associations.items[i];
	}
	for (uint32 predicate = 0; predicate < strtab_count(&preferences->predicates); predicate++)
		weigh_predicate(preferences, predicate, class_totals, total);
}

static void
layout_preferences(Layout *layout, void *view)
{
	Preferences *preferences = view;

	layout_growable(layout, preferences->lexicon);
	strtab_layout(layout, &preferences->predicates);
	layout_growable(layout, preferences->strengths);
	layout_growable(layout, preferences->starts);
	layout_growable(layout, preferences->synsets);
	layout_growable(layout, preferences->associations);
}

const ImageKind preferences_image = {
	.name = "preferences",
	.view_size = sizeof(Preferences),
	.sources = TABLE_BIT(TABLE_MODELS) | TABLE_BIT(TABLE_PREFERENCES),
	.extent = EXTENT_TAXONOMY,
	.is_named = true,
	.parents = {&taxonomy_image},
	.build = build_preferences,
	.layout = layout_preferences,
};

typedef struct PreferenceArguments
{
	const Preferences *preferences;
	const Lexicon *lexicon;
	uint32 predicate; /* or NO_ID */
} PreferenceArguments;

/* Reads the first two arguments, which are a model and a predicate. */
static PreferenceArguments
read_arguments(FunctionCallInfo fcinfo)
{
	const Preferences *preferences = model_argument(fcinfo, &preferences_image);
	CallSite *site = fcinfo->flinfo->fn_extra;
	Str lexicon = {preferences->lexicon.items, (int) preferences->lexicon.count};
	PreferenceArguments arguments = {preferences, call_site_image(site, &lexicon_image, lexicon),
									 NO_ID};
	FoldBuffer buffer;

	/* The model's lexicon is the one in use, and so says which isolated synsets there are. */
	if (arguments.lexicon->taxonomy != preferences->taxonomy)
		arguments.preferences =
			call_site_named_image(site, &preferences_image, PG_GETARG_STR(0), lexicon);
	if (!PG_ARGISNULL(1))
		arguments.predicate =
			strtab_id(&arguments.preferences->predicates,
					  predicate_key(arguments.lexicon, PG_GETARG_STR(1), &buffer));
	return arguments;
}

/* Returns the verb of which the predicate is a form, or else the folded predicate itself. */
Str
predicate_key(const Lexicon *lexicon, Str predicate, FoldBuffer *buffer)
{
	Str key = fold_word(predicate, buffer);
	uint32 verb = likeliest_lemma(lexicon, key, 'v');

	return verb == NO_ID ? key : folded_word(lexicon, verb);
}

/* Returns NaN if none of the predicate's arguments was in the class. */
static double
association(const PreferenceArguments *arguments, uint32 synset)
{
	const Preferences *preferences = arguments->preferences;
	uint32 first = preferences->starts.items[arguments->predicate];
	uint32 count = preferences->starts.items[arguments->predicate + 1] - first;
	size_t at = ids_lower_bound(preferences->synsets.items + first, count, synset);

	return at < count && preferences->synsets.items[first + at] == synset
			   ? preferences->associations.items[first + at]
			   : NAN;
}

PG_FUNCTION_INFO_V1(lexsem_selectional_strength);
Datum
lexsem_selectional_strength(PG_FUNCTION_ARGS)
{
	PreferenceArguments arguments = read_arguments(fcinfo);

	if (arguments.predicate == NO_ID)
		PG_RETURN_NULL();
	PG_RETURN_FLOAT8(arguments.preferences->strengths.items[arguments.predicate]);
}

PG_FUNCTION_INFO_V1(lexsem_selectional_association);
Datum
lexsem_selectional_association(PG_FUNCTION_ARGS)
{
	PreferenceArguments arguments = read_arguments(fcinfo);
	uint32 synset = synset_argument(fcinfo, 2, arguments.preferences->taxonomy);
	double value;

	if (arguments.predicate == NO_ID || synset == NO_ID)
		PG_RETURN_NULL();
	value = association(&arguments, synset);
	PG_RETURN_FLOAT8(isnan(value) ? 0 : value);
}

/* The noun sense with the most strongly associated class; of equal ones, the most frequent. */
PG_FUNCTION_INFO_V1(lexsem_prefer);
Datum
lexsem_prefer(PG_FUNCTION_ARGS)
{
	PreferenceArguments arguments = read_arguments(fcinfo);
	const Taxonomy *taxonomy = arguments.lexicon->taxonomy;
	const Reading *best = NULL;
	double most = 0;
	Readings readings;

	if (arguments.predicate == NO_ID || PG_ARGISNULL(2))
		PG_RETURN_NULL();
	readings = find_readings(arguments.lexicon, PG_GETARG_STR(2), 'n', false);
	for (const Reading *reading = readings.items; reading < readings.items + readings.count;
		 reading++)
	{
		Walk classes = walk_up(taxonomy, reading->sense->synset, UNLIMITED_STEPS);
		double score = 0;

		for (size_t i = 0; i < classes.visits.count; i++)
			score = fmax(score, association(&arguments, classes.visits.items[i].node));
		walk_free(&classes);
		if (best == NULL || score > most || (score == most && reading->log_prior > best->log_prior))
		{
			best = reading;
			most = score;
		}
	}
	if (best == NULL)
		PG_RETURN_NULL();
	return synset_datum(taxonomy, best->sense->synset);
}
