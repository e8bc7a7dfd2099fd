/*
 * method_pagerank.c
 *	  The method "pagerank": PageRank, personalized to the other words.
 *
 * A sense's evidence is the probability that a walk from the other words, weighted by
 * token_weight(), ends at its synset.  It is found for the passage and for the sentence.  This
 * is the word-to-word method of Agirre and Soroa (2009).
 *
 * The graph is undirected, so such a walk can be found from both ends: one short push from each
 * word, one from each sense, and a sum over the nodes where they meet.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/pagerank.h"
#include "wsd/methods.h"

/* If the other words' mass is less than this share of all, it is only a rounding error. */
#define ROUNDING 1e-4

enum
{
	SUM_OF_PASSAGE,
	SUM_OF_SENTENCE,
	SUM_OF_WORD
};

/* The ranks of one walk, among those of all. */
typedef struct RankSpan
{
	size_t start;
	size_t end;
} RankSpan;

/* Where the walks from some words end. */
typedef struct ContextMass
{
	Tally *nodes;
	HashTally terms; /* each word's weight */
	double total;
} ContextMass;

typedef struct Walks
{
	const Graph *graph;
	PageRankMemory *memory;
	const Passage *passage;
	Ranks ranks;
	RankSpan *from_word;  /* by token; each is divided by its nodes' degrees */
	RankSpan *from_sense; /* by candidate */
} Walks;

static void
walk_from_words(Walks *walks)
{
	HashTally first_seen = hash_tally_create(walks->passage->terms.count); /* by term: 1 + token */

	for_each_token(token, walks->passage)
	{
		size_t index = token - walks->passage->tokens.items;
		uint32 term = token->term;
		RankSpan span = {walks->ranks.count};
		float4 *first;

		if (term == NO_ID)
			continue;
		first = hash_tally_enter(&first_seen, term);
		if (*first > 0)
		{
			walks->from_word[index] = walks->from_word[(size_t) *first - 1];
			continue;
		}
		*first = (float4) index + 1;
		pagerank(walks->graph, walks->memory, term_node(term), NO_ID,
				 pagerank_parameters.method_tolerance, &walks->ranks);
		for (span.end = span.start; span.end < walks->ranks.count; span.end++)
			walks->ranks.items[span.end].value /=
				(float4) Max(node_degree(walks->graph, walks->ranks.items[span.end].node), 1);
		walks->from_word[index] = span;
	}
}

static void
gather_mass(const Walks *walks, size_t start, size_t end, ContextMass *mass)
{
	tally_reset(mass->nodes, walks->graph->nnodes);
	hash_tally_clear(&mass->terms);
	mass->total = 0;
	for (size_t i = start; i < end; i++)
	{
		uint32 term = walks->passage->tokens.items[i].term;
		float4 weight;

		if (term == NO_ID)
			continue;
		weight = token_weight(walks->passage, &walks->passage->tokens.items[i]);
		*hash_tally_enter(&mass->terms, term) += weight;
		mass->total += weight;
		for (size_t r = walks->from_word[i].start; r < walks->from_word[i].end; r++)
			tally_add(mass->nodes, walks->ranks.items[r].node,
					  weight * walks->ranks.items[r].value);
	}
}

static RankSpan
walk_from_sense(Walks *walks, const TaggedToken *token, uint32 index)
{
	const Sense *sense = token_candidates(walks->passage, token)[index].sense;
	RankSpan span = {walks->ranks.count};

	if (token->previous != NO_ID)
		span = walks->from_sense[walks->passage->tokens.items[token->previous].first + index];
	else
	{
		pagerank(walks->graph, walks->memory, synset_node(sense->synset),
				 term_node(word_term(walks->graph->signatures, sense->word)),
				 pagerank_parameters.method_tolerance, &walks->ranks);
		span.end = walks->ranks.count;
	}
	return walks->from_sense[token->first + index] = span;
}

/* How much of the mass meets a sense's walks, leaving out what came from the token's own word. */
static double
mass_at_sense(const Walks *walks, RankSpan sense, const ContextMass *mass, uint32 term,
			  const Tally *own)
{
	float4 own_weight = hash_tally_get(&mass->terms, term);
	double all = 0;
	double others = 0;

	for (const Rank *rank = walks->ranks.items + sense.start; rank < walks->ranks.items + sense.end;
		 rank++)
	{
		all += rank->value * mass->nodes->values[rank->node];
		others +=
			rank->value * (mass->nodes->values[rank->node] - own_weight * own->values[rank->node]);
	}
	return others > ROUNDING * all ? others / mass->total : 0;
}

static void
score_token(Walks *walks, const TaggedToken *token, const ContextMass *whole,
			const ContextMass *sentence)
{
	Tally *own = &walks->memory->sums[SUM_OF_WORD];
	RankSpan word = walks->from_word[token - walks->passage->tokens.items];
	float4 ranks[MAX_CANDIDATES];

	tally_reset(own, walks->graph->nnodes);
	for (size_t r = word.start; r < word.end; r++)
		tally_add(own, walks->ranks.items[r].node, walks->ranks.items[r].value);
	for (uint32 i = 0; i < token->count; i++)
	{
		const SenseCandidate *candidate = &token_candidates(walks->passage, token)[i];
		uint32 degree = node_degree(walks->graph, synset_node(candidate->sense->synset));
		RankSpan sense;

		if (candidate->is_rare)
			continue;
		sense = walk_from_sense(walks, token, i);
		ranks[i] = (float4) (pow(degree, pagerank_parameters.degree_power) *
							 (mass_at_sense(walks, sense, whole, token->term, own) +
							  pagerank_parameters.sentence_weight *
								  mass_at_sense(walks, sense, sentence, token->term, own)));
	}
	add_log_ratios(walks->passage, token, ranks, pagerank_parameters.strength);
}

void
score_pagerank(Resources *resources, Passage *passage)
{
	PageRankMemory *memory = resources->pagerank
								 ? resources->pagerank
								 : pagerank_memory_create(resources->site->cache_context);
	Walks walks = {resource(resources, &graph_image), memory, passage,
				   .from_word = new_zeroed_array(RankSpan, passage->tokens.count),
				   .from_sense = new_array(RankSpan, passage->candidates.count)};
	ContextMass whole = {&memory->sums[SUM_OF_PASSAGE], hash_tally_create(passage->terms.count)};
	ContextMass sentence = {&memory->sums[SUM_OF_SENTENCE], hash_tally_create(0)};

	resources->pagerank = memory;
	mark_rare_senses(passage);
	walk_from_words(&walks);
	gather_mass(&walks, 0, passage->tokens.count, &whole);
	for (size_t start = 0, end; start < passage->tokens.count; start = end)
	{
		end = sentence_end(passage, start);
		if (end - start == passage->tokens.count)
			sentence = whole;
		else
			gather_mass(&walks, start, end, &sentence);
		for (size_t i = start; i < end; i++)
			if (is_contested(passage, &passage->tokens.items[i]))
				score_token(&walks, &passage->tokens.items[i], &whole, &sentence);
	}
}
