/*
 * candidates.c
 *	  Lists the senses that a passage's tokens may have, and keeps their scores.
 */
#include "postgres.h"

#include <math.h>

#include "math/logistic.h"
#include "util/tally.h"
#include "wsd/candidates.h"

/* How far a candidate's log prior is behind the best if it is remote. */
#define REMOTE 3

/* A rarer term is no better evidence for it. */
#define MAX_IDF 7.5F

/* The prior has the senses' counts already, and so part of each lemma's share. */
#define LEMMA_SHARE_WEIGHT 0.5F

/* What it costs a sense that the text and the lexicon disagree about its capital. */
#define NAME_IN_LOWER_CASE 2
#define WORD_WITH_CAPITAL 1

#define PREFETCH_TOKENS 3

static void
add_senses(Passage *passage, TaggedToken *token, const FormLemma *base, float4 log_share)
{
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;
	uint32 earlier = token->count;

	for_each_member(i, lexicon->sense_starts, base->word)
	{
		const Sense *sense = &lexicon->senses[i];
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
			log_prior -= sense->is_name ? NAME_IN_LOWER_CASE : WORD_WITH_CAPITAL;
		array_push(&passage->candidates, (SenseCandidate){sense, log_prior, log_prior});
		token->count++;
	}
}

/* A lemma that the caller gave stands for itself, if it can; else for what it is a form of. */
static void
add_candidates(Passage *passage, TaggedToken *token)
{
	const Form *form = token->lemmas;
	bool is_given = token->label && token->label->word != NO_ID;

	for (uint32 i = 0; i < form->nbases && is_given; i++)
		if (form->bases[i].class == token->tag && form->bases[i].word == token->label->word)
			add_senses(passage, token, &form->bases[i], 0);
	if (token->count > 0)
		return;
	for (uint32 i = 0; i < form->nbases; i++)
		if (form->bases[i].class == token->tag)
			add_senses(passage, token, &form->bases[i],
					   LEMMA_SHARE_WEIGHT * form->bases[i].log_share);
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

/* A word's senses are two steps away, so each step is taken for a token further ahead. */
static inline void
prefetch_senses(const Lexicon *lexicon, const Passage *passage, const TaggedToken *token)
{
	const Form *near = token_at(passage, token, PREFETCH_TOKENS)->lemmas;
	const Form *far = token_at(passage, token, 2 * PREFETCH_TOKENS)->lemmas;

	for (uint32 i = 0; i < far->nbases; i++)
		__builtin_prefetch(&lexicon->sense_starts[far->bases[i].word]);
	for (uint32 i = 0; i < near->nbases; i++)
	{
		const Sense *senses = &lexicon->senses[lexicon->sense_starts[near->bases[i].word]];

		__builtin_prefetch(senses);
		__builtin_prefetch(senses + 3);
	}
}

/* The tokens must have their tags.  Each candidate's score starts as its prior. */
void
list_candidates(Passage *passage)
{
	static Tally last_seen;
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;

	tally_reset(&last_seen, lexicon->sense_starts[word_count(lexicon)]);
	passage->candidates.count = 0;
	for_each_token(token, passage)
	{
		uint32 sense;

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

		sense = token_candidates(passage, token)->sense - lexicon->senses;
		token->previous = (uint32) last_seen.values[sense] - 1;
		tally_raise(&last_seen, sense, (float4) (token - passage->tokens.items + 1));
		if (token->previous != NO_ID &&
			!same_candidates(passage, token, &passage->tokens.items[token->previous]))
			token->previous = NO_ID;
	}
}

/* Marks the candidates that are remote. */
void
set_rare_senses_aside(Passage *passage)
{
	for_each_token(token, passage)
	{
		float4 least = -INFINITY;

		for_each_candidate(candidate, passage, token)
			least = Max(least, candidate->log_prior - REMOTE);

		for_each_candidate(candidate, passage, token)
			candidate->is_remote = candidate->log_prior < least;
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
 * The mean is added to each, so that having none is not fatal.  A remote one counts as average.
 */
void
add_log_ratios(const Passage *passage, const TaggedToken *token, const float4 *evidence,
			   float4 weight)
{
	SenseCandidate *candidates = token_candidates(passage, token);
	float4 total = 0;
	float4 count = 0;

	for (uint32 i = 0; i < token->count; i++)
		if (!candidates[i].is_remote)
		{
			total += evidence[i];
			count++;
		}
	for (uint32 i = 0; i < token->count && total > 0; i++)
		if (!candidates[i].is_remote)
			candidates[i].score += weight * logf((evidence[i] / total * count + 1) / 2);
}

/* How much a token with a term says about the others: nouns most, and rare words more. */
float4
token_weight(const Passage *passage, const TaggedToken *token)
{
	static const float4 class_weights[NUM_CLASSES] = {1, 0.6F, 1, 0.3F, 0.3F};

	return class_weights[token->tag] * Min(passage->signatures->idf[token->term], MAX_IDF);
}
