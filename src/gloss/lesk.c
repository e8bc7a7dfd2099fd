/*
 * lesk.c
 *	  The one scorer of the overlap between a sense's signature and a context.
 *
 * A context gives each of its terms t a weight c(t).  A signature gives each of its terms the
 * greatest weight s(t) of the parts that have it.  The relevance chooses the score:
 *
 *		count		the sum of s(t) c(t)
 *		idf			the sum of s(t) c(t) idf(t)
 *		jaccard		the count, over the sum of all weights on both sides less the count
 *		cosine		the cosine of the vectors s(t) idf(t) and c(t) idf(t)
 *		pairs		over the context, the sum of each term's mean cosine with the signature's
 *					terms, where a term stands for its bag (see term_bags.h)
 *
 * A score times lesk_scale() is a logit, which the caller adds to the log of the sense's prior.
 *
 * The idea is Lesk's (1986).  Comparing a gloss with the context itself is known as simplified Lesk
 * (Kilgarriff and Rosenzweig, 2000), and adding the glosses of linked synsets as extended Lesk
 * (Banerjee and Pedersen, 2003).
 *
 * lesk(), lesk_scores(), ~>, disambiguate(), expand_query() and the untrained measure
 * "gloss_vector" all score here.  They differ in the contexts that they build.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/lesk.h"
#include "lexvec/lexvec.h"

/* The manual states these, so they are not tuned. */
const double default_part_weights[NUM_PARTS] = {
	[PART_DEFINITION] = 1, [PART_EXAMPLES] = 1, [PART_LEMMAS] = 1, [PART_RELATIONS] = 0.5};

/*
 * The strengths and the damping were chosen on development sets (see docs/disambiguation.md).  The
 * bonus is chosen to exceed any difference between two priors.
 */
TUNED LeskParameters lesk_parameters = {
	.strength = {[RELEVANCE_COUNT] = 4,
				 [RELEVANCE_JACCARD] = 30,
				 [RELEVANCE_IDF] = 0.7F,
				 [RELEVANCE_COSINE] = 20,
				 [RELEVANCE_PAIRS] = 45},
	.length_damping = 0.7F,
	.domain_bonus = 6,
};

/* Leaves the members for RELEVANCE_PAIRS as they are. */
void
lesk_scheme_init(LeskScheme *scheme, const Signatures *signatures, Relevance relevance,
				 const double *part_weights)
{
	int nparts = NUM_PARTS;

	/* A signature has a part that is not stored only if that part has a weight. */
	while (nparts > NUM_STORED_PARTS && part_weights[nparts - 1] == 0)
		nparts--;
	scheme->signatures = signatures;
	scheme->relevance = relevance;
	scheme->weights[0] = 0;
	for (int part = 0; part < nparts; part++)
		for (int others = 0; others < 1 << part; others++)
			scheme->weights[1 << part | others] = Max(scheme->weights[others], part_weights[part]);
}

/* What the relevance multiplies a term's weight by. */
static inline float4
term_factor(const LeskScheme *scheme, uint32 term)
{
	return scheme->relevance == RELEVANCE_IDF || scheme->relevance == RELEVANCE_COSINE
			   ? term_idf(scheme->signatures, term)
			   : 1;
}

static inline bool
is_normalized(Relevance relevance)
{
	return relevance == RELEVANCE_JACCARD || relevance == RELEVANCE_COSINE;
}

static pg_attribute_always_inline bool
add_term(LeskContext *context, uint32 term, float4 weight)
{
	float4 *value = hash_tally_find(&context->terms, term);

	weight *= term_factor(context->scheme, term);
	if (value == NULL)
		hash_tally_insert(&context->terms, term, weight);
	else if (weight > *value)
		*value = weight;
	return value == NULL;
}

/* A term keeps the greatest weight that it is given.  Returns whether the term is new. */
bool
lesk_context_add(LeskContext *context, uint32 term, float4 weight)
{
	return add_term(context, term, weight);
}

/* For each sense of the term, adds the terms that its own signature has in the given parts. */
void
lesk_context_add_glosses(LeskContext *context, uint32 term, uint32 parts, float4 weight)
{
	const Signatures *signatures = context->scheme->signatures;
	const Lexicon *lexicon = signatures->definitions->lexicon;

	for_each_in(sense, lexicon->senses, term_word(signatures, term))
	{
		Signature own = own_signature(signatures, sense->synset);

		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < own.count; i++)
			if (own.entries[i] & parts)
				add_term(context, own.entries[i] >> PART_BITS, weight);
	}
}

void
lesk_context_remove(LeskContext *context, uint32 term)
{
	float4 *value = hash_tally_find(&context->terms, term);

	if (value)
		*value = 0;
}

/* What a score is worth as a logit.  A longer context shares more terms by chance. */
double
lesk_scale(Relevance relevance, double length)
{
	return lesk_parameters.strength[relevance] /
		   (is_normalized(relevance) ? 1 : pow(Max(length, 1), lesk_parameters.length_damping));
}

static void
sum_context_bags(const LeskContext *context)
{
	const TermBags *bags = context->scheme->bags;
	Tally *sum = context->scheme->bag_sum;

	tally_reset(sum, term_count(bags->signatures));
	for (HashTallyEntry *term = context->terms.entries; term < hash_tally_end(&context->terms);
		 term++)
	{
		CHECK_FOR_INTERRUPTS();
		for_each_in(item, bags->by_term, term->id)
			tally_add(sum, item->term, term->value * item->weight);
	}
}

