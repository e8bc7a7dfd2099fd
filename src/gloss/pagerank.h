/*
 * pagerank.h
 *	  Personalized PageRank over the graph of synsets and the terms that describe them.
 */
#ifndef LEXSEM_GLOSS_PAGERANK_H
#define LEXSEM_GLOSS_PAGERANK_H

#include "gloss/signatures.h"

/* Its nodes are the synsets, and then the terms.  Every edge goes both ways. */
typedef struct Graph
{
	const Signatures *signatures;

	uint32 nnodes;
	Adjacency edges;
} Graph;

typedef struct Rank
{
	uint32 node;
	float4 value;
} Rank;

typedef ARRAY_OF(Rank) Ranks;

extern const ImageKind graph_image;

extern void pagerank(const Graph *graph, uint32 start, uint32 barred, float4 tolerance,
					 Ranks *ranks);

static inline uint32
term_node(const Graph *graph, uint32 term)
{
	return synset_count(graph->signatures->links->taxonomy) + term;
}

static inline uint32
node_degree(const Graph *graph, uint32 node)
{
	return graph->edges.starts[node + 1] - graph->edges.starts[node];
}

#endif
