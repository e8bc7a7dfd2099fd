/*
 * bootstrap.c
 *	  bootstrap(): trains a classifier from a few seed words and unlabelled contexts.
 *
 * This is Yarowsky's (1995) self-training.  The contexts that contain a seed word get its label.
 * Then each round does the following.
 *
 * 1.  Split the contexts into folds, and classify each fold with rules learned from the others.
 *
 * 2.  For each label, keep the predictions with the widest margins.  The share that is kept grows
 * with each round, until it is all of them.
 *
 * 3.  Spread the labels within each document (one sense per discourse).
 *
 * The last round drops the predictions below the user's confidence.  The stored classifier is
 * trained on the labels that remain.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "classify/models.h"
#include "math/logistic.h"
#include "pg/progress.h"
#include "reader/reader.h"
#include "util/hash.h"
#include "util/top_k.h"

/*
 * A context keeps its seed's label for the first SEED_ROUNDS, and may then be relabelled.  The
 * share of predictions that is kept reaches one at GROWING_ROUNDS.
 */
#define SEED_ROUNDS 5
#define GROWING_ROUNDS 20
#define ROUNDS 25

#define FOLDS 3

typedef struct BootstrapParameters
{
	/* Scales the log prior.  At one, the commonest label would take over round by round. */
	float4 prior_weight;
} BootstrapParameters;

extern TUNED BootstrapParameters bootstrap_parameters;

/* Halfway between no prior and the full one; not fitted. */
TUNED BootstrapParameters bootstrap_parameters = {.prior_weight = 0.5F};

/* Stands for the label of a context that has seeds of several labels. */
#define CONFLICT (NO_ID - 1)

typedef struct Bootstrap
{
	Samples *samples;
	MemoryContext scratch;
	const Algorithm *algorithm;
	int64 seed;
	double confidence;
	uint32 *seeded; /* by sample: a label, NO_ID, or CONFLICT */
} Bootstrap;

static size_t
fold_of(size_t sample, int round)
{
	return hash_pair(sample, round) % FOLDS;
}

static void
add_context(void *state, QueryRow *row)
{
	Bootstrap *run = state;

	samples_add_row(run->samples, row, 0, NULL_STR, run->scratch);
	progress_update((int64) run->samples->all.count);
}

/*
 * Labels the contexts that have one seed, given as a (label, seed) row.  If the seed has several
 * words, a context must have them all.
 */
static void
apply_seed(void *state, QueryRow *row)
{
	Bootstrap *run = state;
	Samples *samples = run->samples;
	IdArray features = {};
	TextReader reader;
	uint32 label;

	if (row_is_null(row, 1))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("seeds must map each label to a list of words"),
						errhint("An example is {\"phone\": [\"call\"], \"queue\": [\"wait\"]}.")));
	label = strtab_add(&samples->labels, row_str(row, 0));
	samples_check_size(samples);
	text_reader_start_plain(&reader, row_str(row, 1));
	for (const Token *token; (token = read_word(&reader)) != NULL;)
		array_push(&features,
				   strtab_id(&samples->feature_names,
							 str_from_cstring(psprintf(BAG_FEATURE "%.*s", STR_ARGS(token->key)))));
	for (size_t s = 0; s < samples->all.count && features.count > 0; s++)
	{
		const Sample *sample = &samples->all.items[s];
		size_t found = 0;

		CHECK_FOR_INTERRUPTS();
		while (found < features.count && has_feature(sample_features(samples, sample),
													 sample->nfeatures, features.items[found]))
			found++;
		if (found == features.count)
			run->seeded[s] = run->seeded[s] == NO_ID || run->seeded[s] == label ? label : CONFLICT;
	}
}

static void
apply_seeds(Bootstrap *run, Datum seeds)
{
	Samples *samples = run->samples;
	const uint32 *counts;

	run->seeded = new_id_array(samples->all.count);
	query_read(
		"SELECT label, seed FROM (SELECT) one"
		" LEFT JOIN jsonb_each(CASE jsonb_typeof($1) WHEN 'object' THEN $1 END) s (label, list) ON true"
		" LEFT JOIN jsonb_array_elements_text(CASE jsonb_typeof(list) WHEN 'array' THEN list END) seed ON true",
		PARAMETERS({JSONBOID, seeds, false}), apply_seed, run);
	for (size_t s = 0; s < samples->all.count; s++)
		samples->all.items[s].label = run->seeded[s] =
			run->seeded[s] == CONFLICT ? NO_ID : run->seeded[s];

	counts = count_labels(samples);
	for (uint32 label = 0; label < strtab_count(&samples->labels); label++)
		if (counts[label] == 0)
			ereport(ERROR, (errcode(ERRCODE_NO_DATA_FOUND),
							errmsg("no context has a seed of label \"%s\", and of no other",
								   strtab_string(&samples->labels, label).data),
							errhint("Give that label more seeds, or pass more contexts.")));
}

