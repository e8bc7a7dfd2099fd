/*
 * bootstrap.c
 *	  bootstrap(): Yarowsky's (1995) training from a few seed words.
 *
 * The contexts that have a seed get its label.  A classifier learns from those, labels the others
 * that it is surest of, and learns again; each round it may label a few more.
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
 * Seeds are trusted in the first rounds; then they may be outvoted.  The last rounds add no
 * more.
 */
#define SEED_ROUNDS 5
#define GROWING_ROUNDS 20
#define ROUNDS 25

#define FOLDS 3

/* With its full prior, the commonest label would swallow the others round by round. */
#define PRIOR_WEIGHT 0.5F

/* A context has seeds of several labels. */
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

/* (label, seed).  A seed of several words needs them all. */
static void
plant_seed(void *state, QueryRow *row)
{
	Bootstrap *run = state;
	Samples *samples = run->samples;
	IdArray features = {0};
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
plant_seeds(Bootstrap *run, Datum seeds)
{
	Samples *samples = run->samples;
	const uint32 *counts;

	run->seeded = new_id_array(samples->all.count);
	query_read(
		"SELECT label, seed FROM (SELECT) one"
		" LEFT JOIN jsonb_each(CASE jsonb_typeof($1) WHEN 'object' THEN $1 END) s (label, list) ON true"
		" LEFT JOIN jsonb_array_elements_text(CASE jsonb_typeof(list) WHEN 'array' THEN list END) seed ON true",
		PARAMETERS({JSONBOID, seeds, false}), plant_seed, run);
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

/* Each context is judged by rules learned without it, or it would only confirm its own label. */
static void
judge_fold(const Bootstrap *run, size_t fold, int round, TopK *surest)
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
		rule_weights(&rules, rules.count - 1)[label] *= PRIOR_WEIGHT;
	for (size_t s = 0; s < samples->all.count; s++)
	{
		Sample *sample = &samples->all.items[s];
		uint32 label;
		float4 lead;

		sample->label = labels[s];
		if (fold_of(s, round) != fold)
			continue;
		apply_rules(&rules, sample_features(samples, sample), sample->nfeatures, probabilities);
		label = strongest_label(probabilities, rules.nlabels, &lead);
		if (lead > 0 && (round < ROUNDS || probabilities[label] >= run->confidence))
			top_k_offer(&surest[label], lead, s);
	}
}

/* Each label goes to the surest of the contexts that it suits, and each round to more of them. */
static void
relabel(const Bootstrap *run, int round)
{
	Samples *samples = run->samples;
	uint32 nlabels = strtab_count(&samples->labels);
	TopK *surest = new_array(TopK, nlabels);

	for (uint32 label = 0; label < nlabels; label++)
		surest[label] = top_k_begin(samples->all.count, NULL, NULL);
	for (size_t fold = 0; fold < FOLDS; fold++)
		judge_fold(run, fold, round, surest);

	for (size_t s = 0; s < samples->all.count; s++)
		samples->all.items[s].label = run->seeded[s];
	for (uint32 label = 0; label < nlabels; label++)
	{
		top_k_sort(&surest[label]);
		for (size_t i = 0;
			 i * GROWING_ROUNDS < Min(round, GROWING_ROUNDS) * surest[label].best.count; i++)
		{
			size_t s = surest[label].best.items[i].id;

			if (run->seeded[s] == NO_ID || round > SEED_ROUNDS)
				samples->all.items[s].label = label;
		}
	}
	follow_discourse(samples);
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
	plant_seeds(&run, PG_GETARG_DATUM(2));
	follow_discourse(run.samples);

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
