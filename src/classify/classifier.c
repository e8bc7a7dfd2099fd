/*
 * classifier.c
 *	  Stores a word's rules in lexsem.model_words, and builds a classifier's image from those rows.
 */
#include "postgres.h"

#include <math.h>

#include "utils/array.h"

#include "classify/models.h"

/* How many characteristic words are stored for each label. */
#define CHARACTERISTIC_WORDS 200

/* A feature found in fewer training texts than this is hidden from ordinary readers. */
#define MIN_COMMON_TEXTS 5

/* Stored weights are limited to this, so that no sum of them can overflow. */
#define MAX_WEIGHT 1e6

static Datum
branches_to_array(const Rules *rules)
{
	uint32 count = rules->branches ? rules->count : 0;
	Datum *elements = new_array(Datum, count);

	for (uint32 i = 0; i < count; i++)
		elements[i] = Int32GetDatum(rules->branches[i] + 1);
	return PointerGetDatum(
		construct_array(elements, (int) count, INT4OID, sizeof(int32), true, TYPALIGN_INT));
}

/* For each rule, whether enough texts have its feature for any reader to see it. */
static Datum
common_to_array(const Rules *rules, const Samples *samples)
{
	const uint32 *texts = count_texts(samples);
	Datum *elements = new_array(Datum, rules->count);

	for (uint32 i = 0; i < rules->count; i++)
		elements[i] = BoolGetDatum(rules->features[i] == NO_ID ||
								   texts[rules->features[i]] >= MIN_COMMON_TEXTS);
	return PointerGetDatum(
		construct_array(elements, (int) rules->count, BOOLOID, sizeof(bool), true, TYPALIGN_CHAR));
}

static Str
join_words(StrArray words)
{
	ByteArray text = {};

	array_reserve(&text, 1);
	for (size_t i = 0; i < words.count; i++)
	{
		bytes_append(&text, " ", i > 0);
		bytes_append(&text, words.items[i].data, words.items[i].len);
	}
	return (Str){text.items, (int) text.count};
}

/* Fits the samples, and replaces what the model knew about their word. */
void
classifier_store(Str model, const Algorithm *algorithm, const Samples *samples, int64 seed)
{
	Rules rules = fit_rules(algorithm, samples, seed);
	uint32 *counts = count_features(samples);
	Str *labels = new_array(Str, rules.nlabels);
	Str *telling = new_array(Str, rules.nlabels);
	Str *features = new_array(Str, rules.count);

	for (uint32 label = 0; label < rules.nlabels; label++)
	{
		labels[label] = strtab_string(&samples->labels, label);
		telling[label] =
			join_words(characteristic_words(samples, counts, label, CHARACTERISTIC_WORDS));
	}
	for (uint32 rule = 0; rule < rules.count; rule++)
		features[rule] = rules.features[rule] == NO_ID
							 ? STR("")
							 : strtab_string(&samples->feature_names, rules.features[rule]);
	query_write(
		"INSERT INTO lexsem.model_words"
		" (model, word, algorithm, seed, labels, telling_words, features, weights, branches, common)"
		" VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (model, word) DO UPDATE SET"
		" (algorithm, seed, labels, telling_words, features, weights, branches, common)"
		" = ($3, $4, $5, $6, $7, $8, $9, $10)",
		PARAMETERS(
			text_parameter(model), text_parameter(samples->word),
			text_parameter(str_from_cstring(algorithm->name)), INT8_PARAMETER(seed),
			{TEXTARRAYOID, strs_to_array(labels, rules.nlabels, TEXTOID)},
			{TEXTARRAYOID, strs_to_array(telling, rules.nlabels, TEXTOID)},
			{TEXTARRAYOID, strs_to_array(features, rules.count, TEXTOID)},
			{FLOAT4ARRAYOID, floats_to_array(rules.weights, (int) (rules.count * rules.nlabels))},
			{INT4ARRAYOID, branches_to_array(&rules)},
			{BOOLARRAYOID, common_to_array(&rules, samples)}),
		NULL, NULL);
}

/*
 * Reads one word's rules.  Users can edit the rows, so a tree is checked for branches that lead
 * backwards or past the end.
 */
static void
read_rules(Classifier *classifier, uint32 word, StrArray features, Datum branch_array)
{
	bool is_tree = classifier->entries.items[word].kind == RULES_TREE;
	size_t nbranches;
	const int32 *branches = array_values(branch_array, "branches", &nbranches);
	ByteArray name = {};

	if (nbranches != (is_tree ? features.count : 0) || features.items[features.count - 1].len > 0)
		model_is_damaged();
	bytes_append(&name, &word, sizeof(word));
	for (size_t rule = 0; rule < features.count; rule++)
	{
		uint32 branch = is_tree ? (uint32) branches[rule] - 1 : 0;
		uint32 feature = NO_ID;

		CHECK_FOR_INTERRUPTS();
		if (features.items[rule].len > 0)
		{
			if (is_tree && (branch <= rule || branch >= features.count))
				model_is_damaged();
			name.count = sizeof(word);
			bytes_append(&name, features.items[rule].data, features.items[rule].len);
			feature = strtab_add(&classifier->features, (Str){name.items, (int) name.count});
			if (feature == classifier->by_feature.count)
				array_push(&classifier->by_feature, rule);
		}
		array_push(&classifier->rule_features, feature);
		array_push(&classifier->branches, branch);
	}
}