/* Returns lesk_scale() for this context. */
double
lesk_context_finish(LeskContext *context)
{
	const LeskScheme *scheme = context->scheme;
	double length = 0;

	context->size = 0;
	for (HashTallyEntry *term = context->terms.entries; term < hash_tally_end(&context->terms);
		 term++)
	{
		double value = term->value;

		length += value / term_factor(scheme, term->id);
		context->size += scheme->relevance == RELEVANCE_COSINE ? value * value : value;
	}
	if (scheme->relevance == RELEVANCE_PAIRS)
		sum_context_bags(context);
	return lesk_scale(scheme->relevance, length);
}

/* The sum of all pairs' cosines is the dot product of the two sides' sums of bags. */
static double
pairs_score(const LeskScheme *scheme, Signature signature)
{
	double sum = 0;
	double weights = 0;

	for (uint32 i = 0; i < signature.count; i++)
	{
		double weight = scheme->weights[signature.entries[i] & PART_MASK];
		double dot = 0;

		if (weight == 0)
			continue;
		CHECK_FOR_INTERRUPTS();
		for_each_in(item, scheme->bags->by_term, signature.entries[i] >> PART_BITS)
			dot += item->weight * scheme->bag_sum->values[item->term];
		sum += weight * dot;
		weights += weight;
	}
	return weights > 0 ? sum / weights : 0;
}

static double
cosine_score(const LeskContext *context, Signature signature)
{
	const LeskScheme *scheme = context->scheme;
	double dot = 0;
	double squares = 0;

#pragma GCC unroll 4
	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 term = signature.entries[i] >> PART_BITS;
		double value =
			scheme->weights[signature.entries[i] & PART_MASK] * term_idf(scheme->signatures, term);
		const float4 *weight = hash_tally_find(&context->terms, term);

		if (weight)
			dot += value * *weight;
		squares += value * value;
	}
	return cosine_from_dot(dot, context->size, squares);
}

double
lesk_score(const LeskContext *context, Signature signature)
{
	const LeskScheme *scheme = context->scheme;
	double shared;
	double size = context->size;

	CHECK_FOR_INTERRUPTS();
	if (scheme->relevance == RELEVANCE_PAIRS)
		return pairs_score(scheme, signature);
	if (scheme->relevance == RELEVANCE_COSINE)
		return cosine_score(context, signature);
	shared = lesk_overlap(context, signature).weight;
	if (scheme->relevance != RELEVANCE_JACCARD || shared == 0)
		return shared;
	for (uint32 i = 0; i < signature.count; i++)
		size += scheme->weights[signature.entries[i] & PART_MASK];
	return shared / Max(size - shared, shared);
}

/* Appends the signature's entries that count for the overlap. */
void
lesk_shared_entries(const LeskContext *context, Signature signature, IdArray *shared)
{
	const HashTally terms = context->terms;
	uint32 *likely_shared;
	uint32 count = 0;

	/* A large context shares too many entries for a branch to predict, so this loop has none. */
	array_reserve(shared, signature.count + 1);
	likely_shared = shared->items + shared->count;
	for (uint32 i = 0; i < signature.count; i++)
	{
		likely_shared[count] = signature.entries[i];
		count += hash_tally_may_have(&terms, signature.entries[i] >> PART_BITS);
	}
	for (uint32 i = 0; i < count; i++)
		if (hash_tally_get(&terms, likely_shared[i] >> PART_BITS) > 0 &&
			context->scheme->weights[likely_shared[i] & PART_MASK] > 0)
			shared->items[shared->count++] = likely_shared[i];
}

/* A synset that has no word in this lexicon has no signature here, but its definition can serve. */
static Signature
signature_or_definition(const Signatures *signatures, uint32 synset)
{
	Signature signature = synset_signature(signatures, synset);
	IdArray entries = {};

	if (likely(signature.count > 0))
		return signature;
	for_each_in(term, signatures->sequences, synset)
		if (!(*term & STOP_TERM))
			array_push(&entries, *term << PART_BITS | 1 << PART_DEFINITION);
	return (Signature){entries.items, (uint32) ids_sort_unique(entries.items, entries.count)};
}

/* Makes a synset the whole context, ready for lesk_synset_score().  Only for the cosine. */
void
lesk_context_from_synset(LeskContext *context, uint32 synset)
{
	const LeskScheme *scheme = context->scheme;
	Signature signature = signature_or_definition(scheme->signatures, synset);
	double squares = 0;
	HashTally terms; /* a copy, so that its members can stay in registers */

	Assert(scheme->relevance == RELEVANCE_COSINE);
	hash_tally_clear(&context->terms);
	terms = context->terms;
	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 term = signature.entries[i] >> PART_BITS;
		double value =
			scheme->weights[signature.entries[i] & PART_MASK] * term_idf(scheme->signatures, term);

		hash_tally_insert(&terms, term, (float4) value);
		squares += value * value;
	}
	context->terms = terms;
	context->size = squares;
}

double
lesk_synset_score(const LeskContext *context, uint32 synset)
{
	return lesk_score(context, signature_or_definition(context->scheme->signatures, synset));
}
