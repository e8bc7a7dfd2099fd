/*
 * lesk_functions.c
 *	  ~>, lesk() and lesk_scores().
 */
#include "postgres.h"

#include <math.h>

#include "gloss/extension.h"
#include "gloss/lesk.h"
#include "wsd/model_senses.h"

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
	ARG_PRIOR,
	ARG_GLOSS_CONTEXT,
	ARG_DOMAIN,
	ARG_MODEL
};

typedef enum Fallback
{
	FALLBACK_FIRST,
	FALLBACK_DOMAIN,
	FALLBACK_NONE
} Fallback;

#define MAX_WEIGHT 1e9

/* The weight of a word that gloss_context brings in.  The manual states it, so it is not tuned. */
#define GLOSS_CONTEXT_WEIGHT 0.5F

static const char *const part_names[NUM_PARTS] = {"definition",  "examples", "lemmas", "relations",
												  "gloss_words", "domain",   "corpus"};
static const char *const relevance_names[] = {"count", "jaccard", "idf", "cosine", "pairs"};
static const char *const fallback_names[] = {"first", "domain", "none"};

typedef struct LeskOptions
{
	LeskScheme scheme;
	uint32 parts; /* a bit for each that has a weight */
	Fallback fallback;
	double prior;
	bool gloss_context;
	uint32 domain;           /* or NO_ID */
	const Classifier *model; /* or NULL */
	bool is_fixed;           /* its arguments are constants, so it holds for every row */
} LeskOptions;

/* What a call site keeps from row to row. */
typedef struct LeskCache
{
	LeskOptions options;
	TextReader reader;
	LeskContext context;
	Tally bag_sum;
} LeskCache;

typedef struct SenseScore
{
	const Reading *reading;
	Signature signature;
	bool in_domain;
	double score; /* the relevance alone */
	double logit; /* with the prior and the domain */
} SenseScore;

typedef ARRAY_OF(SenseScore) SenseScores;

/* Parts that are named weigh one each, unless weights are given. */
static void
read_signature(FunctionCallInfo fcinfo, LeskOptions *options)
{
	bool named = argument_is_given(fcinfo, ARG_SIGNATURE);
	StrArray names = named ? array_to_nullable_strs(PG_GETARG_DATUM(ARG_SIGNATURE)) : (StrArray){};
	size_t count = named ? names.count : NUM_STORED_PARTS;
	double weights[NUM_PARTS] = {[PART_CORPUS] = !named && options->model};
	const float8 *given = NULL;
	size_t ngiven = count;

	if (count == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("signature must name at least one part")));
	if (argument_is_given(fcinfo, ARG_WEIGHTS))
		given = array_values(PG_GETARG_DATUM(ARG_WEIGHTS), "weights", &ngiven);
	if (ngiven != count)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("weights must have one number for each of the signature's %zu parts",
							   count)));
	for (size_t i = 0; i < count; i++)
	{
		size_t part = named ? (size_t) parse_option("signature", names.items[i], part_names) : i;

		if (given)
			weights[part] = float_in_range(given[i], "a weight", 0, MAX_WEIGHT);
		else
			weights[part] = named ? 1 : default_part_weights[part];
	}
	if (weights[PART_CORPUS] > 0 && options->model == NULL)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("signature \"corpus\" needs a model"),
						errhint("Pass one whose labels are synsets; lexsem.train() makes it.")));
	for (int part = 0; part < NUM_PARTS; part++)
		options->parts |= (uint32) (weights[part] > 0) << part;
	lesk_scheme_init(&options->scheme, options->scheme.signatures, options->scheme.relevance,
					 weights);
}

