/*
 * lesk.h
 *	  Chooses among a word's senses by what their signatures share with a context.
 */
#ifndef LEXSEM_LESK_H
#define LEXSEM_LESK_H

#include "gloss/signatures.h"

typedef enum Relevance
{
	RELEVANCE_COUNT,
	RELEVANCE_JACCARD,
	RELEVANCE_IDF,
	RELEVANCE_COSINE
} Relevance;

typedef struct LeskOptions
{
	/* By the set of parts that have a term: the greatest of their weights. */
	double weights[1 << PART_BITS];
	Relevance relevance;
	double prior;
} LeskOptions;

#define CONTEXT_FILTER_BITS 8192

/* The distinct terms of a context.  The filter turns most other terms away with one load. */
typedef struct Context
{
	IdArray terms; /* sorted */
	uint8 filter[CONTEXT_FILTER_BITS / 8];
} Context;

typedef struct SenseScore
{
	uint32 synset;
	uint32 order; /* in the word's senses */
	double log_prior;
	double score; /* the relevance alone */
	double logit; /* with the prior */
} SenseScore;

typedef ARRAY_OF(SenseScore) SenseScores;

extern const double default_part_weights[NUM_PARTS];

extern void lesk_set_weights(LeskOptions *options, const double *part_weights);
extern SenseScores lesk_score_senses(const Signatures *signatures, const LeskOptions *options,
									 Str word, char pos, Str text, Context *context);
extern StrArray lesk_shared_words(const Signatures *signatures, const LeskOptions *options,
								  const Context *context, uint32 synset);
extern int best_sense_first(const void *left, const void *right);

#endif
