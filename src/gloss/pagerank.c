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

/* Lists the nodes that a synset is joined to. */
static void
list_neighbours(const Signatures *signatures, uint32 synset, IdArray *nodes)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	Signature own = own_signature(signatures, synset);

	nodes->count = 0;
	for_each_in(link, signatures->links->from, synset)
		if (nodes->count == 0 || nodes->items[nodes->count - 1] != synset_node(link->target))
			array_push(nodes, synset_node(link->target));
	for (uint32 i = 0; i < own.count; i++)
		array_push(nodes, term_node(own.entries[i] >> PART_BITS));

	/* A signature has the words of a phrase, but not the phrase. */
	for_each_in(member, lexicon->members, synset)
		if (str_has_space(folded_word(lexicon, member->word)))
			array_push(nodes, term_node(word_term(signatures, member->word)));
}

/* In an overlay, the terms of a gloss that it replaces keep their edges to that synset. */
static void
build_graph(void *view, const ImageScope *scope)
{
	Graph *graph = view;
	const Signatures *signatures = graph->signatures;
	uint32 nsynsets = synset_count(signatures->links->taxonomy);
	IdSet synsets = id_set_for_layer(graph->base != NULL, nsynsets);
	ARRAY_OF(Edge) from_terms = {};
	IdArray nodes = {};

	graph->nnodes = signature_node_count(signatures);
	groups_init(graph, graph->base, edges, graph->nnodes);
	id_set_add_all(&synsets, groups_changes(signatures->own_entries));
	id_set_add_all(&synsets, groups_changes(signatures->links->from));
	for_each_id(synset, &synsets)
	{
		IdSet old = {};

		CHECK_FOR_INTERRUPTS();
		for_each_in(node, graph->edges, synset_node(synset))
			id_set_add(&old, *node);
		list_neighbours(signatures, synset, &nodes);
		for (size_t i = 0; i < nodes.count; i++)
			if (is_term_node(nodes.items[i]) && !id_set_has(&old, nodes.items[i]))
				array_push(&from_terms, (Edge){nodes.items[i], synset_node(synset)});
		group_set(graph->edges, synset_node(synset), nodes.items, nodes.count);
	}
	groups_merge(graph->edges, from_terms, NULL, NULL);
}

static void
layout_graph(Layout *layout, void *view)
{
	Graph *graph = view;

	layout_value(layout, graph->nnodes);
	layout_layered_groups(layout, graph, graph->base, edges);
}

const ImageKind graph_image = {
	.name = "graph",
	.view_size = sizeof(Graph),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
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

	for_each_in(neighbour, graph->edges, node)
		tally_add(&tally, *neighbour, share);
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