static pg_noinline void
read_options(FunctionCallInfo fcinfo, CallSite *site, LeskOptions *options)
{
	Str lexicon = lexicon_name_argument(fcinfo, ARG_LEXICON);
	const Signatures *signatures = call_site_image(site, &signatures_image, lexicon);
	bool is_fixed = true;

	require_words(signatures->definitions->lexicon);
	*options = (LeskOptions){{signatures, RELEVANCE_IDF}, .prior = 1, .domain = NO_ID};
	if (PG_NARGS() > ARG_GLOSS_CONTEXT)
	{
		require_argument(fcinfo, ARG_FALLBACK, "fallback");
		require_argument(fcinfo, ARG_RELEVANCE, "relevance");
		require_argument(fcinfo, ARG_PRIOR, "prior");
		require_argument(fcinfo, ARG_GLOSS_CONTEXT, "gloss_context");
	}
	if (argument_is_given(fcinfo, ARG_RELEVANCE))
		options->scheme.relevance =
			parse_option("relevance", PG_GETARG_STR(ARG_RELEVANCE), relevance_names);
	if (options->scheme.relevance == RELEVANCE_PAIRS)
		options->scheme.bags = call_site_image(site, &term_bags_image, lexicon);
	if (argument_is_given(fcinfo, ARG_FALLBACK))
		options->fallback = parse_option("fallback", PG_GETARG_STR(ARG_FALLBACK), fallback_names);
	if (argument_is_given(fcinfo, ARG_PRIOR))
		options->prior = float_argument(fcinfo, ARG_PRIOR, "prior", 0, MAX_WEIGHT);
	if (argument_is_given(fcinfo, ARG_DOMAIN))
		options->domain = synset_argument(fcinfo, ARG_DOMAIN, signatures->links->taxonomy);
	if (argument_is_given(fcinfo, ARG_MODEL))
		options->model = call_site_image(site, &classifier_image, PG_GETARG_STR(ARG_MODEL));
	options->gloss_context =
		argument_is_given(fcinfo, ARG_GLOSS_CONTEXT) && PG_GETARG_BOOL(ARG_GLOSS_CONTEXT);
	read_signature(fcinfo, options);

	for (int n = ARG_LEXICON; n < PG_NARGS(); n++)
		is_fixed &= argument_is_constant(fcinfo->flinfo, n);
	options->is_fixed = is_fixed;
}

static LeskCache *
prepare_call(FunctionCallInfo fcinfo)
{
	CallSite *site = call_site(fcinfo);
	LeskCache *cache = call_site_cache(site, sizeof(LeskCache));

	if (!cache->options.is_fixed)
	{
		read_options(fcinfo, site, &cache->options);
		cache->options.scheme.bag_sum = &cache->bag_sum;
	}
	if (cache->context.scheme == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(site->cache_context);

		cache->context = lesk_context_create(&cache->options.scheme, 64);
		cache->bag_sum.context = site->cache_context;
		MemoryContextSwitchTo(caller);
	}
	text_reader_prepare(&cache->reader, cache->options.scheme.signatures->forms,
						site->cache_context);
	return cache;
}

/*
 * Fills the context, and returns the distinct terms of the text.  The target word is no evidence,
 * in any of its forms.
 */
static IdArray
read_context(LeskCache *cache, Str word, const Readings *readings, Str text)
{
	LeskContext *context = &cache->context;
	const LeskOptions *options = &cache->options;
	const LeskScheme *scheme = &options->scheme;
	IdArray target = {};
	IdArray terms = {};
	size_t kept = 0;

	add_content_terms(scheme->signatures, &cache->reader, word, &target);
	for (size_t i = 0; i < readings->count; i++)
		if (i == 0 || readings->items[i].sense->word != readings->items[i - 1].sense->word)
			array_push(&target, word_term(scheme->signatures, readings->items[i].sense->word));

	add_content_terms(scheme->signatures, &cache->reader, text, &terms);
	hash_tally_clear(&context->terms);
	for (size_t i = 0; i < terms.count; i++)
		if (!ids_contain(target.items, target.count, terms.items[i]) &&
			lesk_context_add(context, terms.items[i], 1))
			terms.items[kept++] = terms.items[i];
	terms.count = kept;
	for (size_t i = 0; i < terms.count && options->gloss_context; i++)
		lesk_context_add_glosses(context, terms.items[i], 1 << PART_DEFINITION | 1 << PART_LEMMAS,
								 GLOSS_CONTEXT_WEIGHT);
	for (size_t i = 0; i < target.count; i++)
		lesk_context_remove(context, target.items[i]);
	return terms;
}

