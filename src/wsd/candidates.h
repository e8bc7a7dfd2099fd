/*
 * candidates.h
 *	  The senses that a passage's tokens may have, with their scores.
 */
#ifndef LEXSEM_WSD_CANDIDATES_H
#define LEXSEM_WSD_CANDIDATES_H

#include "tagger/passage.h"

/* A word's further senses in one part of speech are never chosen. */
#define MAX_CANDIDATES 200

typedef struct SenseCandidate
{
	const Sense *sense;
	float4 log_prior;
	float4 score;   /* a logit */
	bool is_remote; /* so rare that no evidence for it is sought */
} SenseCandidate;

extern void list_candidates(Passage *passage);
extern void set_rare_senses_aside(Passage *passage);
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

/* Whether it has two candidates that are not remote. */
static inline bool
is_contested(const Passage *passage, const TaggedToken *token)
{
	int count = 0;

	for_each_candidate(candidate, passage, token)
		count += !candidate->is_remote;
	return count > 1;
}

#endif
