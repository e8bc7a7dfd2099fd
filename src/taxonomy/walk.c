/*
 * walk.c
 *	  Breadth-first walks over synsets.
 */
#include "postgres.h"

#include "common/hashfn.h"

#include "taxonomy/walk.h"

/* A walk with up to this many visits is searched linearly; a longer one gets a hash table. */
#define UNHASHED_VISITS 32

typedef struct Visited
{
	uint32 node;
	uint32 index;
	char status;
} Visited;

#define SH_PREFIX visited
#define SH_ELEMENT_TYPE Visited
#define SH_KEY_TYPE uint32
#define SH_KEY node
#define SH_HASH_KEY(table, key) murmurhash32(key)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

/* The index of the node's visit, or NO_ID. */
uint32
walk_find(const Walk *walk, uint32 node)
{
	if (walk->visited)
	{
		const Visited *found = visited_lookup(walk->visited, node);

		return found ? found->index : NO_ID;
	}
	for (size_t i = 0; i < walk->visits.count; i++)
		if (walk->visits.items[i].node == node)
			return i;
	return NO_ID;
}

/* Records a visit, and returns true, unless the node has been visited before. */
bool
walk_visit(Walk *walk, uint32 node, uint32 steps, uint32 previous)
{
	bool found;

	CHECK_FOR_INTERRUPTS();
	if (walk_find(walk, node) != NO_ID)
		return false;
	array_push(&walk->visits, (Visit){node, steps, previous});
	if (walk->visits.count <= UNHASHED_VISITS)
		return true;

	if (walk->visited == NULL)
		walk->visited = visited_create(CurrentMemoryContext, 8 * UNHASHED_VISITS, NULL);
	for (uint32 i = walk->visited->members; i < walk->visits.count; i++)
		visited_insert(walk->visited, walk->visits.items[i].node, &found)->index = i;
	return true;
}

/* A walk that has visited only its start; from NO_ID, an empty one. */
Walk
walk_from(uint32 start)
{
	Walk walk = {};

	if (start != NO_ID)
		walk_visit(&walk, start, 0, NO_ID);
	return walk;
}

void
walk_free(Walk *walk)
{
	array_free(walk->visits.items);
	if (walk->visited)
		visited_destroy(walk->visited);
}

/* The start is the first visit. */
Walk
walk_along(const Adjacency *edges, uint32 start, uint32 max_steps)
{
	Walk walk = walk_from(start);

	for (uint32 next = 0; next < walk.visits.count; next++)
	{
		Visit visit = walk.visits.items[next];

		if (visit.steps == max_steps)
			break;
		for_each_in(neighbour, *edges, visit.node)
			walk_visit(&walk, *neighbour, visit.steps + 1, next);
	}
	return walk;
}

/* Visits a synset and all its ancestors, and last the virtual roots above those. */
Walk
walk_to_virtual_roots(const Taxonomy *taxonomy, uint32 start)
{
	Walk walk = walk_up(taxonomy, start, UNLIMITED_STEPS);

	for (uint32 i = 0; i < walk.visits.count; i++)
	{
		Visit visit = walk.visits.items[i];
		uint32 root = taxonomy_node(taxonomy, visit.node)->virtual_root;

		if (root != 0)
			walk_visit(&walk, root, visit.steps + 1, i);
	}
	return walk;
}

/*
 * Visits synsets in the order of their distance from the start, along paths that go up and then
 * down.  Once it has made "enough" visits, it finishes the current distance and stops.
 */
Walk
walk_neighbourhood(const Taxonomy *taxonomy, uint32 start, uint32 max_steps, size_t enough)
{
	Walk ancestors = walk_up(taxonomy, start, max_steps);
	Walk walk = {};
	size_t next_ancestor = 0;
	uint32 next = 0;

	for (uint32 steps = 0; steps <= max_steps && walk.visits.count < enough; steps++)
	{
		size_t nearer = walk.visits.count;

		for (; next < nearer; next++)
		{
			uint32 node = walk.visits.items[next].node;

			for_each_in(child, taxonomy->down, node)
				walk_visit(&walk, *child, steps, next);
		}
		for (; next_ancestor < ancestors.visits.count &&
			   ancestors.visits.items[next_ancestor].steps == steps;
			 next_ancestor++)
			walk_visit(&walk, ancestors.visits.items[next_ancestor].node, steps, NO_ID);
		if (walk.visits.count == nearer && next_ancestor == ancestors.visits.count)
			break;
	}
	walk_free(&ancestors);
	return walk;
}
