/*
 * hso.c
 *	  The measure "hso": a short path that seldom changes direction (Hirst and St-Onge, 1998).
 *
 * The same synset, or one horizontal link, scores 16.  Otherwise the score is 8 less the links and
 * the turns of the best allowed path, or 0 if there is none.
 *
 * A path may go up, then across, then down, skipping any of these; or down and then across, or the
 * reverse of that.  Going down fans out widely, so those stretches are walked up from their end.
 */
#include "postgres.h"

#include "similarity/measures.h"

#define STRONG_SCORE 16
#define PATH_SCORE 8 /* less one for each link and each turn */
#define MAX_LINKS 5

typedef struct LinkDirection
{
	uint32 types[5];
	bool both_ways;
} LinkDirection;

static LinkDirection
direction_of(const Links *links, bool across)
{
	static const char *const names[2][5] = {
		{"hypernym", "meronym", "is_entailed_by", "is_caused_by"},
		{"also", "antonym", "attribute", "pertainym", "similar"}};
	LinkDirection direction = {.both_ways = across};

	for (size_t i = 0; i < lengthof(direction.types); i++)
		direction.types[i] =
			names[across][i] ? strtab_id(&links->types.names, str_from_cstring(names[across][i]))
							 : NO_ID;
	return direction;
}

static bool
link_has_direction(const Links *links, Link link, const LinkDirection *direction)
{
	if (link.backward && !direction->both_ways)
		return false;
	for (uint32 type = link.type, depth = 0; type != NO_ID && depth < MAX_KIND_DEPTH; depth++)
	{
		if (ids_contain(direction->types, lengthof(direction->types), type))
			return true;
		type = links->types.types.items[type].kind_of;
	}
	return false;
}

/* All that lies one link or more from the seeds, with the fewest links in all. */
static Walk
walk_in_direction(const Links *links, const Walk *seeds, const LinkDirection *direction)
{
	Walk reached = {};
	const Walk *sources[] = {seeds, &reached};
	size_t next[] = {0, 0};

	for (uint32 steps = 0; steps < MAX_LINKS; steps++)
		for (size_t s = 0; s < lengthof(sources); s++)
			for (; next[s] < sources[s]->visits.count &&
				   sources[s]->visits.items[next[s]].steps == steps;
				 next[s]++)
			{
				uint32 node = sources[s]->visits.items[next[s]].node;

				for_each_in(link, links->from, node)
					if (link_has_direction(links, *link, direction))
						walk_visit(&reached, link->target, steps + 1, NO_ID);
			}
	return reached;
}

/* The greater of "best" and the score of the best path in which the two walks meet. */
static int
best_meeting(const Walk *from_a, const Walk *from_b, int stretches, int best)
{
	for (size_t i = 0; i < from_b->visits.count; i++)
	{
		uint32 other = walk_find(from_a, from_b->visits.items[i].node);
		int links = other == NO_ID
						? MAX_LINKS + 1
						: (int) (from_a->visits.items[other].steps + from_b->visits.items[i].steps);

		if (links <= MAX_LINKS)
			best = Max(best, PATH_SCORE - links - (stretches - 1));
	}
	return best;
}

typedef struct Reach
{
	Walk start;
	Walk up;
	Walk across;
	Walk up_across;
	Walk across_up;
} Reach;

static Reach
reach_from(const Links *links, uint32 synset, const LinkDirection *up, const LinkDirection *across)
{
	Reach reach = {.start = walk_from(synset)};

	reach.up = walk_in_direction(links, &reach.start, up);
	reach.across = walk_in_direction(links, &reach.start, across);
	reach.up_across = walk_in_direction(links, &reach.up, across);
	reach.across_up = walk_in_direction(links, &reach.across, up);
	return reach;
}

static int
best_path(const Reach *a, const Reach *b, int best)
{
	best = best_meeting(&a->up, &b->start, 1, best);
	best = best_meeting(&a->across, &b->start, 1, best);
	best = best_meeting(&a->up, &b->up, 2, best);
	best = best_meeting(&a->up_across, &b->start, 2, best);
	best = best_meeting(&a->across_up, &b->start, 2, best);
	return best_meeting(&a->up_across, &b->up, 3, best);
}

static void
free_reach(Reach *reach)
{
	walk_free(&reach->start);
	walk_free(&reach->up);
	walk_free(&reach->across);
	walk_free(&reach->up_across);
	walk_free(&reach->across_up);
}

double
hso_relatedness(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const Links *links = scorer->image;
	LinkDirection up = direction_of(links, false);
	LinkDirection across = direction_of(links, true);
	Reach from_a;
	Reach from_b;
	int best;

	if (a.id == b.id)
		return STRONG_SCORE;
	for_each_in(link, links->from, a.id)
		if (link->target == b.id && link_has_direction(links, *link, &across))
			return STRONG_SCORE;

	from_a = reach_from(links, a.id, &up, &across);
	from_b = reach_from(links, b.id, &up, &across);
	best = best_path(&from_b, &from_a, best_path(&from_a, &from_b, 0));
	free_reach(&from_a);
	free_reach(&from_b);
	return best;
}
