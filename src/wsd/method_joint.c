/*
 * method_joint.c
 *	  The methods that choose the senses of a sentence's words jointly.
 *
 * "iterative" fixes the word whose sense is most certain, adds to the other words' senses the
 * cosine of their signatures with that sense's, and repeats.
 *
 * "viterbi" finds the sequence of senses with the greatest sum of log priors and of cosines between
 * neighbours, by the Viterbi algorithm.
 *
 * "similarity" gives a sense, for each other word of its class, a power of its greatest Wu-Palmer
 * similarity to a sense of that word.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/lesk.h"
#include "similarity/measures.h"
#include "wsd/methods.h"

typedef struct JointParameters
{
	/* What relatedness is worth beside the log of the prior. */
	float4 iterative_strength;
	float4 viterbi_strength;
	float4 similarity_strength;
	float4
		similarity_power; /* any two nouns are somewhat alike, but only close ones should count */
} JointParameters;

extern TUNED JointParameters joint_parameters;

/* Chosen on development sets (see docs/disambiguation.md). */
TUNED JointParameters joint_parameters = {
	.iterative_strength = 5,
	.viterbi_strength = 7,
	.similarity_strength = 0.7F,
	.similarity_power = 4,
};

/* The tokens of a sentence that have senses. */
typedef struct SentenceWords
{
	LeskContext *context; /* for the cosines of signatures */
	int count;
	const TaggedToken *items[LONGEST_SENTENCE];
} SentenceWords;

static void
by_sentence(Passage *passage, void (*score)(Passage *passage, SentenceWords *words))
{
	LeskScheme scheme;
	LeskContext context = lesk_context_create(&scheme, 256);

	lesk_scheme_init(&scheme, passage->signatures, RELEVANCE_COSINE, default_part_weights);
	for (size_t start = 0, end; start < passage->tokens.count; start = end)
	{
		SentenceWords words = {&context};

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

/* The words that are not fixed yet are "open". */
static void
fix_in_turn(Passage *passage, SentenceWords *open)
{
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
		lesk_context_from_synset(open->context, best_candidate(passage, fixed)->sense->synset);
		for (int i = 0; i < open->count; i++)
			if (!same_word(passage, fixed, open->items[i]))
				for_each_candidate(candidate, passage, open->items[i])
					candidate->score +=
						joint_parameters.iterative_strength *
						(float4) lesk_synset_score(open->context, candidate->sense->synset);
	}
}

void
score_iterative(Resources *resources, Passage *passage)
{
	by_sentence(passage, fix_in_turn);
}

/* Adds to each sense the score of the best path that reaches it from one end of the chain. */
static void
add_best_paths(Passage *passage, const SentenceWords *words, int step)
{
	float4 paths[2][MAX_CANDIDATES] = {};
	int first = step > 0 ? 0 : words->count - 1;

	for (int n = 1; n < words->count; n++)
	{
		const TaggedToken *from = words->items[first + (n - 1) * step];
		const TaggedToken *to = words->items[first + n * step];
		float4 strength = same_word(passage, from, to) ? 0 : joint_parameters.viterbi_strength;
		const float4 *old = paths[(n - 1) % 2];
		float4 *new = paths[n % 2];

		for (uint32 j = 0; j < to->count; j++)
			new[j] = -INFINITY;
		for (uint32 i = 0; i < from->count; i++)
		{
			const SenseCandidate *source = &token_candidates(passage, from)[i];

			lesk_context_from_synset(words->context, source->sense->synset);
			for (uint32 j = 0; j < to->count; j++)
				new[j] = fmaxf(new[j],
							   old[i] + source->log_prior +
								   strength * (float4) lesk_synset_score(
												  words->context,
												  token_candidates(passage, to)[j].sense->synset));
		}
		for (uint32 j = 0; j < to->count; j++)
			token_candidates(passage, to)[j].score += new[j];
	}
}

/* Each sense ends up with the score of the best path through it, so the best path wins. */
static void
follow_chain(Passage *passage, SentenceWords *words)
{
	add_best_paths(passage, words, 1);
	add_best_paths(passage, words, -1);
}

void
score_viterbi(Resources *resources, Passage *passage)
{
	by_sentence(passage, follow_chain);
}

static double
closest_sense(const Passage *passage, Scorer *scorer, uint32 synset, const TaggedToken *other)
{
	const Taxonomy *taxonomy = passage->signatures->links->taxonomy;
	double closest = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_candidate(candidate, passage, other)
		closest =
			fmax(closest, scorer->measure->score(scorer, synset_ref(taxonomy, synset),
												 synset_ref(taxonomy, candidate->sense->synset)));
	return closest;
}

/* Sums, over the other words of its class, a sense's greatest similarity to one of theirs. */
static void
sum_similarities(Passage *passage, SentenceWords *words)
{
	Scorer scorer = {find_measure(STR("wup")), passage->signatures->links->taxonomy};

	for (int i = 0; i < words->count; i++)
		for (int j = 0; j < words->count && words->items[i]->count > 1; j++)
			if (words->items[i]->tag == words->items[j]->tag &&
				!same_word(passage, words->items[i], words->items[j]))
				for_each_candidate(candidate, passage, words->items[i])
					candidate->score +=
						joint_parameters.similarity_strength *
						(float4) pow(closest_sense(passage, &scorer, candidate->sense->synset,
												   words->items[j]),
									 joint_parameters.similarity_power);
}

void
score_similarity(Resources *resources, Passage *passage)
{
	by_sentence(passage, sum_similarities);
}
