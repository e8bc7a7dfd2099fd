/*
 * method_joint.c
 *	  The methods that let the senses of a sentence's words vouch for each other.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/bags.h"
#include "similarity/measures.h"
#include "wsd/methods.h"

/* What relatedness is worth beside the log of the prior. */
#define ITERATIVE_STRENGTH 5
#define VITERBI_STRENGTH 7
#define SIMILARITY_STRENGTH 0.7F

/* Any two nouns are somewhat alike; only close ones should count. */
#define SIMILARITY_POWER 4

/* The tokens of a sentence that have senses. */
typedef struct Words
{
	int count;
	const TaggedToken *items[LONGEST_SENTENCE];
} Words;

static void
by_sentence(Passage *passage, void (*score)(Passage *passage, Words *words))
{
	for (size_t start = 0, end; start < passage->tokens.count; start = end)
	{
		Words words = {0};

		end = sentence_end(passage, start);
		for (const TaggedToken *token = passage->tokens.items + start;
			 token < passage->tokens.items + end; token++)
			if (token->count > 0 && !token->form->is_stop)
				words.items[words.count++] = token;
		score(passage, &words);
	}
}

/* A word is no evidence for itself. */
static bool
same_word(const Passage *passage, const TaggedToken *a, const TaggedToken *b)
{
	return token_candidates(passage, a)->sense->word == token_candidates(passage, b)->sense->word;
}

static float4
certainty(const Passage *passage, const TaggedToken *token)
{
	float4 probabilities[MAX_CANDIDATES];

	candidate_probabilities(passage, token, probabilities);
	return probabilities[best_candidate(passage, token) - token_candidates(passage, token)];
}

/* Fixes the most certain word, lets its sense speak for related ones, and repeats. */
static void
fix_in_turn(Passage *passage, Words *open)
{
	const Signatures *signatures = passage->signatures;

	while (open->count > 1)
	{
		float4 most = -1;
		int surest = 0;
		const TaggedToken *fixed;

		for (int i = 0; i < open->count; i++)
		{
			float4 value = certainty(passage, open->items[i]);

			surest = value > most ? i : surest;
			most = Max(most, value);
		}
		fixed = open->items[surest];
		open->items[surest] = open->items[--open->count];
		bag_take(signatures, best_candidate(passage, fixed)->sense->synset);
		for (int i = 0; i < open->count; i++)
			if (!same_word(passage, fixed, open->items[i]))
				for_each_candidate(candidate, passage, open->items[i])
					candidate->score += ITERATIVE_STRENGTH *
										(float4) bag_cosine(signatures, candidate->sense->synset);
	}
}

void
score_iterative(const Resources *resources, Passage *passage)
{
	by_sentence(passage, fix_in_turn);
}

/* Adds to each sense the score of the best path that reaches it from one end of the chain. */
static void
add_best_paths(Passage *passage, const Words *words, int step)
{
	const Signatures *signatures = passage->signatures;
	float4 paths[2][MAX_CANDIDATES] = {0};
	int first = step > 0 ? 0 : words->count - 1;

	for (int n = 1; n < words->count; n++)
	{
		const TaggedToken *from = words->items[first + (n - 1) * step];
		const TaggedToken *to = words->items[first + n * step];
		float4 strength = same_word(passage, from, to) ? 0 : VITERBI_STRENGTH;
		const float4 *old = paths[(n - 1) % 2];
		float4 *new = paths[n % 2];

		for (uint32 j = 0; j < to->count; j++)
			new[j] = -INFINITY;
		for (uint32 i = 0; i < from->count; i++)
		{
			const SenseCandidate *source = &token_candidates(passage, from)[i];

			bag_take(signatures, source->sense->synset);
			for (uint32 j = 0; j < to->count; j++)
				new[j] = fmaxf(
					new[j],
					old[i] + source->log_prior +
						strength * (float4) bag_cosine(
									   signatures, token_candidates(passage, to)[j].sense->synset));
		}
		for (uint32 j = 0; j < to->count; j++)
			token_candidates(passage, to)[j].score += new[j];
	}
}

/* Each sense ends up with the score of the best path through it, so the best path wins. */
static void
follow_chain(Passage *passage, Words *words)
{
	add_best_paths(passage, words, 1);
	add_best_paths(passage, words, -1);
}

void
score_viterbi(const Resources *resources, Passage *passage)
{
	by_sentence(passage, follow_chain);
}

static double
closest_sense(const Passage *passage, const Measure *measure, uint32 synset,
			  const TaggedToken *other)
{
	const Taxonomy *taxonomy = passage->signatures->links->taxonomy;
	double closest = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_candidate(candidate, passage, other)
		closest = fmax(closest, measure->score(taxonomy, NULL, synset_ref(taxonomy, synset),
											   synset_ref(taxonomy, candidate->sense->synset)));
	return closest;
}

/* Sums, over the other words of its class, a sense's greatest similarity to one of theirs. */
static void
sum_similarities(Passage *passage, Words *words)
{
	const Measure *measure = find_measure(STR("wup"));

	for (int i = 0; i < words->count; i++)
		for (int j = 0; j < words->count && words->items[i]->count > 1; j++)
			if (words->items[i]->tag == words->items[j]->tag &&
				!same_word(passage, words->items[i], words->items[j]))
				for_each_candidate(candidate, passage, words->items[i])
					candidate->score +=
						SIMILARITY_STRENGTH *
						(float4) pow(closest_sense(passage, measure, candidate->sense->synset,
												   words->items[j]),
									 SIMILARITY_POWER);
}

void
score_similarity(const Resources *resources, Passage *passage)
{
	by_sentence(passage, sum_similarities);
}
