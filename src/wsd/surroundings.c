/*
 * surroundings.c
 *	  For each token, the sum of the vectors around it.
 *
 * A vector's weight is its term's IDF times exp(-distance / reach), so each sum follows from its
 * neighbour's: one pass from the right, and one from the left.
 */
#include "postgres.h"

#include <math.h>

#include "util/tally.h"
#include "wsd/surroundings.h"

/* Of the weight around a token, less than this share is what rounding left of its own word. */
#define LEAST_SHARE 1e-3F

/* What has come so far in one pass. */
typedef struct Sweep
{
	FloatVector sum;
	float4 weight;
	float4 repeats; /* the part of that which the token's own term has */
} Sweep;

typedef struct Comparison
{
	const Vectors *vectors;
	const Passage *passage;
	float4 weight;
} Comparison;

/* By token; NULL for one that tells nothing. */
const Int8Vector **
word_vectors(const Vectors *vectors, const Passage *passage)
{
	const Int8Vector **directions = new_zeroed_array(const Int8Vector *, passage->tokens.count);

	for (size_t i = 0; i < passage->tokens.count; i++)
	{
		const TaggedToken *token = &passage->tokens.items[i];

		if (token->term != NO_ID && !token->is_clitic && vectors->terms[token->term].scale > 0)
		{
			directions[i] = &vectors->terms[token->term];
			prefetch_bytes(directions[i], sizeof(Int8Vector));
		}
	}
	return directions;
}

/* Calls back with what lies on one side of each token that has a choice of senses. */
static void
sweep(const Passage *passage, const Int8Vector **directions, float4 reach, int step,
	  void (*visit)(void *state, size_t index, const Sweep *before, float4 fading), void *state)
{
	static Tally last_seen;
	float4 *repeats = new_array(float4, passage->tokens.count);
	int count = (int) passage->tokens.count;
	int last = step > 0 ? 0 : count - 1;
	Sweep sweep = {0};

	tally_reset(&last_seen, term_count(passage->signatures));
	for (int i = last; i >= 0 && i < count; i += step)
	{
		const TaggedToken *token = &passage->tokens.items[i];
		float4 fading;

		if (token->count < 2 && directions[i] == NULL)
			continue;
		fading = expf((float4) -abs(i - last) / reach);
		sweep.repeats = 0;
		if (directions[i])
		{
			/* Places count from the start of the sweep, so that they rise. */
			int place = step > 0 ? i + 1 : count - i;
			int earlier = (int) last_seen.values[token->term];

			if (earlier > 0)
				sweep.repeats = repeats[earlier - 1] * expf((float4) (earlier - place) / reach);
			repeats[place - 1] = sweep.repeats + token_weight(passage, token);
			tally_raise(&last_seen, token->term, (float4) place);
		}
		if (token->count > 1)
			visit(state, i, &sweep, fading);
		if (directions[i])
		{
			float_vector_blend(&sweep.sum, fading, directions[i], token_weight(passage, token));
			sweep.weight = sweep.weight * fading + token_weight(passage, token);
			last = i;
		}
	}
	pfree(repeats);
}

typedef struct Summing
{
	const Passage *passage;
	const Int8Vector **directions;
	Sweep *stack; /* the right sides, of the tokens that are yet to come from the left */
	SurroundingsCallback callback;
	void *state;
} Summing;

static void
keep_right_side(void *state, size_t index, const Sweep *right, float4 fading)
{
	Sweep *kept = ((Summing *) state)->stack++;

	*kept = (Sweep){.weight = right->weight * fading, .repeats = right->repeats};
	float_vector_add(&kept->sum, &right->sum, fading);
}

static void
join_sides(void *state, size_t index, const Sweep *left, float4 fading)
{
	Summing *summing = state;
	Sweep *both = --summing->stack;

	CHECK_FOR_INTERRUPTS();
	both->weight += left->weight * fading;
	both->repeats += left->repeats;
	if (both->weight - both->repeats <= LEAST_SHARE * both->weight)
		return;
	float_vector_add(&both->sum, &left->sum, fading);
	if (both->repeats > 0)
		float_vector_add_int8(&both->sum, summing->directions[index], -both->repeats);
	summing->callback(summing->state, &summing->passage->tokens.items[index], &both->sum);
}

/* For each token that has a choice of senses, and a word near it other than its own. */
void
sum_surroundings(const Passage *passage, const Int8Vector **directions, float4 reach,
				 SurroundingsCallback callback, void *state)
{
	Summing summing = {passage, directions, NULL, callback, state};
	size_t count = 0;

	for_each_token(token, passage)
		count += token->count > 1;
	summing.stack = new_array(Sweep, count);
	sweep(passage, directions, reach, -1, keep_right_side, &summing);
	sweep(passage, directions, reach, 1, join_sides, &summing);
	pfree(summing.stack);
}

static void
compare_candidates(void *state, const TaggedToken *token, const FloatVector *sum)
{
	const Comparison *comparison = state;
	const Int8Vector *synsets = comparison->vectors->synsets;
	Int16Vector bearing;

	for_each_candidate(candidate, comparison->passage, token)
		prefetch_bytes(&synsets[candidate->sense->synset], sizeof(Int8Vector));
	quantize_to_int16(sum, &bearing);
	for_each_candidate(candidate, comparison->passage, token)
		candidate->score +=
			comparison->weight * int16_vector_cosine(&bearing, &synsets[candidate->sense->synset]);
}

/* Adds to each candidate's score its cosine with its token's surroundings. */
void
add_cosines(const Vectors *vectors, Passage *passage, const Int8Vector **directions, float4 reach,
			float4 weight)
{
	sum_surroundings(passage, directions, reach, compare_candidates,
					 &(Comparison){vectors, passage, weight});
}