/* Ties go to the more frequent sense. */
static int
best_sense_first(const void *left, const void *right)
{
	const SenseScore *a = left;
	const SenseScore *b = right;

	if (a->logit != b->logit)
		return COMPARE(b->logit, a->logit);
	return a->reading->log_prior != b->reading->log_prior
			   ? COMPARE(b->reading->log_prior, a->reading->log_prior)
			   : COMPARE(a->reading, b->reading);
}

static const SenseScore *
best_sense(const SenseScores *scores)
{
	const SenseScore *best = scores->items;

	for (size_t i = 1; i < scores->count; i++)
		if (best_sense_first(&scores->items[i], best) < 0)
			best = &scores->items[i];
	return best;
}

/*
 * The context or the domain decides if it speaks for the best sense, and not as much for
 * another.
 */
static bool
is_decided(const SenseScores *scores)
{
	const SenseScore *best = best_sense(scores);

	for (size_t i = 0; i < scores->count; i++)
		if (&scores->items[i] != best && scores->items[i].score == best->score &&
			scores->items[i].in_domain == best->in_domain)
			return false;
	return best->score > 0 || best->in_domain;
}

/* Of the senses that tie, prefers those whose domain the most words of the context are in. */
static void
fall_back_on_domains(const Signatures *signatures, const IdArray *terms, SenseScores *scores)
{
	HashTally votes = hash_tally_create(0); /* by domain */
	double tied = best_sense(scores)->score;
	const Lexicon *lexicon = signatures->definitions->lexicon;

	for (size_t t = 0; t < terms->count; t++)
	{
		IdArray all = {};

		for_each_in(sense, lexicon->senses, term_word(signatures, terms->items[t]))
		{
			IdArray domains = synset_domains(signatures->links, sense->synset);

			array_push(&all, sense->synset);
			for (size_t d = 0; d < domains.count; d++)
				array_push(&all, domains.items[d]);
		}
		all.count = ids_sort_unique(all.items, all.count);
		for (size_t d = 0; d < all.count; d++)
			*hash_tally_enter(&votes, all.items[d]) += 1;
	}
	for (SenseScore *sense = scores->items; sense < scores->items + scores->count; sense++)
	{
		IdArray domains = synset_domains(signatures->links, sense->reading->sense->synset);
		float4 most = 0;

		for (size_t d = 0; d < domains.count; d++)
			most = fmaxf(most, hash_tally_get(&votes, domains.items[d]));
		sense->logit += sense->score == tied ? (double) lesk_parameters.domain_bonus * most : 0;
	}
}

/* The senses of the word.  There are none if it or the context is NULL. */
static Readings
senses_to_score(FunctionCallInfo fcinfo, const LeskOptions *options)
{
	Readings readings =
		readings_argument(fcinfo, options->scheme.signatures->definitions->lexicon, ARG_POS, false);

	return PG_ARGISNULL(ARG_CONTEXT) ? (Readings){0} : readings;
}

