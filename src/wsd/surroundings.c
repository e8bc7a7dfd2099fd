/*
 * surroundings.c
 *	  For each token, the sum of the vectors around it.
 *
 * A vector's weight is token_weight() times exp(-distance / reach).  Each sum therefore follows
 * from its neighbour's, and one sweep from the right and one from the left give them all.
 * Other uses of the token's own term are no evidence for it, and are subtracted.
 */
#include "postgres.h"

#include <math.h>

#include "util/tally.h"
#include "wsd/surroundings.h"

/* If other words have less than this share of the weight around a token, it is a rounding error. */
#define LEAST_SHARE 1e-3F

/* The weighted sum of the vectors that a sweep has passed. */
typedef struct Sweep
{
	FloatVector sum;
	float4 weight;
	float4 repeats; /* the part of that which the token's own term has */
} Sweep;

typedef struct CosineScoring
{
	const Vectors *vectors;
	const Passage *passage;
	float4 weight;
} CosineScoring;

/* By token; NULL for one that tells nothing. */
const Int8Vector **
word_vectors(const Vectors *vectors, const Passage *passage)
{
	const Int8Vector **token_vectors = new_zeroed_array(const Int8Vector *, passage->tokens.count);

	for (size_t i = 0; i < passage->tokens.count; i++)
	{
		const TaggedToken *token = &passage->tokens.items[i];

		if (token->term != NO_ID && !token->is_clitic &&
			term_vector(vectors, token->term)->scale > 0)
		{
			token_vectors[i] = term_vector(vectors, token->term);
			prefetch_bytes(token_vectors[i], sizeof(Int8Vector));
		}
	}
	return token_vectors;
}

/* Calls back with what lies on one side of each token that has a choice of senses. */
static void
sweep(const Passage *passage, const Int8Vector **token_vectors, float4 reach, int step,
	  void (*visit)(void *state, size_t index, const Sweep *before, float4 decay), void *state)
{
	HashTally last_seen = hash_tally_create(passage->terms.count); /* by term: its last place */
	float4 *repeats = new_array(float4, passage->tokens.count);
	int count = (int) passage->tokens.count;
	int last = step > 0 ? 0 : count - 1;
	Sweep sweep = {};

	for (int i = last; i >= 0 && i < count; i += step)
	{
		const TaggedToken *token = &passage->tokens.items[i];
		float4 decay;

		if (token->count < 2 && token_vectors[i] == NULL)
			continue;
		decay = expf((float4) -abs(i - last) / reach);
		sweep.repeats = 0;
		if (token_vectors[i])
		{
			/* Places count from the start of the sweep, so that they rise. */
			int place = step > 0 ? i + 1 : count - i;
			float4 *last_place = hash_tally_enter(&last_seen, token->term);
			int earlier = (int) *last_place;

			if (earlier > 0)
				sweep.repeats = repeats[earlier - 1] * expf((float4) (earlier - place) / reach);
			repeats[place - 1] = sweep.repeats + token_weight(passage, token);
			*last_place = (float4) place;
		}
		if (token->count > 1)
			visit(state, i, &sweep, decay);
		if (token_vectors[i])
		{
			float_vector_blend(&sweep.sum, decay, token_vectors[i], token_weight(passage, token));
			sweep.weight = sweep.weight * decay + token_weight(passage, token);
			last = i;
		}
	}
	pfree(repeats);
	hash_tally_free(&last_seen);
}

typedef struct Summing
{
	const Passage *passage;
	const Int8Vector **token_vectors;
	Sweep *stack; /* the right sides, of the tokens that are yet to come from the left */
	SurroundingsCallback callback;
	void *state;
} Summing;

static void
keep_right_side(void *state, size_t index, const Sweep *right, float4 decay)
{
	Sweep *kept = ((Summing *) state)->stack++;

	*kept = (Sweep){.weight = right->weight * decay, .repeats = right->repeats};
	float_vector_add(&kept->sum, &right->sum, decay);
}

static void
join_sides(void *state, size_t index, const Sweep *left, float4 decay)
{
	Summing *summing = state;
	Sweep *both = --summing->stack;

	CHECK_FOR_INTERRUPTS();
	both->weight += left->weight * decay;
	both->repeats += left->repeats;
	if (both->weight - both->repeats <= LEAST_SHARE * both->weight)
		return;
	float_vector_add(&both->sum, &left->sum, decay);
	if (both->repeats > 0)
		float_vector_add_int8(&both->sum, summing->token_vectors[index], -both->repeats);
	summing->callback(summing->state, &summing->passage->tokens.items[index], &both->sum);
}

/* For each token that has a choice of senses, and a word near it other than its own. */
void
sum_surroundings(const Passage *passage, const Int8Vector **token_vectors, float4 reach,
				 SurroundingsCallback callback, void *state)
{
	Summing summing = {passage, token_vectors, NULL, callback, state};
	size_t count = 0;

	for_each_token(token, passage)
		count += token->count > 1;
	summing.stack = new_array(Sweep, count);
	sweep(passage, token_vectors, reach, -1, keep_right_side, &summing);
	sweep(passage, token_vectors, reach, 1, join_sides, &summing);
	pfree(summing.stack);
}

static void
compare_candidates(void *state, const TaggedToken *token, const FloatVector *sum)
{
	const CosineScoring *scoring = state;
	Int16Vector quantized;

	for_each_candidate(candidate, scoring->passage, token)
		prefetch_bytes(synset_vector(scoring->vectors, candidate->sense->synset),
					   sizeof(Int8Vector));
	quantize_to_int16(sum, &quantized);
	for_each_candidate(candidate, scoring->passage, token)
		candidate->score +=
			scoring->weight *
			int16_vector_cosine(&quantized,
								synset_vector(scoring->vectors, candidate->sense->synset));
}

/* Adds to each candidate's score its cosine with its token's surroundings. */
void
add_cosines(const Vectors *vectors, Passage *passage, const Int8Vector **token_vectors,
			float4 reach, float4 weight)
{
	sum_surroundings(passage, token_vectors, reach, compare_candidates,
					 &(CosineScoring){vectors, passage, weight});
}
