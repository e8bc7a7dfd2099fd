/*
 * lesk_functions.c
 *	  ~>, lesk() and lesk_scores().
 */
#include "postgres.h"

#include <math.h>

#include "utils/array.h"

#include "wsd/lesk.h"

/* The operator has the first two. */
enum
{
	ARG_WORD,
	ARG_CONTEXT,
	ARG_POS,
	ARG_LEXICON,
	ARG_FALLBACK,
	ARG_SIGNATURE,
	ARG_WEIGHTS,
	ARG_RELEVANCE,
	ARG_PRIOR
};

#define MAX_WEIGHT 1e9

static const char *const part_names[NUM_PARTS] = {"definition", "examples", "lemmas", "relations"};
static const char *const relevance_names[] = {"count", "jaccard", "idf", "cosine"};
static const char *const fallback_names[] = {"first", "none"};

typedef struct LeskCall
{
	const Signatures *signatures;
	LeskOptions options;
	bool may_abstain;
	Context context;
	SenseScores scores;
} LeskCall;

static bool
is_given(FunctionCallInfo fcinfo, int n)
{
	return n < PG_NARGS() && !PG_ARGISNULL(n);
}

static double
checked_weight(double weight, const char *name)
{
	if (!(weight >= 0 && weight <= MAX_WEIGHT))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("%s must be between 0 and %g, not %g", name, MAX_WEIGHT, weight)));
	return weight;
}

/* Parts that are named weigh one each, unless weights are given. */
static void
read_signature(FunctionCallInfo fcinfo, LeskOptions *options)
{
	bool named = is_given(fcinfo, ARG_SIGNATURE);
	StrArray names = named ? array_to_strs(PG_GETARG_DATUM(ARG_SIGNATURE)) : (StrArray){0};
	int count = named ? (int) names.count : NUM_PARTS;
	double part_weights[NUM_PARTS] = {0};
	const float8 *given = NULL;

	if (count == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("signature must name at least one part")));
	if (is_given(fcinfo, ARG_WEIGHTS))
	{
		ArrayType *weights = PG_GETARG_ARRAYTYPE_P(ARG_WEIGHTS);

		if (array_contains_nulls(weights) ||
			ArrayGetNItems(ARR_NDIM(weights), ARR_DIMS(weights)) != count)
			ereport(ERROR,
					(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					 errmsg("weights must have one number for each of the signature's %d parts",
							count)));
		given = (const float8 *) ARR_DATA_PTR(weights);
	}
	for (int i = 0; i < count; i++)
	{
		int part = named ? parse_option("signature", names.items[i], part_names) : i;

		if (given)
			part_weights[part] = checked_weight(given[i], "a weight");
		else
			part_weights[part] = named ? 1 : default_part_weights[part];
	}
	lesk_set_weights(options, part_weights);
}

static void
run_lesk(FunctionCallInfo fcinfo, LeskCall *call)
{
	char pos = pos_argument(fcinfo, ARG_POS);
	LeskOptions *options = &call->options;

	call->signatures = call_site_image(call_site(fcinfo), &signatures_image,
									   lexicon_name_argument(fcinfo, ARG_LEXICON));
	require_words(call->signatures->definitions->lexicon);

	read_signature(fcinfo, options);
	options->relevance =
		is_given(fcinfo, ARG_RELEVANCE)
			? parse_option("relevance", PG_GETARG_STR(ARG_RELEVANCE), relevance_names)
			: RELEVANCE_IDF;
	options->prior =
		is_given(fcinfo, ARG_PRIOR) ? checked_weight(PG_GETARG_FLOAT8(ARG_PRIOR), "prior") : 1;
	call->may_abstain = is_given(fcinfo, ARG_FALLBACK) &&
						parse_option("fallback", PG_GETARG_STR(ARG_FALLBACK), fallback_names) == 1;

	call->scores = (SenseScores){0};
	if (is_given(fcinfo, ARG_WORD) && is_given(fcinfo, ARG_CONTEXT))
		call->scores = lesk_score_senses(call->signatures, options, PG_GETARG_STR(ARG_WORD), pos,
										 PG_GETARG_STR(ARG_CONTEXT), &call->context);
}

/* The context decides if it speaks for the best sense, and not just as much for another. */
static bool
context_decides(const SenseScores *scores, const SenseScore *best)
{
	for (size_t i = 0; i < scores->count; i++)
		if (&scores->items[i] != best && scores->items[i].score == best->score)
			return false;
	return best->score > 0;
}

PG_FUNCTION_INFO_V1(lexsem_lesk);
Datum
lexsem_lesk(PG_FUNCTION_ARGS)
{
	const SenseScore *best = NULL;
	LeskCall call;

	run_lesk(fcinfo, &call);
	for (size_t i = 0; i < call.scores.count; i++)
		if (best == NULL || best_sense_first(&call.scores.items[i], best) < 0)
			best = &call.scores.items[i];
	if (best == NULL || (call.may_abstain && !context_decides(&call.scores, best)))
		PG_RETURN_NULL();
	return synset_datum(call.signatures->links->taxonomy, best->synset);
}

PG_FUNCTION_INFO_V1(lexsem_lesk_scores);
Datum
lexsem_lesk_scores(PG_FUNCTION_ARGS)
{
	const SenseScore *senses;
	double total = 0;
	LeskCall call;

	run_lesk(fcinfo, &call);
	begin_rows(fcinfo);
	sort_array(call.scores.items, call.scores.count, sizeof(SenseScore), best_sense_first);
	senses = call.scores.items;
	for (size_t i = 0; i < call.scores.count; i++)
		total += exp(senses[i].logit - senses[0].logit);
	for (size_t i = 0; i < call.scores.count; i++)
	{
		StrArray shared =
			lesk_shared_words(call.signatures, &call.options, &call.context, senses[i].synset);

		put_row(fcinfo, synset_datum(call.signatures->links->taxonomy, senses[i].synset),
				Float8GetDatum(senses[i].score),
				Float8GetDatum(exp(senses[i].logit - senses[0].logit) / total),
				strs_to_array(shared.items, shared.count, TEXTOID));
	}
	return (Datum) 0;
}
