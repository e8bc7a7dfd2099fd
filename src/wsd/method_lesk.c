/*
 * method_lesk.c
 *	  The methods "lesk" and "original_lesk", which score with gloss/lesk.c.
 *
 * "lesk" compares each candidate's signature with two contexts, its sentence and its passage.  In a
 * context, a term that occurs n times has the weight
 *
 *		sqrt(n) exp(rarity_power idf) lesk_scale(the context's length).
 *
 * The candidate gains in two ways.  The sum of its two overlaps, scaled down for a large signature,
 * is compared with those of its rivals by add_log_ratios().  Such ratios cannot overturn a strong
 * prior, so it also gains most of the logit that lesk() would give it for the sentence, less what
 * is shared by chance.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/lesk.h"
#include "wsd/methods.h"

typedef struct LeskMethodParameters
{
	float4 rarity_power;      /* the IDF alone would give common terms too much weight */
	float4 sentence_weight;   /* beside the passage's weight of one */
	float4 relations_weight;  /* of a term that only linked synsets have */
	float4 size_smoothing;    /* added to a signature's size, whose root divides its overlap */
	float4 chance_idf;        /* the IDF that a sentence shares with a signature by chance */
	float4 logit_share;       /* of the logit that lesk() would give for the rest */
	float4 original_strength; /* the logit for each word that "original_lesk" finds shared */
} LeskMethodParameters;

extern TUNED LeskMethodParameters lesk_method_parameters;

/* Chosen on development sets (see docs/disambiguation.md). */
TUNED LeskMethodParameters lesk_method_parameters = {
	.rarity_power = 0.5F,
	.sentence_weight = 0.5F,
	.relations_weight = 0.3F,
	.size_smoothing = 10,
	.chance_idf = 5,
	.logit_share = 0.93F,
	.original_strength = 0.25F,
};

/* "original_lesk" looks at this many tokens on each side. */
#define ORIGINAL_WINDOW 10

/* A term that more synsets have would get too little weight to be worth looking for. */
#define MAX_SYNSETS_OF_TERM 1000

/* Only so many terms of a signature are read.  A synset with very many links has more. */
#define MAX_ENTRIES 256

#define PREFETCH_TOKENS 4

/* What a candidate shares with the passage.  It holds for every use of the same word. */
typedef struct PassageOverlap
{
	size_t start; /* in the shared entries */
	uint32 count;
	float4 weight;
	float4 scale; /* for the signature's size */
} PassageOverlap;

typedef struct LeskRun
{
	const Passage *passage;
	float4 least_idf; /* of a term that is looked for */
	LeskContext whole;
	LeskContext sentence;
	float4 sentence_scale;
	IdArray shared;           /* the entries of signatures that the passage has too */
	PassageOverlap *overlaps; /* by candidate */
} LeskRun;

/* Makes a context of some tokens, and returns lesk_scale() for its length. */
static float4
fill_context(const LeskRun *run, LeskContext *context, size_t start, size_t end, float4 weight)
{
	const Passage *passage = run->passage;
	uint32 length = 0;
	float4 scale;

	hash_tally_clear(&context->terms);
	for (const TaggedToken *token = passage->tokens.items + start;
		 token < passage->tokens.items + end; token++)
		for (uint32 i = 0; i < token->nterms; i++, length++)
			if (term_idf(passage->signatures, token_terms(passage, token)[i]) >= run->least_idf)
				*hash_tally_enter(&context->terms, token_terms(passage, token)[i]) += 1;
	scale = (float4) lesk_scale(RELEVANCE_IDF, length);
	for (HashTallyEntry *term = context->terms.entries; term < hash_tally_end(&context->terms);
		 term++)
		term->value =
			weight * scale * sqrtf(term->value) *
			expf(lesk_method_parameters.rarity_power * term_idf(passage->signatures, term->id));
	return scale;
}

static inline Signature
shared_signature(const LeskRun *run, PassageOverlap overlap)
{
	return (Signature){run->shared.items + overlap.start, overlap.count};
}

static PassageOverlap
find_passage_overlap(LeskRun *run, const TaggedToken *token, const Sense *sense)
{
	Signature signature = synset_signature(run->passage->signatures, sense->synset);
	PassageOverlap overlap = {run->shared.count};

	signature.count = Min(signature.count, MAX_ENTRIES);
	lesk_shared_entries(&run->whole, signature, &run->shared);

	/* The token's own words are no evidence for it. */
	for (size_t i = overlap.start; i < run->shared.count; i++)
	{
		uint32 term = run->shared.items[i] >> PART_BITS;

		if (term != word_term(run->passage->signatures, sense->word) &&
			!ids_contain(token_terms(run->passage, token), token->nterms, term))
			run->shared.items[overlap.start + overlap.count++] = run->shared.items[i];
	}
	run->shared.count = overlap.start + overlap.count;
	overlap.weight = (float4) lesk_overlap(&run->whole, shared_signature(run, overlap)).weight;
	overlap.scale = 1 / sqrtf((float4) signature.count + lesk_method_parameters.size_smoothing);
	return overlap;
}