/*
 * Reads which features are common.  Release 0.1.0 left this NULL, and then none counts as common.
 */
static void
read_common(Classifier *classifier, size_t nrules, Datum array)
{
	size_t count = nrules;
	const bool *common = array == (Datum) 0 ? NULL : array_values(array, "common", &count);

	if (count != nrules)
		model_is_damaged();
	for (size_t rule = 0; rule < nrules; rule++)
		array_push(&classifier->is_common, common != NULL && common[rule]);
}

/* (word, algorithm, labels, telling_words, features, weights, branches, common) */
static void
read_word(void *state, QueryRow *row)
{
	Classifier *classifier = state;
	uint32 word = strtab_add(&classifier->words, row_str(row, 0));
	StrArray labels = array_to_strs(row_datum(row, 2));
	StrArray telling = array_to_strs(row_datum(row, 3));
	StrArray features = array_to_strs(row_datum(row, 4));
	size_t nweights;
	const float4 *weights = array_values(row_datum(row, 5), "weights", &nweights);

	if (word != classifier->entries.count || nweights == 0 ||
		nweights != labels.count * features.count || telling.count != labels.count)
		model_is_damaged();
	array_push(&classifier->entries,
			   (ModelWord){find_algorithm(row_str(row, 1))->kind, labels.count, features.count,
						   classifier->labels.count, classifier->rule_features.count,
						   classifier->weights.count});
	for (size_t i = 0; i < labels.count; i++)
		array_push(&classifier->labels,
				   (ModelLabel){strtab_add(&classifier->texts, labels.items[i]),
								strtab_add(&classifier->texts, telling.items[i])});
	for (size_t i = 0; i < nweights; i++)
	{
		if (!(fabsf(weights[i]) <= MAX_WEIGHT))
			model_is_damaged();
		array_push(&classifier->weights, weights[i]);
	}
	read_rules(classifier, word, features, row_datum(row, 6));
	read_common(classifier, features.count, row_datum(row, 7));
}

static void
build_classifier(void *view, const ImageScope *scope)
{
	Str model = scope->name;
	Classifier *classifier = view;

	model_require(model, KIND_CLASSIFIER);
	strtab_init(&classifier->words, 0);
	strtab_init(&classifier->features, 0);
	strtab_init(&classifier->texts, 0);
	query_read_private(
		TABLE_MODEL_WORDS,
		"SELECT word, algorithm, labels::text[], telling_words::text[], features::text[],"
		" weights::real[], branches::integer[], common::boolean[]"
		" FROM lexsem.model_words WHERE model = $1",
		PARAMETERS(text_parameter(model)), read_word, classifier);
}

static void
layout_classifier(Layout *layout, void *view)
{
	Classifier *classifier = view;

	strtab_layout(layout, &classifier->words);
	strtab_layout(layout, &classifier->features);
	strtab_layout(layout, &classifier->texts);
	layout_growable(layout, classifier->entries);
	layout_growable(layout, classifier->labels);
	layout_growable(layout, classifier->rule_features);
	layout_growable(layout, classifier->branches);
	layout_growable(layout, classifier->weights);
	layout_growable(layout, classifier->by_feature);
	layout_growable(layout, classifier->is_common);
}

const ImageKind classifier_image = {
	.name = "classifier",
	.view_size = sizeof(Classifier),
	.sources = TABLE_BIT(TABLE_MODELS) | TABLE_BIT(TABLE_MODEL_WORDS),
	.is_named = true,
	.build = build_classifier,
	.layout = layout_classifier,
};

Rules
classifier_rules(const Classifier *classifier, uint32 word)
{
	const ModelWord *entry = &classifier->entries.items[word];

	return (Rules){entry->kind,
				   entry->nlabels,
				   entry->nrules,
				   classifier->rule_features.items + entry->rules,
				   classifier->weights.items + entry->weights,
				   classifier->branches.items + entry->rules,
				   classifier->by_feature.items};
}

Str
classifier_feature(const Classifier *classifier, uint32 feature)
{
	Str name = strtab_string(&classifier->features, feature);

	return str_slice(name, sizeof(uint32), name.len);
}

/* Returns the probability of each of the word's labels for this occurrence. */
float4 *
classify(const Classifier *classifier, uint32 word, const Occurrence *occurrence)
{
	Rules rules = classifier_rules(classifier, word);
	FeatureNames names = {unconstify(Strtab *, &classifier->features),
						  {(const char *) &word, sizeof(word)}};
	IdArray features = occurrence_features(occurrence, &names);
	float4 *probabilities = new_array(float4, rules.nlabels);

	apply_rules(&rules, features.items, features.count, probabilities);
	return probabilities;
}