/*
 * Classifies one fold, and offers each context to the ranking of its predicted label.  The rules
 * are learned without the fold, or each context would only confirm the label that it has.
 */
static void
classify_fold(const Bootstrap *run, size_t fold, int round, TopK *ranking)
{
	Samples *samples = run->samples;
	uint32 *labels = new_array(uint32, samples->all.count);
	float4 *probabilities = new_array(float4, strtab_count(&samples->labels));
	Rules rules;

	for (size_t s = 0; s < samples->all.count; s++)
	{
		labels[s] = samples->all.items[s].label;
		if (fold_of(s, round) == fold && (run->seeded[s] == NO_ID || round > SEED_ROUNDS))
			samples->all.items[s].label = NO_ID;
	}
	rules = fit_rules(run->algorithm, samples, run->seed);
	for (uint32 label = 0; label < rules.nlabels; label++)
		rule_weights(&rules, rules.count - 1)[label] *= bootstrap_parameters.prior_weight;
	for (size_t s = 0; s < samples->all.count; s++)
	{
		Sample *sample = &samples->all.items[s];
		uint32 label;
		float4 margin;

		sample->label = labels[s];
		if (fold_of(s, round) != fold)
			continue;
		apply_rules(&rules, sample_features(samples, sample), sample->nfeatures, probabilities);
		label = strongest_label(probabilities, rules.nlabels, &margin);
		if (margin > 0 && (round < ROUNDS || probabilities[label] >= run->confidence))
			top_k_offer(&ranking[label], margin, s);
	}
}

/* Runs one round: replaces the labels with the most confident predictions. */
static void
relabel(const Bootstrap *run, int round)
{
	Samples *samples = run->samples;
	uint32 nlabels = strtab_count(&samples->labels);
	TopK *ranking = new_array(TopK, nlabels);

	for (uint32 label = 0; label < nlabels; label++)
		ranking[label] = top_k_begin(samples->all.count, NULL, NULL);
	for (size_t fold = 0; fold < FOLDS; fold++)
		classify_fold(run, fold, round, ranking);

	for (size_t s = 0; s < samples->all.count; s++)
		samples->all.items[s].label = run->seeded[s];
	for (uint32 label = 0; label < nlabels; label++)
	{
		top_k_sort(&ranking[label]);
		for (size_t i = 0;
			 i * GROWING_ROUNDS < Min(round, GROWING_ROUNDS) * ranking[label].best.count; i++)
		{
			size_t s = ranking[label].best.items[i].id;

			if (run->seeded[s] == NO_ID || round > SEED_ROUNDS)
				samples->all.items[s].label = label;
		}
	}
	spread_document_labels(samples);
}

/* (model, word, seeds, query, confidence, algorithm, seed) */
PG_FUNCTION_INFO_V1(lexsem_bootstrap);
Datum
lexsem_bootstrap(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {
		{"t"}, "a context, and then any of position, tags and document", OCCURRENCE_COLUMNS};
	Bootstrap run = {.algorithm = find_algorithm(PG_GETARG_STR(5)),
					 .seed = PG_GETARG_INT64(6),
					 .confidence = float_argument(fcinfo, 4, "confidence", 0, 1)};
	int64 labelled = 0;

	require_argument(fcinfo, 1, "word");
	require_argument(fcinfo, 2, "seeds");
	require_argument(fcinfo, 6, "seed");
	model_claim(PG_GETARG_STR(0), KIND_CLASSIFIER, NULL_STR);
	run.samples = samples_create(PG_GETARG_STR(1));
	run.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem bootstrap", ALLOCSET_DEFAULT_SIZES);
	progress_phase("reading contexts", 0);
	query_user(PG_GETARG_STR(3), &shape, add_context, &run);
	apply_seeds(&run, PG_GETARG_DATUM(2));
	spread_document_labels(run.samples);

	progress_phase("bootstrapping", ROUNDS);
	for (int round = 1; round <= ROUNDS; round++)
	{
		MemoryContext caller = MemoryContextSwitchTo(run.scratch);

		relabel(&run, round);
		MemoryContextSwitchTo(caller);
		MemoryContextReset(run.scratch);
		progress_update(round);
	}
	classifier_store(PG_GETARG_STR(0), run.algorithm, run.samples, run.seed);
	progress_end();
	for_each_sample(sample, run.samples)
		labelled += sample->label != NO_ID;
	PG_RETURN_INT64(labelled);
}
