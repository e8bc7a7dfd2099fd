/*
 * method_pagerank.c
 *	  Chooses each word's sense by PageRank, personalized to the other words.
 *
 * The graph is undirected, so a walk from the context to a sense can be found from both ends: one
 * short push from each word, one from each sense, and a sum over the nodes where they meet.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/pagerank.h"
#include "util/tally.h"
#include "wsd/methods.h"

#define TOLERANCE 0.001F

/* The sentence weighs this much beside the whole passage. */
#define SENTENCE_WEIGHT 0.3

/* True PageRank grows with a sense's degree; the prior already says most of that. */
#define DEGREE_POWER 0.3

#define STRENGTH 1.8F

/* A difference that is no larger a share is rounding. */
#define ROUNDING 1e-4

typedef struct Span
{
	size_t start;
	size_t end;
} Span;

/* Where the walks from some words end. */
typedef struct Mass
{
	Tally *nodes;
	Tally *terms; /* each word's weight */
	double total;
} Mass;

typedef struct Walks
{
	const Graph *graph;
	const Passage *passage;
	Ranks ranks;
	Span *from_word;  /* by token; each is divided by its nodes' degrees */
	Span *from_sense; /* by candidate */
} Walks;

static void
walk_from_words(Walks *walks)
{
	static Tally first_seen;

	tally_reset(&first_seen, term_count(walks->graph->signatures));
	for_each_token(token, walks->passage)
	{
		size_t index = token - walks->passage->tokens.items;
		uint32 term = token->term;
		Span span = {walks->ranks.count};

		if (term == NO_ID)
			continue;
		if (first_seen.values[term] > 0)
		{
			walks->from_word[index] = walks->from_word[(size_t) first_seen.values[term] - 1];
			continue;
		}
		tally_add(&first_seen, term, (float4) index + 1);
		pagerank(walks->graph, term_node(walks->graph, term), NO_ID, TOLERANCE, &walks->ranks);
		for (span.end = span.start; span.end < walks->ranks.count; span.end++)
			walks->ranks.items[span.end].value /=
				(float4) Max(node_degree(walks->graph, walks->ranks.items[span.end].node), 1);
		walks->from_word[index] = span;
	}
}

static void
gather_mass(const Walks *walks, size_t start, size_t end, Mass *mass)
{
	tally_reset(mass->nodes, walks->graph->nnodes);
	tally_reset(mass->terms, term_count(walks->graph->signatures));
	mass->total = 0;
	for (size_t i = start; i < end; i++)
	{
		uint32 term = walks->passage->tokens.items[i].term;
		float4 weight;

		if (term == NO_ID)
			continue;
		weight = token_weight(walks->passage, &walks->passage->tokens.items[i]);
		tally_add(mass->terms, term, weight);
		mass->total += weight;
		for (size_t r = walks->from_word[i].start; r < walks->from_word[i].end; r++)
			tally_add(mass->nodes, walks->ranks.items[r].node,
					  weight * walks->ranks.items[r].value);
	}
}

static Span
walk_from_sense(Walks *walks, const TaggedToken *token, uint32 index)
{
	const Sense *sense = token_candidates(walks->passage, token)[index].sense;
	Span span = {walks->ranks.count};

	if (token->previous != NO_ID)
		span = walks->from_sense[walks->passage->tokens.items[token->previous].first + index];
	else
	{
		pagerank(walks->graph, sense->synset, term_node(walks->graph, sense->word), TOLERANCE,
				 &walks->ranks);
		span.end = walks->ranks.count;
	}
	return walks->from_sense[token->first + index] = span;
}

/* How much of the mass meets a sense's walks, leaving out what came from the token's own word. */
static double
meeting(const Walks *walks, Span sense, const Mass *mass, uint32 term, const Tally *own)
{
	float4 own_weight = term == NO_ID ? 0 : mass->terms->values[term];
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
score_token(Walks *walks, const TaggedToken *token, const Mass *whole, const Mass *sentence)
{
	static Tally own;
	Span word = walks->from_word[token - walks->passage->tokens.items];
	float4 ranks[MAX_CANDIDATES];

	tally_reset(&own, walks->graph->nnodes);
	for (size_t r = word.start; r < word.end; r++)
		tally_add(&own, walks->ranks.items[r].node, walks->ranks.items[r].value);
	for (uint32 i = 0; i < token->count; i++)
	{
		const SenseCandidate *candidate = &token_candidates(walks->passage, token)[i];
		uint32 degree = node_degree(walks->graph, candidate->sense->synset);
		Span sense;

		if (candidate->is_remote)
			continue;
		sense = walk_from_sense(walks, token, i);
		ranks[i] =
			(float4) (pow(degree, DEGREE_POWER) *
					  (meeting(walks, sense, whole, token->term, &own) +
					   SENTENCE_WEIGHT * meeting(walks, sense, sentence, token->term, &own)));
	}
	add_log_ratios(walks->passage, token, ranks, STRENGTH);
}

void
score_pagerank(const Resources *resources, Passage *passage)
{
	static Tally tallies[4];
	Walks walks = {resource(resources, &graph_image), passage,
				   .from_word = new_zeroed_array(Span, passage->tokens.count),
				   .from_sense = new_array(Span, passage->candidates.count)};
	Mass whole = {&tallies[0], &tallies[1]};
	Mass sentence = {&tallies[2], &tallies[3]};

	set_rare_senses_aside(passage);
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
