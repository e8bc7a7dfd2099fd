/*
 * classify_functions.c
 *	  The SQL functions train(), classify(), classify_scores() and rules().
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "classify/models.h"
#include "pg/progress.h"
#include "text/fold.h"
#include "util/top_k.h"

typedef struct TrainingRows
{
	Strtab words;
	ARRAY_OF(Samples *) samples; /* by word */
	MemoryContext scratch;
	int64 rows;
} TrainingRows;

static void
add_training_row(void *state, QueryRow *row)
{
	TrainingRows *set = state;
	FoldBuffer buffer;
	uint32 word;

	if (row_is_null(row, 0))
		return;
	word = strtab_add(&set->words, fold_word(row_str(row, 0), &buffer));
	if (word == set->samples.count)
		array_push(&set->samples, samples_create(row_str(row, 0)));
	samples_add_row(set->samples.items[word], row, 1, row_str(row, 2), set->scratch);
	progress_update(++set->rows);
}

/* (model, query, algorithm, seed) */
PG_FUNCTION_INFO_V1(lexsem_train);
Datum
lexsem_train(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {
		{"tt*"},
		"(word, context, label), and then any of position, tags and document",
		OCCURRENCE_COLUMNS};
	const Algorithm *algorithm = find_algorithm(PG_GETARG_STR(2));
	TrainingRows set = {.scratch = AllocSetContextCreate(CurrentMemoryContext, "lexsem training",
														 ALLOCSET_DEFAULT_SIZES)};
	int64 labelled = 0;

	require_argument(fcinfo, 3, "seed");
	model_claim(PG_GETARG_STR(0), KIND_CLASSIFIER, NULL_STR);
	strtab_init(&set.words, 0);
	progress_phase("reading examples", 0);
	query_user(PG_GETARG_STR(1), &shape, add_training_row, &set);

	progress_phase("training words", (int64) set.samples.count);
	for (size_t word = 0; word < set.samples.count; word++)
	{
		Samples *samples = set.samples.items[word];
		MemoryContext caller = MemoryContextSwitchTo(set.scratch);

		spread_document_labels(samples);
		for_each_sample(sample, samples)
			labelled += sample->label != NO_ID;
		if (strtab_count(&samples->labels) > 0)
			classifier_store(PG_GETARG_STR(0), algorithm, samples, PG_GETARG_INT64(3));
		MemoryContextSwitchTo(caller);
		MemoryContextReset(set.scratch);
		progress_update((int64) word + 1);
	}
	progress_end();
	if (labelled == 0)
		ereport(ERROR, (errcode(ERRCODE_NO_DATA_FOUND),
						errmsg("the query returned no row with a word, a context and a label")));
	PG_RETURN_INT64(labelled);
}

/* The word that the second argument names, or NO_ID. */
static uint32
word_argument(FunctionCallInfo fcinfo, const Classifier *classifier)
{
	FoldBuffer buffer;

	return PG_ARGISNULL(1) ? NO_ID
						   : strtab_id(&classifier->words, fold_word(PG_GETARG_STR(1), &buffer));
}

static Datum
label_datum(const Classifier *classifier, uint32 word, uint32 label)
{
	return str_to_datum(
		strtab_string(&classifier->texts, classifier_labels(classifier, word)[label].name));
}

/* Classifies the arguments (model, word, context, position, tags); the likeliest label is first. */
static TopK
rank_labels(FunctionCallInfo fcinfo, const Classifier *classifier, uint32 word)
{
	uint32 nlabels = classifier->entries.items[word].nlabels;
	Occurrence occurrence = {strtab_string(&classifier->words, word), PG_GETARG_STR(2),
							 PG_ARGISNULL(3) ? NO_POSITION : PG_GETARG_INT32(3),
							 PG_ARGISNULL(4) ? (StrArray){0}
											 : array_to_nullable_strs(PG_GETARG_DATUM(4))};
	const float4 *probabilities = classify(classifier, word, &occurrence);
	TopK ranking = top_k_begin(nlabels, NULL, NULL);

	for (uint32 label = 0; label < nlabels; label++)
		top_k_offer(&ranking, probabilities[label], label);
	top_k_sort(&ranking);
	return ranking;
}

PG_FUNCTION_INFO_V1(lexsem_classify);
Datum
lexsem_classify(PG_FUNCTION_ARGS)
{
	const Classifier *classifier = model_argument(fcinfo, &classifier_image);
	uint32 word = word_argument(fcinfo, classifier);

	if (word == NO_ID || PG_ARGISNULL(2))
		PG_RETURN_NULL();
	return label_datum(classifier, word, rank_labels(fcinfo, classifier, word).best.items[0].id);
}

