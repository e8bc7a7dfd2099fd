/*
 * pagerank.h
 *	  Personalized PageRank over the graph of synsets and the terms that describe them.
 */
#ifndef LEXSEM_GLOSS_PAGERANK_H
#define LEXSEM_GLOSS_PAGERANK_H

#include "gloss/signatures.h"
#include "util/tally.h"
#include "util/tuned.h"

typedef struct PageRankParameters
{
	float4 restart;           /* the probability that a walk ends at each step */
	float4 measure_tolerance; /* for the measure "pagerank" */

	/* For the method "pagerank"; see wsd/method_pagerank.c. */
	float4 method_tolerance;
	float4 sentence_weight; /* beside the passage's weight of one */
	float4 degree_power;    /* one would give true PageRank, but the prior says most of that */
	float4 strength;        /* of the evidence, beside the log of the prior */
} PageRankParameters;

extern TUNED PageRankParameters pagerank_parameters;

/* Its nodes are numbered by synset_node() and term_node().  Every edge goes both ways. */
typedef struct Graph
{
	const Signatures *signatures;
	const struct Graph *base;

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

/* Working memory, by node.  It is as large as the graph, so a call site keeps it. */
typedef struct PageRankMemory
{
	Tally settled;
	Tally moving;
	Tally sums[3]; /* for the caller's own use */
} PageRankMemory;

extern PageRankMemory *pagerank_memory_create(MemoryContext context);
extern void pagerank(const Graph *graph, PageRankMemory *memory, uint32 start, uint32 barred,
					 float4 tolerance, Ranks *ranks);

static inline uint32
node_degree(const Graph *graph, uint32 node)
{
	return group_size(graph->edges, node);
}

#endif
