/*
 * candidates.c
 *	  Lists the senses that a passage's tokens may have, and keeps their scores.
 */
#include "postgres.h"

#include <math.h>

#include "math/logistic.h"
#include "util/tally.h"
#include "wsd/candidates.h"

/* The margin trades accuracy for speed.  The others were chosen on development sets. */
TUNED PassageParameters passage_parameters = {
	.rare_margin = 3,
	.class_weights = {[CLASS_NOUN] = 1,
					  [CLASS_VERB] = 0.6F,
					  [CLASS_ADJECTIVE] = 1,
					  [CLASS_ADVERB] = 0.3F,
					  [CLASS_OTHER] = 0.3F},
	.max_idf = 7.5F,
	.near_reach = 2,
	.far_reach = 30,
};

#define PREFETCH_TOKENS 3

/* Returns whether one of the senses is jargon. */
static bool
add_senses(Passage *passage, TaggedToken *token, const FormLemma *base, float4 log_share)
{
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;
	uint32 earlier = token->count;
	bool has_jargon = false;

	for_each_in(sense, lexicon->senses, base->word)
	{
		float4 log_prior = sense->log_prior + log_share;
		uint32 same = 0;

		if (word_class(sense->pos) != base->class || token->count == MAX_CANDIDATES)
			continue;
		while (same < earlier &&
			   token_candidates(passage, token)[same].sense->synset != sense->synset)
			same++;
		if (same < earlier)
			continue;
		if (sense->is_name ? !token->is_capital && !token->starts_sentence : token->is_capital)
			log_prior -= sense->is_name ? prior_parameters.name_in_lower_case
										: prior_parameters.word_with_capital;
		array_push(&passage->candidates, (SenseCandidate){sense, log_prior, log_prior});
		token->count++;
		has_jargon |= sense_is_jargon(sense);
	}
	return has_jargon;
}

static float4
greatest_log_prior(const Passage *passage, const TaggedToken *token)
{
	float4 greatest = -INFINITY;

	for_each_candidate(candidate, passage, token)
		greatest = Max(greatest, candidate->log_prior);
	return greatest;
}

static void
raise_jargon(Passage *passage, const TaggedToken *token)
{
	float4 likeliest = greatest_log_prior(passage, token);

	for_each_candidate(candidate, passage, token)
		if (sense_is_jargon(candidate->sense))
			candidate->score = candidate->log_prior =
				jargon_log_prior(candidate->log_prior, likeliest);
}

/* A lemma that the caller gave is taken as it is if it has senses, and otherwise as a form. */
static void
add_candidates(Passage *passage, TaggedToken *token)
{
	const Form *form = token->lemmas;
	bool is_given = token->label && token->label->word != NO_ID;
	bool has_jargon = false;

	for (uint32 i = 0; i < form->nbases && is_given; i++)
		if (form->bases[i].class == token->tag && form->bases[i].word == token->label->word)
			has_jargon |= add_senses(passage, token, &form->bases[i], 0);
	if (token->count == 0)
		for (uint32 i = 0; i < form->nbases; i++)
			if (form->bases[i].class == token->tag)
				has_jargon |= add_senses(passage, token, &form->bases[i],
										 prior_parameters.lemma_weight * form->bases[i].log_share);
	if (has_jargon)
		raise_jargon(passage, token);
}

static bool
same_candidates(const Passage *passage, const TaggedToken *a, const TaggedToken *b)
{
	const SenseCandidate *ours = token_candidates(passage, a);
	const SenseCandidate *theirs = token_candidates(passage, b);
	bool same = a->count == b->count;

	for (uint32 i = 0; i < a->count && same; i++)
		same = ours[i].sense == theirs[i].sense && ours[i].log_prior == theirs[i].log_prior;
	return same;
}

