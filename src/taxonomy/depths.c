/*
 * depths.c
 *	  Orders a taxonomy's nodes from the top down, and finds their cycles, depths and trees.
 *
 * The input is the hypernym graph, in which users may have made cycles.  Tarjan's (1972) search for
 * strongly connected components runs upwards, and so finishes each component after all of its
 * ancestors.  That gives the top-down order, and lets a component's depths be computed from those
 * of its parents.  The members of a cycle share their depths.
 *
 * Everything takes linear time, and nothing recurses.
 */
#include "postgres.h"

#include "taxonomy/taxonomy.h"

/* The state of Tarjan's search. */
typedef struct CycleSearch
{
	Taxonomy *taxonomy;
	uint32 *arrival; /* the order in which nodes were first visited, or NO_ID */
	uint32 *lowest;  /* the earliest arrival reachable from a node: its low-link */
	uint32 *next_edge;
	uint32 *component; /* a member that represents the node's component, or NO_ID */
	uint32 arrivals;
	uint32 ordered;
	IdArray path;
	IdArray unassigned;
} CycleSearch;

/* Sets the depths of a finished component.  Those of all its ancestors are already known. */
static void
measure_component(CycleSearch *search, const uint32 *members, size_t count)
{
	Taxonomy *taxonomy = search->taxonomy;
	TaxonomyNode node = {.min_depth = NO_ID, .cycle = NO_ID};

	for (size_t m = 0; m < count; m++)
		search->component[members[m]] = members[0];
	for (size_t m = 0; m < count; m++)
		for_each_member(i, taxonomy->up.starts, members[m])
		{
			uint32 id = taxonomy->up.nodes[i];
			const TaxonomyNode *parent = &taxonomy->nodes[id];

			if (search->component[id] == members[0])
			{
				node.cycle = members[0];
				continue;
			}
			node.min_depth = Min(node.min_depth, parent->min_depth + 1);
			node.max_depth = Max(node.max_depth, parent->max_depth + 1);
		}
	if (node.min_depth == NO_ID)
		node.min_depth = 0;
	for (size_t m = 0; m < count; m++)
	{
		taxonomy->nodes[members[m]] = node;
		taxonomy->top_down[search->ordered++] = members[m];
	}
}

static void
enter(CycleSearch *search, uint32 node)
{
	search->arrival[node] = search->lowest[node] = search->arrivals++;
	search->next_edge[node] = search->taxonomy->up.starts[node];
	array_push(&search->path, node);
	array_push(&search->unassigned, node);
}

static void
leave(CycleSearch *search, uint32 node)
{
	IdArray *unassigned = &search->unassigned;
	size_t first = unassigned->count - 1;

	search->path.count--;
	if (search->lowest[node] < search->arrival[node])
	{
		uint32 child = search->path.items[search->path.count - 1];

		search->lowest[child] = Min(search->lowest[child], search->lowest[node]);
		return;
	}
	while (unassigned->items[first] != node)
		first--;
	measure_component(search, unassigned->items + first, unassigned->count - first);
	unassigned->count = first;
}

static void
search_from(CycleSearch *search, uint32 start)
{
	const Adjacency *up = &search->taxonomy->up;

	enter(search, start);
	while (search->path.count > 0)
	{
		uint32 node = search->path.items[search->path.count - 1];
		uint32 parent;

		CHECK_FOR_INTERRUPTS();
		if (search->next_edge[node] == up->starts[node + 1])
		{
			leave(search, node);
			continue;
		}
		parent = up->nodes[search->next_edge[node]++];
		if (search->arrival[parent] == NO_ID)
			enter(search, parent);
		else if (search->component[parent] == NO_ID)
			search->lowest[node] = Min(search->lowest[node], search->arrival[parent]);
	}
}

/*
 * Sets each node's height.  A cycle's members are adjacent in the order, and their heights are
 * still zero while the cycle is processed, so the edges within it add nothing.
 */
static void
find_heights(Taxonomy *taxonomy)
{
	TaxonomyNode *nodes = taxonomy->nodes;
	const uint32 *order = taxonomy->top_down;

	for (uint32 first = 0, end = 0; first < taxonomy->nnodes;)
	{
		uint32 cycle = nodes[order[first]].cycle;
		uint32 above = 0;

		do
		{
			for_each_member(i, taxonomy->up.starts, order[end])
				above = Max(above, nodes[taxonomy->up.nodes[i]].height);
			end++;
		} while (cycle != NO_ID && end < taxonomy->nnodes && nodes[order[end]].cycle == cycle);
		for (; first < end; first++)
			nodes[order[first]].height = above + 1;
	}
}

/* Numbers the trees, which are the connected components of the graph, and finds their depths. */
static void
find_trees(Taxonomy *taxonomy)
{
	const Adjacency *sides[] = {&taxonomy->up, &taxonomy->down};
	bool *reached = new_zeroed_array(bool, taxonomy->nnodes);
	IdArray depths = {};
	IdArray pending = {};

	for (uint32 start = 0; start < taxonomy->nnodes; start++)
	{
		uint32 depth = 0;

		if (reached[start])
			continue;
		reached[start] = true;
		array_push(&pending, start);
		while (pending.count > 0)
		{
			uint32 node = pending.items[--pending.count];

			CHECK_FOR_INTERRUPTS();
			taxonomy->nodes[node].tree = depths.count;
			depth = Max(depth, taxonomy->nodes[node].height - 1);
			for (size_t side = 0; side < lengthof(sides); side++)
				for_each_member(i, sides[side]->starts, node)
					if (!reached[sides[side]->nodes[i]])
					{
						reached[sides[side]->nodes[i]] = true;
						array_push(&pending, sides[side]->nodes[i]);
					}
		}
		array_push(&depths, depth);
	}
	taxonomy->ntrees = depths.count;
	taxonomy->tree_depth = depths.items;
}

static void
add_up_subtrees(Taxonomy *taxonomy)
{
	for (uint32 position = taxonomy->nnodes; position-- > 0;)
	{
		uint32 node = taxonomy->top_down[position];
		double size = 1;

		for_each_member(i, taxonomy->down.starts, node)
			size += taxonomy->nodes[taxonomy->down.nodes[i]].subtree_size;
		taxonomy->nodes[node].subtree_size = (float4) Min(size, taxonomy->nnodes);
	}
}

/* Finds the order, cycles and depths from the edges, before there are virtual roots. */
void
taxonomy_order(Taxonomy *taxonomy)
{
	uint32 nnodes = taxonomy->nnodes;
	CycleSearch search = {
		.taxonomy = taxonomy,
		.arrival = new_id_array(nnodes),
		.lowest = new_array(uint32, nnodes),
		.next_edge = new_array(uint32, nnodes),
		.component = new_id_array(nnodes),
	};

	taxonomy->nodes = new_zeroed_array(TaxonomyNode, nnodes);
	taxonomy->top_down = new_array(uint32, nnodes);
	for (uint32 node = 0; node < nnodes; node++)
		if (search.arrival[node] == NO_ID)
			search_from(&search, node);
}

/* Finds the heights, trees and subtree sizes.  Call it after adding the virtual roots. */
void
taxonomy_measure(Taxonomy *taxonomy)
{
	find_heights(taxonomy);
	find_trees(taxonomy);
	add_up_subtrees(taxonomy);
}
