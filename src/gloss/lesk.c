/*
 * lesk.c
 *	  How relevant a sense's signature is to a context.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/lesk.h"
#include "util/tally.h"

const double default_part_weights[NUM_PARTS] = {
	[PART_DEFINITION] = 1, [PART_EXAMPLES] = 1, [PART_LEMMAS] = 1, [PART_RELATIONS] = 0.5};

/* What a score is worth beside the log of the prior, and how that falls as the context grows. */
static const struct
{
	double strength;
	double damping;
} calibrations[] = {[RELEVANCE_COUNT] = {4, 0.7},
					[RELEVANCE_JACCARD] = {30, 0},
					[RELEVANCE_IDF] = {0.7, 0.7},
					[RELEVANCE_COSINE] = {20, 0},
					[RELEVANCE_PAIRS] = {45, 0.7}};

/* By term: its weight, times what the relevance makes of the term. */
static Tally context;
static double context_size;

/* For pairs: the sum of the context's words' bags. */
static Tally related;

void
scheme_set_weights(Scheme *scheme, const double *part_weights)
{
	scheme->weights[0] = 0;
	for (int part = 0; part < NUM_PARTS; part++)
		for (int others = 0; others < 1 << part; others++)
			scheme->weights[1 << part | others] = Max(scheme->weights[others], part_weights[part]);
}

static inline float4
term_value(const Scheme *scheme, uint32 term)
{
	return scheme->relevance == RELEVANCE_IDF || scheme->relevance == RELEVANCE_COSINE
			   ? scheme->signatures->idf[term]
			   : 1;
}

void
context_begin(const Scheme *scheme)
{
	tally_reset(&context, term_count(scheme->signatures));
}

/* Whether the term is new. */
bool
context_add(const Scheme *scheme, uint32 term, float4 weight)
{
	uint32 before = context.count;

	tally_raise(&context, term, weight * term_value(scheme, term));
	return context.count > before;
}

/* Adds some of the own parts of each of the term's senses. */
void
context_add_glosses(const Scheme *scheme, uint32 term, uint32 parts, float4 weight)
{
	const Lexicon *lexicon = scheme->signatures->definitions->lexicon;

	if (term >= word_count(lexicon))
		return;
	for_each_member(s, lexicon->sense_starts, term)
	{
		Signature own = own_signature(scheme->signatures, lexicon->senses[s].synset);

		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < own.count; i++)
			if (own.entries[i] & parts)
				context_add(scheme, own.entries[i] >> PART_BITS, weight);
	}
}

/* Takes a term out.  Nothing may be added after it. */
void
context_hide(uint32 term)
{
	context.values[term] = 0;
}

static void
sum_context_bags(const SparseMatrix *bags)
{
	tally_reset(&related, bags->ncolumns);
	for (uint32 i = 0; i < context.count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		for_each_member(j, bags->starts, context.ids[i])
			tally_add(&related, bags->columns[j], context.values[context.ids[i]] * bags->values[j]);
	}
}

/* Returns what a score is worth as a logit: a longer context shares more by chance. */
double
context_end(const Scheme *scheme)
{
	double length = 0;

	context_size = 0;
	for (uint32 i = 0; i < context.count; i++)
	{
		double value = context.values[context.ids[i]];

		length += value / term_value(scheme, context.ids[i]);
		context_size += scheme->relevance == RELEVANCE_COSINE ? value * value : value;
	}
	if (scheme->relevance == RELEVANCE_PAIRS)
		sum_context_bags(&scheme->bags->matrix);
	return calibrations[scheme->relevance].strength /
		   pow(Max(length, 1), calibrations[scheme->relevance].damping);
}

/* The sum of all pairs' cosines is the dot product of two sums. */
static double
pairs_relevance(const Scheme *scheme, Signature signature)
{
	const SparseMatrix *bags = &scheme->bags->matrix;
	double sum = 0;
	double weights = 0;

	for (uint32 i = 0; i < signature.count; i++)
	{
		double weight = scheme->weights[signature.entries[i] & PART_MASK];
		double dot = 0;

		if (weight == 0)
			continue;
		CHECK_FOR_INTERRUPTS();
		for_each_member(j, bags->starts, signature.entries[i] >> PART_BITS)
			dot += bags->values[j] * related.values[bags->columns[j]];
		sum += weight * dot;
		weights += weight;
	}
	return weights > 0 ? sum / weights : 0;
}

/* Jaccard and cosine set the shared terms against the sizes of both sides. */
static double
normalized_relevance(const Scheme *scheme, Signature signature)
{
	bool is_cosine = scheme->relevance == RELEVANCE_COSINE;
	double shared = 0;
	double size = 0;

	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 term = signature.entries[i] >> PART_BITS;
		double value = scheme->weights[signature.entries[i] & PART_MASK] * term_value(scheme, term);

		shared += value * context.values[term];
		size += is_cosine ? value * value : value;
	}
	if (shared == 0)
		return 0;
	return is_cosine ? shared / sqrt(size * context_size)
					 : shared / Max(size + context_size - shared, shared);
}

double
context_relevance(const Scheme *scheme, Signature signature)
{
	double shared = 0;

	CHECK_FOR_INTERRUPTS();
	if (scheme->relevance == RELEVANCE_PAIRS)
		return pairs_relevance(scheme, signature);
	if (scheme->relevance == RELEVANCE_JACCARD || scheme->relevance == RELEVANCE_COSINE)
		return normalized_relevance(scheme, signature);
	for (uint32 i = 0; i < signature.count; i++)
		shared += scheme->weights[signature.entries[i] & PART_MASK] *
				  context.values[signature.entries[i] >> PART_BITS];
	return shared;
}

static int
compare_strs(const void *a, const void *b)
{
	return str_compare(*(const Str *) a, *(const Str *) b);
}

/* The words that both have, sorted. */
StrArray
context_shared_words(const Scheme *scheme, Signature signature)
{
	StrArray words = {0};

	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 entry = signature.entries[i];

		if (scheme->weights[entry & PART_MASK] > 0 && context.values[entry >> PART_BITS] > 0)
			array_push(&words, term_spelling(scheme->signatures, entry >> PART_BITS));
	}
	sort_array(words.items, words.count, sizeof(Str), compare_strs);
	return words;
}