/* Reaching a word's senses takes two dependent loads, so the first is started further ahead. */
static inline void
prefetch_senses(const Lexicon *lexicon, const Passage *passage, const TaggedToken *token)
{
	const Form *near = token_at(passage, token, PREFETCH_TOKENS)->lemmas;
	const Form *far = token_at(passage, token, 2 * PREFETCH_TOKENS)->lemmas;

	for (uint32 i = 0; i < far->nbases; i++)
		group_prefetch(lexicon->senses, far->bases[i].word);
	for (uint32 i = 0; i < near->nbases; i++)
	{
		const Sense *senses = group_first(lexicon->senses, near->bases[i].word);

		__builtin_prefetch(senses);
		__builtin_prefetch(senses + 2);
	}
}

/* The tokens must have their tags.  Each candidate's score starts as its prior. */
void
list_candidates(Passage *passage)
{
	HashTally last_seen =
		hash_tally_create(passage->tokens.count / 2); /* by first sense: 1 + token */
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;

	passage->candidates.count = 0;
	for_each_token(token, passage)
	{
		float4 *last;

		CHECK_FOR_INTERRUPTS();
		prefetch_senses(lexicon, passage, token);
		token->first = passage->candidates.count;
		token->count = 0;
		token->previous = NO_ID;
		if (token->tag != CLASS_OTHER || !(token->form->is_stop || token->is_clitic) ||
			token->label)
			add_candidates(passage, token);
		if (token->count == 0)
			continue;

		last = hash_tally_enter(&last_seen, token_candidates(passage, token)->sense->id);
		token->previous = (uint32) *last - 1;
		*last = (float4) (token - passage->tokens.items + 1);
		if (token->previous != NO_ID &&
			!same_candidates(passage, token, &passage->tokens.items[token->previous]))
			token->previous = NO_ID;
	}
	hash_tally_free(&last_seen);
}

/* Marks the candidates that are too unlikely to be worth seeking evidence for. */
void
mark_rare_senses(Passage *passage)
{
	for_each_token(token, passage)
	{
		float4 least = greatest_log_prior(passage, token) - passage_parameters.rare_margin;

		for_each_candidate(candidate, passage, token)
			candidate->is_rare = candidate->log_prior < least;
	}
}

/* Ties go to the more frequent sense.  The token must have a candidate. */
const SenseCandidate *
best_candidate(const Passage *passage, const TaggedToken *token)
{
	const SenseCandidate *best = token_candidates(passage, token);

	for_each_candidate(other, passage, token)
		if (other->score > best->score ||
			(other->score == best->score && other->log_prior > best->log_prior))
			best = other;
	return best;
}

void
candidate_probabilities(const Passage *passage, const TaggedToken *token, float4 *result)
{
	for (uint32 i = 0; i < token->count; i++)
		result[i] = token_candidates(passage, token)[i].score;
	softmax(result, token->count);
}

/*
 * Adds evidence that has no scale of its own: only the ratios among a token's candidates count.
 * Each score gains weight * log((evidence / mean + 1) / 2), which is finite for a candidate without
 * evidence.  A rare candidate gains nothing, like an average one.
 */
void
add_log_ratios(const Passage *passage, const TaggedToken *token, const float4 *evidence,
			   float4 weight)
{
	SenseCandidate *candidates = token_candidates(passage, token);
	float4 total = 0;
	float4 count = 0;

	for (uint32 i = 0; i < token->count; i++)
		if (!candidates[i].is_rare)
		{
			total += evidence[i];
			count++;
		}
	for (uint32 i = 0; i < token->count && total > 0; i++)
		if (!candidates[i].is_rare)
			candidates[i].score += weight * logf((evidence[i] / total * count + 1) / 2);
}

/* How much a token with a term says about the others: nouns most, and rare words more. */
float4
token_weight(const Passage *passage, const TaggedToken *token)
{
	return passage_parameters.class_weights[token->tag] *
		   Min(term_idf(passage->signatures, token->term), passage_parameters.max_idf);
}
