/*
 * candidates.h
 *	  The senses that a passage's tokens may have, with their scores.
 */
#ifndef LEXSEM_WSD_CANDIDATES_H
#define LEXSEM_WSD_CANDIDATES_H

#include "tagger/passage.h"

/* A word's further senses in one part of speech are never chosen. */
#define MAX_CANDIDATES 200

/* What several methods share. */
typedef struct PassageParameters
{
	float4 rare_margin; /* a sense whose log prior is so far behind the best is rare */
	float4 class_weights[NUM_CLASSES]; /* how much a token of each class says about the others */
	float4 max_idf;                    /* a term with a greater IDF says no more */
	float4 near_reach; /* the distance, in tokens, at which a vector's weight has fallen to 1/e */
	float4 far_reach;  /* the same, for the second and wider sum */
} PassageParameters;

extern TUNED PassageParameters passage_parameters;

typedef struct SenseCandidate
{
	const Sense *sense;
	float4 log_prior;
	float4 score; /* a logit */
	bool is_rare; /* so rare that no evidence for it is sought */
} SenseCandidate;

extern void list_candidates(Passage *passage);
extern void mark_rare_senses(Passage *passage);
extern const SenseCandidate *best_candidate(const Passage *passage, const TaggedToken *token);
extern void candidate_probabilities(const Passage *passage, const TaggedToken *token,
									float4 *result);
extern float4 token_weight(const Passage *passage, const TaggedToken *token);
extern void add_log_ratios(const Passage *passage, const TaggedToken *token, const float4 *evidence,
						   float4 weight);

static inline SenseCandidate *
token_candidates(const Passage *passage, const TaggedToken *token)
{
	return passage->candidates.items + token->first;
}

#define for_each_candidate(candidate, passage, token)                                              \
	for (SenseCandidate *candidate = token_candidates(passage, token);                             \
		 candidate < token_candidates(passage, token) + (token)->count; candidate++)

/* Whether it has two candidates that are not rare. */
static inline bool
is_contested(const Passage *passage, const TaggedToken *token)
{
	int count = 0;

	for_each_candidate(candidate, passage, token)
		count += !candidate->is_rare;
	return count > 1;
}

#endif
