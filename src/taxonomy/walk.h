/*
 * walk.h
 *	  Breadth-first walks over synsets.  Their cost follows what they visit, not the graph's size.
 */
#ifndef LEXSEM_TAXONOMY_WALK_H
#define LEXSEM_TAXONOMY_WALK_H

#include "pg/arguments.h"
#include "taxonomy/taxonomy.h"

#define UNLIMITED_STEPS PG_UINT32_MAX

typedef struct Visit
{
	uint32 node;
	uint32 steps;
	uint32 previous; /* the index of the visit that led here, or NO_ID */
} Visit;

/* A zeroed Walk is empty. */
typedef struct Walk
{
	ARRAY_OF(Visit) visits; /* nearest first */
	struct visited_hash *visited;
} Walk;

extern Walk walk_from(uint32 start);
extern bool walk_visit(Walk *walk, uint32 node, uint32 steps, uint32 previous);
extern uint32 walk_find(const Walk *walk, uint32 node);
extern void walk_free(Walk *walk);

extern Walk walk_along(const Adjacency *edges, uint32 start, uint32 max_steps);
extern Walk walk_to_virtual_roots(const Taxonomy *taxonomy, uint32 start);
extern Walk walk_neighbourhood(const Taxonomy *taxonomy, uint32 start, uint32 max_steps,
							   size_t enough);

static inline Walk
walk_up(const Taxonomy *taxonomy, uint32 start, uint32 max_steps)
{
	return walk_along(&taxonomy->up, start, max_steps);
}

static inline Walk
walk_down(const Taxonomy *taxonomy, uint32 start, uint32 max_steps)
{
	return walk_along(&taxonomy->down, start, max_steps);
}

/* NULL stands for any depth. */
static inline uint32
depth_argument(FunctionCallInfo fcinfo, int n)
{
	return PG_ARGISNULL(n) ? UNLIMITED_STEPS
						   : (uint32) int_argument(fcinfo, n, "depth", 0, PG_INT32_MAX);
}

#endif