/* In sense order.  It fills the context, unless there is no sense. */
static SenseScores
score_senses(FunctionCallInfo fcinfo, LeskCache *cache, Readings readings)
{
	const LeskOptions *options = &cache->options;
	const Signatures *signatures = options->scheme.signatures;
	const Lexicon *lexicon = signatures->definitions->lexicon;
	SenseScores scores = {};
	IdArray terms;
	double strength;

	if (readings.count == 0)
		return scores;
	for (size_t i = 0; i < readings.count; i++)
		prefetch_signature(signatures, readings.items[i].sense->synset);
	terms = read_context(cache, PG_GETARG_STR(ARG_WORD), &readings, PG_GETARG_STR(ARG_CONTEXT));
	strength = lesk_context_finish(&cache->context);

	array_reserve(&scores, readings.count);
	for (const Reading *reading = readings.items; reading < readings.items + readings.count;
		 reading++)
	{
		uint32 synset = reading->sense->synset;
		IdArray corpus = {};
		SenseScore sense = {reading,
							.in_domain = options->domain != NO_ID &&
										 is_in_domain(signatures->links, synset, options->domain)};

		if (options->model)
			add_content_terms(signatures, &cache->reader,
							  sense_telling_words(options->model, lexicon, reading->sense),
							  &corpus);
		sense.signature = extended_signature(signatures, synset, options->parts, &corpus);
		sense.score = lesk_score(&cache->context, sense.signature);
		sense.logit = options->prior * reading->log_prior + strength * sense.score +
					  (double) lesk_parameters.domain_bonus * sense.in_domain;
		array_push(&scores, sense);
	}
	if (options->fallback == FALLBACK_DOMAIN && !is_decided(&scores))
		fall_back_on_domains(signatures, &terms, &scores);
	return scores;
}

PG_FUNCTION_INFO_V1(lexsem_lesk);
Datum
lexsem_lesk(PG_FUNCTION_ARGS)
{
	LeskCache *cache = prepare_call(fcinfo);
	const LeskOptions *options = &cache->options;
	const Taxonomy *taxonomy = options->scheme.signatures->links->taxonomy;
	Readings readings = senses_to_score(fcinfo, options);
	SenseScores scores;

	/* A word with one sense needs no context. */
	if (readings.count == 1 && options->fallback != FALLBACK_NONE)
		return synset_datum(taxonomy, readings.items->sense->synset);
	scores = score_senses(fcinfo, cache, readings);
	if (scores.count == 0 || (options->fallback == FALLBACK_NONE && !is_decided(&scores)))
		PG_RETURN_NULL();
	return synset_datum(taxonomy, best_sense(&scores)->reading->sense->synset);
}

static int
compare_strs(const void *a, const void *b)
{
	return str_compare(*(const Str *) a, *(const Str *) b);
}

/* The words that both have, sorted. */
static StrArray
shared_words(const LeskContext *context, Signature signature)
{
	IdArray entries = {};
	StrArray words = {};

	lesk_shared_entries(context, signature, &entries);
	for (size_t i = 0; i < entries.count; i++)
		array_push(&words,
				   term_spelling(context->scheme->signatures, entries.items[i] >> PART_BITS));
	array_free(entries.items);
	sort_array(words.items, words.count, sizeof(Str), compare_strs);
	return words;
}

PG_FUNCTION_INFO_V1(lexsem_lesk_scores);
Datum
lexsem_lesk_scores(PG_FUNCTION_ARGS)
{
	LeskCache *cache = prepare_call(fcinfo);
	const LeskOptions *options = &cache->options;
	SenseScores scores = score_senses(fcinfo, cache, senses_to_score(fcinfo, options));
	const SenseScore *senses = scores.items;
	double total = 0;

	begin_rows(fcinfo);
	sort_array(scores.items, scores.count, sizeof(SenseScore), best_sense_first);
	for (size_t i = 0; i < scores.count; i++)
		total += exp(senses[i].logit - senses[0].logit);
	for (size_t i = 0; i < scores.count; i++)
	{
		StrArray shared = shared_words(&cache->context, senses[i].signature);

		put_row(fcinfo,
				synset_datum(options->scheme.signatures->links->taxonomy,
							 senses[i].reading->sense->synset),
				Float8GetDatum(senses[i].score),
				Float8GetDatum(exp(senses[i].logit - senses[0].logit) / total),
				strs_to_array(shared.items, shared.count, TEXTOID));
	}
	return (Datum) 0;
}