PG_FUNCTION_INFO_V1(lexsem_classify_scores);
Datum
lexsem_classify_scores(PG_FUNCTION_ARGS)
{
	const Classifier *classifier = model_argument(fcinfo, &classifier_image);
	uint32 word = word_argument(fcinfo, classifier);
	TopK ranking = {};

	begin_rows(fcinfo);
	if (word != NO_ID && !PG_ARGISNULL(2))
		ranking = rank_labels(fcinfo, classifier, word);
	for (size_t i = 0; i < ranking.best.count; i++)
		put_row(fcinfo, label_datum(classifier, word, ranking.best.items[i].id),
				Float8GetDatum(ranking.best.items[i].score));
	return (Datum) 0;
}

typedef struct RuleLister
{
	FunctionCallInfo fcinfo;
	const Classifier *classifier;
	uint32 word;
	Rules rules;
	int32 ordinal;
	bool shows_all; /* the caller may read lexsem.model_words */
} RuleLister;

/* A rare feature would give away the words of one training text. */
static bool
is_hidden(const RuleLister *lister, uint32 rule)
{
	const Classifier *classifier = lister->classifier;

	return !lister->shows_all && lister->rules.features[rule] != NO_ID &&
		   !classifier->is_common.items[classifier->entries.items[lister->word].rules + rule];
}

/* Returns one rule as a row.  A hidden rule only leaves a gap in the ordinals. */
static void
put_rule(RuleLister *lister, uint32 rule, Str condition, bool hidden)
{
	float4 margin;
	uint32 label =
		strongest_label(rule_weights(&lister->rules, rule), lister->rules.nlabels, &margin);

	lister->ordinal++;
	if (hidden)
		return;
	put_row(lister->fcinfo, Int32GetDatum(lister->ordinal),
			str_to_datum(condition.len > 0 ? condition : STR("default")),
			label_datum(lister->classifier, lister->word, label), Float8GetDatum(margin));
}

/*
 * Returns a row for each leaf under a node.  A leaf's condition lists only the tests that held on
 * the way to it: a sample for which one of the others holds is caught by an earlier leaf.
 */
static void
put_leaves(RuleLister *lister, uint32 rule, ByteArray *path, bool hidden)
{
	size_t length = path->count;

	check_stack_depth();
	for (; lister->rules.features[rule] != NO_ID; rule = lister->rules.branches[rule])
	{
		Str feature = classifier_feature(lister->classifier, lister->rules.features[rule]);

		bytes_append(path, " and ", length > 0 ? strlen(" and ") : 0);
		bytes_append(path, feature.data, feature.len);
		put_leaves(lister, rule + 1, path, hidden || is_hidden(lister, rule));
		path->count = length;
	}
	if ((uint32) lister->ordinal >= lister->rules.count)
		model_is_damaged();
	put_rule(lister, rule, (Str){path->items, (int) length}, hidden);
}

/* Returns the rules of a decision list in their order, and additive rules strongest first. */
static void
put_features(RuleLister *lister)
{
	const Rules *rules = &lister->rules;
	TopK order = top_k_begin(rules->count, NULL, NULL);

	for (uint32 rule = 0; rule < rules->count; rule++)
	{
		float4 margin = -1;

		CHECK_FOR_INTERRUPTS();
		if (rules->kind == RULES_ADDITIVE && rules->features[rule] != NO_ID)
			strongest_label(rule_weights(rules, rule), rules->nlabels, &margin);
		top_k_offer(&order, margin, rule);
	}
	top_k_sort(&order);
	for (size_t i = 0; i < order.best.count; i++)
	{
		uint32 feature = rules->features[order.best.items[i].id];

		put_rule(lister, order.best.items[i].id,
				 feature == NO_ID ? NULL_STR : classifier_feature(lister->classifier, feature),
				 is_hidden(lister, order.best.items[i].id));
	}
}

/* (model, word) */
PG_FUNCTION_INFO_V1(lexsem_rules);
Datum
lexsem_rules(PG_FUNCTION_ARGS)
{
	RuleLister lister = {fcinfo, model_argument(fcinfo, &classifier_image)};

	begin_rows(fcinfo);
	lister.word = word_argument(fcinfo, lister.classifier);
	if (lister.word == NO_ID)
		return (Datum) 0;
	lister.rules = classifier_rules(lister.classifier, lister.word);
	lister.shows_all = table_is_selectable(TABLE_MODEL_WORDS);
	if (lister.rules.kind == RULES_TREE)
		put_leaves(&lister, 0, &(ByteArray){}, false);
	else
		put_features(&lister);
	return (Datum) 0;
}
