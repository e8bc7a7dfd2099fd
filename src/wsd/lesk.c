/*
 * lesk.c
 *	  Chooses among a word's senses by what their signatures share with a context.
 */
#include "postgres.h"

#include <math.h>

#include "wsd/lesk.h"

const double default_part_weights[NUM_PARTS] = {
	[PART_DEFINITION] = 1, [PART_EXAMPLES] = 1, [PART_LEMMAS] = 1, [PART_RELATIONS] = 0.5};

/* What a score is worth beside the log of the prior, in a context of one term. */
static const double relevance_strength[] = {[RELEVANCE_COUNT] = 4,
											[RELEVANCE_JACCARD] = 30,
											[RELEVANCE_IDF] = 0.7,
											[RELEVANCE_COSINE] = 20};

/* Like the IDF's strength, it was chosen on SemEval-2007 and Senseval-3. */
#define LENGTH_DAMPING 0.7

void
lesk_set_weights(LeskOptions *options, const double *part_weights)
{
	for (uint32 parts = 0; parts <= PART_MASK; parts++)
	{
		options->weights[parts] = 0;
		for (int part = 0; part < NUM_PARTS; part++)
			if (parts & (1 << part))
				options->weights[parts] = Max(options->weights[parts], part_weights[part]);
	}
}

static void
add_terms(const Signatures *signatures, Str text, IdArray *terms)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	while (tokenizer_next(&tokenizer))
	{
		uint32 term = content_term(signatures, tokenizer.word);

		if (term != NO_ID)
			array_push(terms, term);
	}
}

/* The target word is no evidence, in any of its forms. */
static void
read_context(const Signatures *signatures, Str word, const Readings *readings, Str text,
			 Context *context)
{
	IdArray *terms = &context->terms;
	IdArray target = {0};
	size_t kept = 0;

	memset(context, 0, sizeof(*context));
	add_terms(signatures, word, &target);
	for (size_t i = 0; i < readings->count; i++)
		if (i == 0 || readings->items[i].sense->word != readings->items[i - 1].sense->word)
			array_push(&target, readings->items[i].sense->word);

	add_terms(signatures, text, terms);
	terms->count = ids_sort_unique(terms->items, terms->count);
	for (size_t i = 0; i < terms->count; i++)
	{
		uint32 term = terms->items[i];

		if (ids_contain(target.items, target.count, term))
			continue;
		terms->items[kept++] = term;
		context->filter[term % CONTEXT_FILTER_BITS / 8] |= 1 << term % 8;
	}
	terms->count = kept;
}

static inline bool
context_has(const Context *context, uint32 term)
{
	size_t at;

	if (likely(!(context->filter[term % CONTEXT_FILTER_BITS / 8] & 1 << term % 8)))
		return false;
	at = ids_lower_bound(context->terms.items, context->terms.count, term);
	return at < context->terms.count && context->terms.items[at] == term;
}

/* What a term adds to a sum, before its part's weight. */
static inline double
term_value(const Signatures *signatures, Relevance relevance, uint32 term)
{
	if (relevance == RELEVANCE_IDF)
		return signatures->idf[term];
	return relevance == RELEVANCE_COSINE ? (double) signatures->idf[term] * signatures->idf[term]
										 : 1;
}

/* Jaccard and cosine set the shared terms against the sizes of both sides. */
static double
normalize(const Signatures *signatures, const LeskOptions *options, uint32 synset, double shared,
		  double context_size)
{
	bool is_cosine = options->relevance == RELEVANCE_COSINE;
	double size = 0;

	for_each_member(i, signatures->entry_starts, synset)
	{
		double weight = options->weights[signatures->entries[i] & PART_MASK];

		size += (is_cosine ? weight : 1) * weight *
				term_value(signatures, options->relevance, signatures->entries[i] >> PART_BITS);
	}
	return is_cosine ? shared / sqrt(size * context_size)
					 : shared / Max(size + context_size - shared, shared);
}

static double
relevance_of(const Signatures *signatures, const LeskOptions *options, const Context *context,
			 double context_size, uint32 synset)
{
	const uint32 *entry = signatures->entries + signatures->entry_starts[synset];
	const uint32 *end = signatures->entries + signatures->entry_starts[synset + 1];
	double shared = 0;

	for (; entry < end; entry++)
		if (context_has(context, *entry >> PART_BITS))
			shared += options->weights[*entry & PART_MASK] *
					  term_value(signatures, options->relevance, *entry >> PART_BITS);
	if (shared > 0 &&
		(options->relevance == RELEVANCE_JACCARD || options->relevance == RELEVANCE_COSINE))
		return normalize(signatures, options, synset, shared, context_size);
	return shared;
}

/* In sense order.  Fills the context too. */
SenseScores
lesk_score_senses(const Signatures *signatures, const LeskOptions *options, Str word, char pos,
				  Str text, Context *context)
{
	Readings readings = find_readings(signatures->definitions->lexicon, word, pos, false);
	double strength = relevance_strength[options->relevance];
	double context_size = 0;
	SenseScores scores = {0};

	if (readings.count == 0)
		return scores;
	for (size_t i = 0; i < readings.count; i++)
		__builtin_prefetch(signatures->entries +
						   signatures->entry_starts[readings.items[i].sense->synset]);
	read_context(signatures, word, &readings, text, context);
	for (size_t i = 0; i < context->terms.count; i++)
		context_size += term_value(signatures, options->relevance, context->terms.items[i]);

	/* A longer context shares more by chance. */
	if (options->relevance == RELEVANCE_COUNT || options->relevance == RELEVANCE_IDF)
		strength /= pow((double) Max(context->terms.count, 1), LENGTH_DAMPING);

	array_reserve(&scores, readings.count);
	for (size_t i = 0; i < readings.count; i++)
	{
		SenseScore sense = {readings.items[i].sense->synset, i, readings.items[i].log_prior};

		CHECK_FOR_INTERRUPTS();
		sense.score = relevance_of(signatures, options, context, context_size, sense.synset);
		sense.logit = options->prior * sense.log_prior + strength * sense.score;
		array_push(&scores, sense);
	}
	return scores;
}

/* Ties go to the more frequent sense. */
int
best_sense_first(const void *left, const void *right)
{
	const SenseScore *a = left;
	const SenseScore *b = right;

	if (a->logit != b->logit)
		return COMPARE(b->logit, a->logit);
	return a->log_prior != b->log_prior ? COMPARE(b->log_prior, a->log_prior)
										: COMPARE(a->order, b->order);
}

static int
compare_strs(const void *a, const void *b)
{
	return str_compare(*(const Str *) a, *(const Str *) b);
}

/* The words behind a sense's score, sorted. */
StrArray
lesk_shared_words(const Signatures *signatures, const LeskOptions *options, const Context *context,
				  uint32 synset)
{
	StrArray words = {0};

	for_each_member(i, signatures->entry_starts, synset)
	{
		uint32 entry = signatures->entries[i];

		if (options->weights[entry & PART_MASK] > 0 && context_has(context, entry >> PART_BITS))
			array_push(&words, term_spelling(signatures, entry >> PART_BITS));
	}
	sort_array(words.items, words.count, sizeof(Str), compare_strs);
	return words;
}
