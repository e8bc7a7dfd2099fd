/*
 * pagerank.c
 *	  Personalized PageRank by local pushes (Andersen, Chung and Lang, 2006).
 *
 * The graph joins each synset to its linked synsets and to the terms of its own signature.  A
 * random walk starts at one node and ends at each step with the probability "restart".  The
 * result is the probability that it ends at each node.
 *
 * The start has a mass of one.  In each round a node keeps the share "restart" of the mass that has
 * reached it, and divides the rest among its neighbours, unless each would get less than the
 * tolerance.  So the work depends on the tolerance, and not on the size of the graph.
 */
#include "postgres.h"

#include "gloss/pagerank.h"

/* The tolerances trade accuracy for speed.  The others were chosen on development sets. */
TUNED PageRankParameters pagerank_parameters = {
	.restart = 0.05F,
	.measure_tolerance = 0.0003F,
	.method_tolerance = 0.001F,
	.sentence_weight = 0.3F,
	.degree_power = 0.3F,
	.strength = 1.8F,
};

static void
add_edge(void *state, uint32 a, uint32 b)
{
	ARRAY_OF(Edge) *edges = state;

	array_push(edges, (Edge){a, b});
	array_push(edges, (Edge){b, a});
}

static void
build_graph(void *view, Str scope)
{
	Graph *graph = view;
	const Signatures *signatures = graph->signatures;
	const Lexicon *lexicon = signatures->definitions->lexicon;
	const Links *links = signatures->links;
	ARRAY_OF(Edge) edges = {};

	graph->nnodes = term_node(graph, term_count(signatures));
	for (uint32 synset = 0; synset < synset_count(links->taxonomy); synset++)
	{
		Signature own = own_signature(signatures, synset);

		CHECK_FOR_INTERRUPTS();
		for_each_member(i, links->starts, synset)
			if (i == links->starts[synset] || links->links[i].target != links->links[i - 1].target)
				array_push(&edges, (Edge){synset, links->links[i].target});
		for (uint32 i = 0; i < own.count; i++)
			add_edge(&edges, synset, term_node(graph, own.entries[i] >> PART_BITS));

		/* A signature has the words of a phrase, but not the phrase. */
		for_each_member(i, lexicon->member_starts, synset)
			if (strchr(strtab_string(&lexicon->keys, lexicon->members[i].word).data, ' '))
				add_edge(&edges, synset, term_node(graph, lexicon->members[i].word));
	}
	graph->edges.starts = array_group(edges.items, edges.count, sizeof(Edge), graph->nnodes);
	graph->edges.nodes = new_array(uint32, edges.count);
	for (size_t i = 0; i < edges.count; i++)
		graph->edges.nodes[i] = edges.items[i].to;
}

static void
layout_graph(Layout *layout, void *view)
{
	Graph *graph = view;

	layout_value(layout, graph->nnodes);
	layout_groups(layout, graph->edges.starts, graph->edges.nodes, graph->nnodes);
}

const ImageKind graph_image = {
	.name = "graph",
	.view_size = sizeof(Graph),
	.scoped = true,
	.parents = {&signatures_image},
	.build = build_graph,
	.layout = layout_graph,
};

PageRankMemory *
pagerank_memory_create(MemoryContext context)
{
	PageRankMemory *memory = MemoryContextAlloc(context, sizeof(PageRankMemory));

	*memory = (PageRankMemory){{context}, {context}, {{context}, {context}, {context}}};
	return memory;
}

static inline void
push_to_neighbours(const Graph *graph, uint32 node, float4 share, Tally *moving)
{
	Tally tally = *moving; /* a copy, so that its members can stay in registers */

	for (uint32 e = graph->edges.starts[node], end = graph->edges.starts[node + 1]; e < end; e++)
		tally_add(&tally, graph->edges.nodes[e], share);
	moving->count = tally.count;
}

/*
 * Appends the ranks of the nodes where walks from the start end.  Mass that is not worth pushing
 * stays where it is.  No walk enters the barred node, which may be NO_ID.
 *
 * All that waits is pushed in one round, so the result does not depend on how nodes are numbered.
 */
void
pagerank(const Graph *graph, PageRankMemory *memory, uint32 start, uint32 barred, float4 tolerance,
		 Ranks *ranks)
{
	Tally *settled = &memory->settled;
	Tally *moving = &memory->moving;
	size_t first = ranks->count;

	tally_reset(settled, graph->nnodes);
	array_push(ranks, (Rank){start, 1});
	for (bool is_first = true; ranks->count > first; is_first = false)
	{
		CHECK_FOR_INTERRUPTS();
		tally_reset(moving, graph->nnodes);
		for (size_t i = first; i < ranks->count; i++)
		{
			Rank rank = ranks->items[i];
			uint32 degree = node_degree(graph, rank.node);
			float4 share = (1 - pagerank_parameters.restart) * rank.value / (float4) Max(degree, 1);

			if (degree == 0 || (share < tolerance && !is_first))
			{
				tally_add(settled, rank.node, rank.value);
				continue;
			}
			tally_add(settled, rank.node, pagerank_parameters.restart * rank.value);
			push_to_neighbours(graph, rank.node, share, moving);
		}
		ranks->count = first;
		array_reserve(ranks, moving->count);
		for (uint32 i = 0; i < moving->count; i++)
			if (moving->ids[i] != barred)
				ranks->items[ranks->count++] =
					(Rank){moving->ids[i], moving->values[moving->ids[i]]};
	}
	array_reserve(ranks, settled->count);
	for (uint32 i = 0; i < settled->count; i++)
		ranks->items[ranks->count++] = (Rank){settled->ids[i], settled->values[settled->ids[i]]};
}
