/*
 * method_lesk.c
 *	  Lesk for all words at once.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/lesk.h"
#include "util/tally.h"
#include "wsd/methods.h"

/* Lesk's window: this many tokens each way. */
#define ORIGINAL_REACH 10
#define ORIGINAL_STRENGTH 0.25F

/* A shared term counts for its rarity to this power; the IDF is too kind to common ones. */
#define RARITY_POWER 0.5F

/* The sentence weighs this much beside the whole passage, each damped by its length. */
#define SENTENCE_WEIGHT 0.5F
#define LENGTH_DAMPING 0.7F

#define RELATIONS_WEIGHT 0.3F

/* Ratios cannot overturn a strong prior; the IDF that a sentence shares beyond chance can. */
#define SHARED_STRENGTH 0.65F
#define CHANCE_IDF 5

/* A commoner term has too little weight to be worth finding; a small lexicon has no such terms. */
#define MAX_SYNSETS_OF_TERM 1000

/* A hub's further neighbours are not read. */
#define MAX_ENTRIES 256

#define FILTER_BITS 65536
#define PREFETCH_TOKENS 4

/* A term of a signature that the passage has. */
typedef struct Hit
{
	uint32 term;
	float4 weight;
} Hit;

/* What a sense shares with the passage. */
typedef struct Overlap
{
	size_t start; /* in the hits */
	size_t end;
	float4 scale; /* a large signature shares more by chance */
	float4 score;
} Overlap;

typedef struct Matcher
{
	const Passage *passage;
	float4 part_weights[1 << NUM_STORED_PARTS];
	ARRAY_OF(Hit) hits;
	float4 damping;                  /* of the current sentence */
	Overlap *overlaps;               /* by candidate */
	uint64 filter[FILTER_BITS / 64]; /* by a term's low bits: the passage may have it */
} Matcher;

static Tally whole;
static Tally sentence;

/* Returns the damping for their number. */
static float4
weigh_terms(const Passage *passage, size_t start, size_t end, float4 weight, Tally *terms)
{
	const Signatures *signatures = passage->signatures;
	float4 length = 0;
	float4 damping;

	tally_reset(terms, term_count(signatures));
	for (const TaggedToken *token = passage->tokens.items + start;
		 token < passage->tokens.items + end; token++)
		for (uint32 i = 0; i < token->nterms; i++, length++)
			tally_add(terms, token_terms(passage, token)[i], 1);
	damping = powf(Max(length, 1), -LENGTH_DAMPING);
	for (uint32 i = 0; i < terms->count; i++)
	{
		uint32 term = terms->ids[i];

		terms->values[term] = weight * damping * sqrtf(terms->values[term]) *
							  expf(RARITY_POWER * signatures->idf[term]);
	}
	return damping;
}

/* The token's own words are no evidence for it. */
static bool
is_own_term(const Passage *passage, const TaggedToken *token, const Sense *sense, uint32 term)
{
	return term == sense->word || ids_contain(token_terms(passage, token), token->nterms, term);
}

static Overlap
find_overlap(Matcher *matcher, const TaggedToken *token, const Sense *sense)
{
	Signature signature = synset_signature(matcher->passage->signatures, sense->synset);
	Overlap overlap = {matcher->hits.count, 0,
					   1 / sqrtf((float4) Min(signature.count, MAX_ENTRIES) + 10)};
	Hit *first;
	size_t count = 0;

	signature.count = Min(signature.count, MAX_ENTRIES);
	array_reserve(&matcher->hits, signature.count + 1);
	first = matcher->hits.items + matcher->hits.count;
	for (uint32 i = 0; i < signature.count; i++)
	{
		uint32 entry = signature.entries[i];

		first[count].term = entry;
		count +=
			matcher->filter[(entry >> PART_BITS) % FILTER_BITS / 64] >> (entry >> PART_BITS) % 64 &
			1;
	}
	for (size_t i = 0; i < count; i++)
	{
		Hit hit = {first[i].term >> PART_BITS, matcher->part_weights[first[i].term & PART_MASK]};

		if (whole.values[hit.term] == 0 || is_own_term(matcher->passage, token, sense, hit.term))
			continue;
		overlap.score += hit.weight * whole.values[hit.term];
		matcher->hits.items[matcher->hits.count++] = hit;
	}
	overlap.end = matcher->hits.count;
	return overlap;
}

