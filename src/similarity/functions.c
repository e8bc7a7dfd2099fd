/*
 * functions.c
 *	  The SQL functions for the similarity of synsets and of words.
 */
#include "postgres.h"

#include <math.h>

#include "lexicon/morphology.h"
#include "similarity/information.h"
#include "similarity/measures.h"

static Str
ic_argument(FunctionCallInfo fcinfo, int n)
{
	return PG_ARGISNULL(n) ? STR(DEFAULT_IC) : PG_GETARG_STR(n);
}

static pg_noinline void
prepare_scorer(FunctionCallInfo fcinfo, CallSite *site, Scorer *scorer, int ic, int lexicon)
{
	Str name = argument_is_given(fcinfo, lexicon) ? PG_GETARG_STR(lexicon) : NULL_STR;
	const ImageKind *kind;

	scorer->measure = find_measure(PG_GETARG_STR(2));
	scorer->taxonomy =
		name.data ? call_site_image(site, &taxonomy_image, name) : site_taxonomy(site);
	scorer->context = site->cache_context;
	kind = scorer->measure->image;

	/* A misspelt name of counts is an error whatever the measure. */
	if (!PG_ARGISNULL(ic))
		call_site_named_image(site, &information_image, PG_GETARG_STR(ic), name);
	scorer->image_is_by_pair = kind && kind->extent == EXTENT_LEXICON && lexicon >= PG_NARGS();
	scorer->image =
		kind == NULL || scorer->image_is_by_pair
			? NULL
			: call_site_named_image(site, kind, kind->is_named ? ic_argument(fcinfo, ic) : NULL_STR,
									name);
	scorer->is_fixed = argument_is_constant(fcinfo->flinfo, 2) &&
					   argument_is_constant(fcinfo->flinfo, ic) &&
					   (lexicon >= PG_NARGS() || argument_is_constant(fcinfo->flinfo, lexicon));
}

/* The measure is the third argument; the other two are at the given positions. */
static inline Scorer *
scorer_arguments(FunctionCallInfo fcinfo, int ic, int lexicon)
{
	CallSite *site = call_site(fcinfo);
	Scorer *scorer = site->cache ? site->cache : call_site_cache(site, sizeof(Scorer));

	if (!scorer->is_fixed)
		prepare_scorer(fcinfo, site, scorer, ic, lexicon);
	return scorer;
}

/* Looks up the first two arguments in their own lexicon, and gives the scorer that one's images. */
static pg_noinline bool
go_to_home(FunctionCallInfo fcinfo, Scorer *scorer, SynsetRef *a, SynsetRef *b)
{
	CallSite *site = fcinfo->flinfo->fn_extra;
	HomePair pair = pair_at_home(site, &scorer->homes, PG_GETARG_STR(0), PG_GETARG_STR(1));

	if (pair.lexicon.data == NULL)
		return false;
	scorer->taxonomy = pair.taxonomy;
	scorer->image = call_site_image(site, scorer->measure->image, pair.lexicon);
	*a = pair.a;
	*b = pair.b;
	return true;
}

/* (a, b, measure, ic) */
PG_FUNCTION_INFO_V1(lexsem_synset_similarity);
Datum
lexsem_synset_similarity(PG_FUNCTION_ARGS)
{
	Scorer *scorer = scorer_arguments(fcinfo, 3, PG_NARGS());
	double score;
	SynsetRef a;
	SynsetRef b;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) ||
		!(scorer->image_is_by_pair ? go_to_home(fcinfo, scorer, &a, &b)
								   : synset_pair_arguments(fcinfo, scorer->taxonomy, &a, &b)))
		PG_RETURN_NULL();
	score = scorer->measure->score(scorer, a, b);
	fcinfo->isnull = isnan(score);
	PG_RETURN_FLOAT8(score);
}

/* (word1, word2, measure, pos, lexicon, ic) */
PG_FUNCTION_INFO_V1(lexsem_semantic_similarity);
Datum
lexsem_semantic_similarity(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 4);
	Scorer *scorer = scorer_arguments(fcinfo, 5, 4);
	char pos = pos_argument(fcinfo, 3);
	const Measure *measure = scorer->measure;
	Readings a;
	Readings b;
	double best;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	a = find_readings(lexicon, PG_GETARG_STR(0), pos, false);
	b = find_readings(lexicon, PG_GETARG_STR(1), pos, false);
	if (a.count == 0 || b.count == 0)
		PG_RETURN_NULL();
	best = measure->score_words ? measure->score_words(scorer, &a, &b)
								: closest_senses(scorer, &a, &b);
	fcinfo->isnull = isnan(best);
	PG_RETURN_FLOAT8(best);
}

static double
negated_distance(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	uint32 steps = hypernym_distance(scorer->taxonomy, a, b);

	return steps == NO_ID ? NAN : -(double) steps;
}

/* word <^> word */
PG_FUNCTION_INFO_V1(lexsem_word_distance);
Datum
lexsem_word_distance(PG_FUNCTION_ARGS)
{
	static const Measure nearness = {.score = negated_distance, .is_taxonomic = true};
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	Readings a = find_readings(lexicon, PG_GETARG_STR(0), ANY_POS, false);
	Readings b = find_readings(lexicon, PG_GETARG_STR(1), ANY_POS, false);
	double best = closest_senses(&(Scorer){&nearness, lexicon->taxonomy}, &a, &b);

	if (isnan(best))
		PG_RETURN_NULL();
	PG_RETURN_INT32((int32) -best);
}

/* (synset, ic) */
PG_FUNCTION_INFO_V1(lexsem_information_content);
Datum
lexsem_information_content(PG_FUNCTION_ARGS)
{
	const Information *information =
		call_site_image(call_site(fcinfo), &information_image, ic_argument(fcinfo, 1));
	uint32 synset = synset_argument(fcinfo, 0, information->taxonomy);

	if (synset == NO_ID || isinf(information->content[synset]))
		PG_RETURN_NULL();
	PG_RETURN_FLOAT8(information->content[synset]);
}
