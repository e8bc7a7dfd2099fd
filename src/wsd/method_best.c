/*
 * method_best.c
 *	  Weighs all the evidence that the lexicon's training has left.
 */
#include "postgres.h"

#include <math.h>

#include "wsd/collocations.h"
#include "wsd/methods.h"
#include "wsd/surroundings.h"

/* The weights of a log-linear model, fitted on development sets; so its softmax is calibrated. */
typedef struct Blend
{
	float4 prior;
	float4 count; /* of the log of the tag count, beside its part in the prior */
	float4 lesk;
	float4 collocations;
	float4 discourse;
} Blend;

static const Blend untrained = {0.5F, 0.37F, 0.9F, 0, 0.5F};
static const Blend by_glosses = {0.42F, 0.43F, 0.4F, 0.28F, 0.6F};
static const Blend by_corpus = {0.64F, 0, 0.3F, 0.58F, 0.9F};

/*
 * Of the cosines with the surrounding words, and with their senses.  Nearby, senses say more than
 * words.  Far off they blur, and what counts is how much better the very words fit.
 */
#define NEAR_WORDS 2.0F
#define NEAR_SENSES 2.5F
#define FAR_WORDS 6.0F
#define FAR_SENSES (-3.3F)

/* A sense that is this far behind the best is not worth the look-ups of its collocations. */
#define HOPELESS 2.5F

/* A less likely sense is left out of its word's direction. */
#define LEAST_PROBABILITY 0.02F

/*
 * Looks again, with each word's direction replaced by that of the senses that it now seems to
 * have.
 */
static void
add_sense_cosines(const Vectors *vectors, Passage *passage, const Int8Vector **directions)
{
	Int8Vector *means = new_array(Int8Vector, passage->tokens.count);
	float4 probabilities[MAX_CANDIDATES];

	for (size_t t = 0; t < passage->tokens.count; t++)
	{
		const TaggedToken *token = &passage->tokens.items[t];
		FloatVector sum = {0};

		if (token->count == 0 || directions[t] == NULL)
			continue;
		CHECK_FOR_INTERRUPTS();
		candidate_probabilities(passage, token, probabilities);
		for (uint32 i = 0; i < token->count; i++)
			if (probabilities[i] > LEAST_PROBABILITY)
				float_vector_add_int8(
					&sum, &vectors->synsets[token_candidates(passage, token)[i].sense->synset],
					probabilities[i]);
		quantize_to_int8(&sum, &means[t]);
		directions[t] = &means[t];
	}
	add_cosines(vectors, passage, directions, NEAR_REACH, NEAR_SENSES);

	add_cosines(vectors, passage, directions, FAR_REACH, FAR_SENSES);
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
score_best(const Resources *resources, Passage *passage)
{
	const Collocations *collocations = resource(resources, &collocations_image);
	const Blend *blend = !collocations->is_trained  ? &untrained
						 : collocations->had_corpus ? &by_corpus
													: &by_glosses;

	for (size_t i = 0; i < passage->candidates.count; i++)
	{
		SenseCandidate *candidate = &passage->candidates.items[i];

		candidate->score *= blend->prior;
		if (blend->count > 0 && candidate->sense->tag_count > 0)
			candidate->score += blend->count * log1pf((float4) candidate->sense->tag_count);
	}
	add_lesk_scores(passage, blend->lesk);
	if (collocations->is_trained)
	{
		const Vectors *vectors = resource(resources, &vectors_image);
		const Int8Vector **directions = word_vectors(vectors, passage);

		add_cosines(vectors, passage, directions, NEAR_REACH, NEAR_WORDS);
		add_cosines(vectors, passage, directions, FAR_REACH, FAR_WORDS);
		for_each_token(token, passage)
			if (token->count > 1)
				add_collocation_scores(collocations, passage, token,
									   best_candidate(passage, token)->score - HOPELESS,
									   blend->collocations);
		add_sense_cosines(vectors, passage, directions);
	}
	add_discourse_scores(passage, blend->discourse);
}