/* A word that comes again needs only its hits compared with the new sentence. */
static void
score_token(Matcher *matcher, const TaggedToken *token, float4 weight)
{
	const Signatures *signatures = matcher->passage->signatures;
	SenseCandidate *candidates = token_candidates(matcher->passage, token);
	float4 scores[MAX_CANDIDATES];

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < token->count; i++)
	{
		Overlap overlap;
		float4 shared = 0;

		if (candidates[i].is_remote)
			continue;
		if (token->previous == NO_ID)
			overlap = find_overlap(matcher, token, candidates[i].sense);
		else
			overlap = matcher->overlaps[matcher->passage->tokens.items[token->previous].first + i];
		matcher->overlaps[token->first + i] = overlap;
		scores[i] = overlap.score;
		for (const Hit *hit = matcher->hits.items + overlap.start;
			 hit < matcher->hits.items + overlap.end; hit++)
			if (sentence.values[hit->term] > 0)
			{
				scores[i] += hit->weight * sentence.values[hit->term];
				shared += hit->weight * signatures->idf[hit->term];
			}
		candidates[i].score +=
			weight * SHARED_STRENGTH * Max(shared - CHANCE_IDF, 0) * matcher->damping;
		scores[i] *= overlap.scale;
	}
	add_log_ratios(matcher->passage, token, scores, weight);
}

static void
prefetch_signatures(const Passage *passage, const TaggedToken *token)
{
	if (token->count < 2 || token->previous != NO_ID)
		return;
	for_each_candidate(candidate, passage, token)
		if (!candidate->is_remote)
			prefetch_signature(passage->signatures, candidate->sense->synset);
}

void
add_lesk_scores(Passage *passage, float4 weight)
{
	const Signatures *signatures = passage->signatures;
	float4 least_idf =
		logf((float4) synset_count(signatures->links->taxonomy) / MAX_SYNSETS_OF_TERM);
	Matcher matcher = {passage, .overlaps = new_array(Overlap, passage->candidates.count)};

	for (uint32 parts = 0; parts < lengthof(matcher.part_weights); parts++)
		matcher.part_weights[parts] = parts & OWN_PARTS ? 1 : RELATIONS_WEIGHT;
	weigh_terms(passage, 0, passage->tokens.count, 1, &whole);
	for (uint32 i = 0; i < whole.count; i++)
		if (signatures->idf[whole.ids[i]] < least_idf)
			whole.values[whole.ids[i]] = 0;
		else
			matcher.filter[whole.ids[i] % FILTER_BITS / 64] |= UINT64CONST(1) << whole.ids[i] % 64;
	for (size_t start = 0, end; start < passage->tokens.count; start = end)
	{
		end = sentence_end(passage, start);
		matcher.damping = weigh_terms(passage, start, end, SENTENCE_WEIGHT, &sentence);
		for (size_t i = start; i < end; i++)
		{
			prefetch_signatures(passage,
								token_at(passage, &passage->tokens.items[i], PREFETCH_TOKENS));
			if (is_contested(passage, &passage->tokens.items[i]))
				score_token(&matcher, &passage->tokens.items[i], weight);
		}
	}
}

void
score_lesk(const Resources *resources, Passage *passage)
{
	set_rare_senses_aside(passage);
	add_lesk_scores(passage, 1);
}

/* As in 1986: the words that a definition shares with those of nearby words, and no prior. */
void
score_original_lesk(const Resources *resources, Passage *passage)
{
	Scheme scheme = {passage->signatures, RELEVANCE_COUNT};

	scheme_set_weights(&scheme, (double[NUM_PARTS]){[PART_DEFINITION] = 1});
	for_each_token(token, passage)
	{
		if (token->count < 2)
			continue;
		context_begin(&scheme);
		for (int offset = -ORIGINAL_REACH; offset <= ORIGINAL_REACH; offset++)
		{
			uint32 term = token_at(passage, token, offset)->term;

			if (term == NO_ID || term == token->term)
				continue;
			context_add(&scheme, term, 1);
			context_add_glosses(&scheme, term, 1 << PART_DEFINITION, 1);
		}
		for (uint32 i = 0; i < token->nterms; i++)
			context_hide(token_terms(passage, token)[i]);
		for_each_candidate(candidate, passage, token)
			candidate->score =
				ORIGINAL_STRENGTH *
				(float4) context_relevance(
					&scheme, own_signature(scheme.signatures, candidate->sense->synset));
	}
}
