/*
 * lesk.h
 *	  The one scorer of the overlap between a sense's signature and a context.  See lesk.c.
 */
#ifndef LEXSEM_GLOSS_LESK_H
#define LEXSEM_GLOSS_LESK_H

#include "gloss/term_bags.h"
#include "util/tuned.h"

typedef enum Relevance
{
	RELEVANCE_COUNT,
	RELEVANCE_JACCARD,
	RELEVANCE_IDF,
	RELEVANCE_COSINE,
	RELEVANCE_PAIRS,
	NUM_RELEVANCES
} Relevance;

typedef struct LeskParameters
{
	float4 strength[NUM_RELEVANCES]; /* what a score is worth beside the log of the prior */
	float4 length_damping;           /* the power of the context's length that divides it */
	float4 domain_bonus;             /* added to the logit of a sense in the given domain */
} LeskParameters;

extern TUNED LeskParameters lesk_parameters;

/* How to score.  Set it up with lesk_scheme_init(). */
typedef struct LeskScheme
{
	const Signatures *signatures;
	Relevance relevance;
	const TermBags *bags;           /* for RELEVANCE_PAIRS, which also needs: */
	Tally *bag_sum;                 /* room for the sum of the context's bags */
	double weights[1 << PART_BITS]; /* by the set of parts that have a term: their greatest */
} LeskScheme;

/* A set of weighted terms.  Add the terms, call lesk_context_finish(), and then score. */
typedef struct LeskContext
{
	const LeskScheme *scheme;
	HashTally terms; /* each weight includes the term's IDF, if the relevance uses that */
	double size;     /* the sum of the weights or, for the cosine, of their squares */
} LeskContext;

/* Two sums over the terms that a signature shares with a context. */
typedef struct Overlap
{
	double weight; /* of the part's weight times the context's */
	double idf;    /* of the part's weight times the IDF */
} Overlap;

extern const double default_part_weights[NUM_PARTS];

extern void lesk_scheme_init(LeskScheme *scheme, const Signatures *signatures, Relevance relevance,
							 const double *part_weights);

extern bool lesk_context_add(LeskContext *context, uint32 term, float4 weight);
extern void lesk_context_add_glosses(LeskContext *context, uint32 term, uint32 parts,
									 float4 weight);
extern void lesk_context_remove(LeskContext *context, uint32 term);
extern double lesk_context_finish(LeskContext *context);
extern void lesk_context_from_synset(LeskContext *context, uint32 synset);

extern double lesk_scale(Relevance relevance, double length);
extern double lesk_score(const LeskContext *context, Signature signature);
extern double lesk_synset_score(const LeskContext *context, uint32 synset);
extern void lesk_shared_entries(const LeskContext *context, Signature signature, IdArray *shared);

static inline LeskContext
lesk_context_create(const LeskScheme *scheme, size_t expected_terms)
{
	return (LeskContext) {scheme, hash_tally_create(expected_terms)};
}

static inline Overlap
lesk_overlap(const LeskContext *context, Signature signature)
{
	Overlap overlap = {};

#pragma GCC unroll 4
	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 term = signature.entries[i] >> PART_BITS;
		const float4 *weight = hash_tally_find(&context->terms, term);

		if (weight && *weight > 0)
		{
			double part_weight = context->scheme->weights[signature.entries[i] & PART_MASK];

			overlap.weight += part_weight * *weight;
			overlap.idf += part_weight * term_idf(context->scheme->signatures, term);
		}
	}
	return overlap;
}

#endif
