/*
 * method_best.c
 *	  The method "best": a log-linear model over all the evidence that there is.
 *
 * A candidate's logit is a weighted sum of its prior, its tag count and its Lesk overlap.  A
 * trained lexicon adds the cosines of the synset's vector with the surrounding words
 * (surroundings.c), the score of the token's collocations (collocations.c), and the cosines
 * with the senses that the surrounding words then seem to have.  Last, the uses of one word in
 * a passage are drawn to one sense, as Gale, Church and Yarowsky (1992) observed them to be.
 */
#include "postgres.h"

#include <math.h>

#include "wsd/collocations.h"
#include "wsd/methods.h"
#include "wsd/surroundings.h"

typedef struct BestParameters
{
	float4 prior;
	float4 count; /* of the log of the tag count, beside its part in the prior */
	float4 lesk;
	float4 discourse;
	float4 collocations;

	/*
	 * Of the cosines with the surrounding words, and with their senses.  Nearby, senses say more
	 * than words.  Far off, what counts is how much better the words fit than their senses do.
	 */
	float4 near_words;
	float4 near_senses;
	float4 far_words;
	float4 far_senses;
} BestParameters;

extern TUNED BestParameters best_untrained_parameters, best_gloss_parameters,
	best_corpus_parameters;

/* One model for each kind of training, fitted on development sets (see docs/disambiguation.md). */
TUNED BestParameters best_untrained_parameters = {
	.prior = 0.5F,
	.count = 0.37F,
	.lesk = 0.9F,
	.discourse = 0.5F,
};
TUNED BestParameters best_gloss_parameters = {
	.prior = 0.42F,
	.count = 0.43F,
	.lesk = 0.4F,
	.discourse = 0.6F,
	.collocations = 0.28F,
	.near_words = 2,
	.near_senses = 2.5F,
	.far_words = 6,
	.far_senses = -3.3F,
};
TUNED BestParameters best_corpus_parameters = {
	.prior = 0.64F,
	.count = 0,
	.lesk = 0.3F,
	.discourse = 0.9F,
	.collocations = 0.58F,
	.near_words = 2,
	.near_senses = 2.5F,
	.far_words = 6,
	.far_senses = -3.3F,
};

/* To save time, collocations are skipped for a sense whose logit is so far behind the best. */
#define COLLOCATIONS_MARGIN 2.5F

/* To save time, a less likely sense is left out of its token's vector. */
#define LEAST_PROBABILITY 0.02F

/* Replaces each token's vector by the mean of its senses' vectors, weighted by probability. */
static void
use_sense_vectors(const Vectors *vectors, Passage *passage, const Int8Vector **token_vectors)
{
	Int8Vector *means = new_array(Int8Vector, passage->tokens.count);
	float4 probabilities[MAX_CANDIDATES];

	for (size_t t = 0; t < passage->tokens.count; t++)
	{
		const TaggedToken *token = &passage->tokens.items[t];
		FloatVector sum = {};

		if (token->count == 0 || token_vectors[t] == NULL)
			continue;
		CHECK_FOR_INTERRUPTS();
		candidate_probabilities(passage, token, probabilities);
		for (uint32 i = 0; i < token->count; i++)
			if (probabilities[i] > LEAST_PROBABILITY)
				float_vector_add_int8(
					&sum, synset_vector(vectors, token_candidates(passage, token)[i].sense->synset),
					probabilities[i]);
		quantize_to_int8(&sum, &means[t]);
		token_vectors[t] = &means[t];
	}
}

/* One sense per discourse: a sense gains by its share of the word's other uses. */
static void
add_discourse_scores(Passage *passage, float4 weight)
{
	float4 *own = new_array(float4, passage->candidates.count);
	float4 *totals = new_zeroed_array(float4, passage->candidates.count);
	uint32 *uses = new_zeroed_array(uint32, passage->tokens.count);
	uint32 *firsts = new_array(uint32, passage->tokens.count);
	const TaggedToken *tokens = passage->tokens.items;

	for (size_t t = 0; t < passage->tokens.count; t++)
	{
		firsts[t] = tokens[t].previous == NO_ID ? t : firsts[tokens[t].previous];
		uses[firsts[t]]++;
	}
	for (size_t t = 0; t < passage->tokens.count; t++)
		if (uses[firsts[t]] > 1)
		{
			candidate_probabilities(passage, &tokens[t], own + tokens[t].first);
			for (uint32 i = 0; i < tokens[t].count; i++)
				totals[tokens[firsts[t]].first + i] += own[tokens[t].first + i];
		}
	for (size_t t = 0; t < passage->tokens.count; t++)
		for (uint32 i = 0; i < tokens[t].count && uses[firsts[t]] > 1; i++)
			token_candidates(passage, &tokens[t])[i].score +=
				weight * (totals[tokens[firsts[t]].first + i] - own[tokens[t].first + i]) /
				(float4) uses[firsts[t]];
}

void
score_best(Resources *resources, Passage *passage)
{
	const Collocations *collocations = resource(resources, &collocations_image);
	const BestParameters *weights = !collocations->is_trained  ? &best_untrained_parameters
									: collocations->had_corpus ? &best_corpus_parameters
															   : &best_gloss_parameters;

	for (size_t i = 0; i < passage->candidates.count; i++)
	{
		SenseCandidate *candidate = &passage->candidates.items[i];

		candidate->score *= weights->prior;
		if (weights->count > 0 && candidate->sense->tag_count > 0)
			candidate->score += weights->count * log1pf((float4) candidate->sense->tag_count);
	}
	add_lesk_scores(passage, weights->lesk);
	if (collocations->is_trained)
	{
		const Vectors *vectors = resource(resources, &vectors_image);
		const Int8Vector **token_vectors = word_vectors(vectors, passage);

		add_cosines(vectors, passage, token_vectors, passage_parameters.near_reach,
					weights->near_words);
		add_cosines(vectors, passage, token_vectors, passage_parameters.far_reach,
					weights->far_words);
		for_each_token(token, passage)
			if (token->count > 1)
				add_collocation_scores(collocations, passage, token,
									   best_candidate(passage, token)->score - COLLOCATIONS_MARGIN,
									   weights->collocations);
		use_sense_vectors(vectors, passage, token_vectors);
		add_cosines(vectors, passage, token_vectors, passage_parameters.near_reach,
					weights->near_senses);
		add_cosines(vectors, passage, token_vectors, passage_parameters.far_reach,
					weights->far_senses);
	}
	add_discourse_scores(passage, weights->discourse);
}
