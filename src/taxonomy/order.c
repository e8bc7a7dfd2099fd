/*
 * order.c
 *	  Orders synsets from the top down, and finds their cycles.
 *
 * Users may have made cycles in the hypernym graph.  Tarjan's (1972) search for strongly connected
 * components runs upwards, and so finishes each component after all of its ancestors.
 *
 * It takes linear time, and does not recurse.
 */
#include "postgres.h"

#include "taxonomy/taxonomy.h"

/* What the search knows of a synset. */
typedef struct SearchNode
{
	uint32 arrival; /* the order in which synsets were first visited, from one */
	uint32 lowest;  /* the earliest arrival that can be reached from it: its low-link */
	uint32 next_edge;
	bool is_ordered;
	bool is_own_parent;
} SearchNode;

/* It knows synsets by their positions in the set. */
typedef struct CycleSearch
{
	const Taxonomy *taxonomy;
	const IdSet *synsets;
	SearchNode *nodes;
	uint32 arrivals;
	IdArray path;
	IdArray unassigned;
	IdArray order;
	uint32 *cycles;
} CycleSearch;

static void
enter(CycleSearch *search, uint32 node)
{
	search->nodes[node].arrival = search->nodes[node].lowest = ++search->arrivals;
	array_push(&search->path, node);
	array_push(&search->unassigned, node);
}

static void
leave(CycleSearch *search, uint32 node)
{
	IdArray *unassigned = &search->unassigned;
	const SearchNode *state = &search->nodes[node];
	size_t first = unassigned->count - 1;
	bool is_cycle = state->is_own_parent || unassigned->items[first] != node;

	search->path.count--;
	if (state->lowest < state->arrival)
	{
		SearchNode *child = &search->nodes[search->path.items[search->path.count - 1]];

		child->lowest = Min(child->lowest, state->lowest);
		return;
	}
	while (unassigned->items[first] != node)
		first--;
	for (size_t i = first; i < unassigned->count; i++)
	{
		search->nodes[unassigned->items[i]].is_ordered = true;
		search->cycles[search->order.count] = is_cycle ? id_set_at(search->synsets, node) : NO_ID;
		array_push(&search->order, id_set_at(search->synsets, unassigned->items[i]));
	}
	unassigned->count = first;
}

static void
search_from(CycleSearch *search, uint32 start)
{
	enter(search, start);
	while (search->path.count > 0)
	{
		uint32 node = search->path.items[search->path.count - 1];
		SearchNode *state = &search->nodes[node];
		uint32 nparents;
		const uint32 *parents =
			group_items(search->taxonomy->up, id_set_at(search->synsets, node), &nparents);
		uint32 parent;

		CHECK_FOR_INTERRUPTS();
		if (state->next_edge == nparents)
		{
			leave(search, node);
			continue;
		}
		parent = id_set_position(search->synsets, parents[state->next_edge++]);
		state->is_own_parent |= parent == node;
		if (parent == NO_ID || search->nodes[parent].is_ordered)
			continue;
		if (search->nodes[parent].arrival == 0)
			enter(search, parent);
		else
			state->lowest = Min(state->lowest, search->nodes[parent].arrival);
	}
}

/*
 * Returns the set's synsets, each after its ancestors outside its own cycle.  The members of a
 * cycle are adjacent.  For each synset of the result, *cycles has a member of its cycle, or NO_ID.
 * The set must hold all that lies below any of its members.
 */
IdArray
order_from_top(const Taxonomy *taxonomy, const IdSet *synsets, uint32 **cycles)
{
	uint32 count = id_set_count(synsets);
	CycleSearch search = {taxonomy, synsets, new_zeroed_array(SearchNode, count),
						  .cycles = new_array(uint32, count)};

	for (uint32 node = 0; node < count; node++)
		if (search.nodes[node].arrival == 0)
			search_from(&search, node);
	pfree(search.nodes);
	*cycles = search.cycles;
	return search.order;
}
