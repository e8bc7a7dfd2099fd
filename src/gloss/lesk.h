/*
 * lesk.h
 *	  How relevant a sense's signature is to a context.
 */
#ifndef LEXSEM_GLOSS_LESK_H
#define LEXSEM_GLOSS_LESK_H

#include "gloss/term_bags.h"

typedef enum Relevance
{
	RELEVANCE_COUNT,
	RELEVANCE_JACCARD,
	RELEVANCE_IDF,
	RELEVANCE_COSINE,
	RELEVANCE_PAIRS
} Relevance;

typedef struct Scheme
{
	const Signatures *signatures;
	Relevance relevance;
	const TermBags *bags;           /* for pairs */
	double weights[1 << PART_BITS]; /* by the set of parts that have a term: their greatest */
} Scheme;

extern const double default_part_weights[NUM_PARTS];

extern void scheme_set_weights(Scheme *scheme, const double *part_weights);

/* There is one context at a time: a set of terms, each with the greatest weight it was given. */
extern void context_begin(const Scheme *scheme);
extern bool context_add(const Scheme *scheme, uint32 term, float4 weight);
extern void context_add_glosses(const Scheme *scheme, uint32 term, uint32 parts, float4 weight);
extern void context_hide(uint32 term);
extern double context_end(const Scheme *scheme);

extern double context_relevance(const Scheme *scheme, Signature signature);
extern StrArray context_shared_words(const Scheme *scheme, Signature signature);

#endif