/* A sentence can share only what the passage shares, so a signature is read once for a passage. */
static void
score_token(LeskRun *run, const TaggedToken *token, float4 weight)
{
	SenseCandidate *candidates = token_candidates(run->passage, token);
	float4 evidence[MAX_CANDIDATES];

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < token->count; i++)
	{
		PassageOverlap whole;
		Overlap sentence;

		if (candidates[i].is_rare)
			continue;
		if (token->previous == NO_ID)
			whole = find_passage_overlap(run, token, candidates[i].sense);
		else
			whole = run->overlaps[run->passage->tokens.items[token->previous].first + i];
		run->overlaps[token->first + i] = whole;
		sentence = lesk_overlap(&run->sentence, shared_signature(run, whole));
		evidence[i] = whole.scale * (whole.weight + (float4) sentence.weight);
		candidates[i].score += weight * lesk_method_parameters.logit_share * run->sentence_scale *
							   Max((float4) sentence.idf - lesk_method_parameters.chance_idf, 0);
	}
	add_log_ratios(run->passage, token, evidence, weight);
}

static void
prefetch_signatures(const Passage *passage, const TaggedToken *token)
{
	if (token->count < 2 || token->previous != NO_ID)
		return;
	for_each_candidate(candidate, passage, token)
		if (!candidate->is_rare)
			prefetch_signature(passage->signatures, candidate->sense->synset);
}

void
add_lesk_scores(Passage *passage, float4 weight)
{
	const TaggedToken *tokens = passage->tokens.items;
	uint32 nsynsets = passage->signatures->ndocuments;
	LeskScheme scheme;
	LeskRun run = {passage, logf((float4) nsynsets / MAX_SYNSETS_OF_TERM),
				   lesk_context_create(&scheme, 2 * passage->terms.count),
				   lesk_context_create(&scheme, 32),
				   .overlaps = new_array(PassageOverlap, passage->candidates.count)};

	lesk_scheme_init(
		&scheme, passage->signatures, RELEVANCE_IDF,
		(double[NUM_PARTS]){[PART_DEFINITION] = 1,
							[PART_EXAMPLES] = 1,
							[PART_LEMMAS] = 1,
							[PART_RELATIONS] = lesk_method_parameters.relations_weight});
	fill_context(&run, &run.whole, 0, passage->tokens.count, 1);
	for (size_t start = 0, end; start < passage->tokens.count; start = end)
	{
		end = sentence_end(passage, start);
		run.sentence_scale =
			fill_context(&run, &run.sentence, start, end, lesk_method_parameters.sentence_weight);
		for (size_t i = start; i < end; i++)
		{
			prefetch_signatures(passage, token_at(passage, &tokens[i], PREFETCH_TOKENS));
			if (is_contested(passage, &tokens[i]))
				score_token(&run, &tokens[i], weight);
		}
	}
}

void
score_lesk(Resources *resources, Passage *passage)
{
	mark_rare_senses(passage);
	add_lesk_scores(passage, 1);
}

/* As in 1986: counts the words that a definition shares with those of nearby words.  No prior. */
void
score_original_lesk(Resources *resources, Passage *passage)
{
	LeskScheme scheme;
	LeskContext context = lesk_context_create(&scheme, 256);

	lesk_scheme_init(&scheme, passage->signatures, RELEVANCE_COUNT,
					 (double[NUM_PARTS]){[PART_DEFINITION] = 1});
	for_each_token(token, passage)
	{
		if (token->count < 2)
			continue;
		hash_tally_clear(&context.terms);
		for (int offset = -ORIGINAL_WINDOW; offset <= ORIGINAL_WINDOW; offset++)
		{
			uint32 term = token_at(passage, token, offset)->term;

			if (term == NO_ID || term == token->term)
				continue;
			lesk_context_add(&context, term, 1);
			lesk_context_add_glosses(&context, term, 1 << PART_DEFINITION, 1);
		}
		for (uint32 i = 0; i < token->nterms; i++)
			lesk_context_remove(&context, token_terms(passage, token)[i]);
		for_each_candidate(candidate, passage, token)
			candidate->score =
				lesk_method_parameters.original_strength *
				(float4) lesk_overlap(&context,
									  own_signature(scheme.signatures, candidate->sense->synset))
					.weight;
	}
}
