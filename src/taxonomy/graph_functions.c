/*
 * graph_functions.c
 *	  The SQL functions and operators that follow relations between synsets.
 */
#include "postgres.h"

#include "taxonomy/ancestors.h"
#include "taxonomy/links.h"

PG_FUNCTION_INFO_V1(lexsem_distance);
Datum
lexsem_distance(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	uint32 steps = NO_ID;
	SynsetRef a;
	SynsetRef b;

	if (synset_pair_arguments(fcinfo, taxonomy, &a, &b))
		steps = hypernym_distance(taxonomy, a, b);
	fcinfo->isnull = steps == NO_ID;
	PG_RETURN_INT32(steps);
}

/* (a, b, steps) */
PG_FUNCTION_INFO_V1(lexsem_within);
Datum
lexsem_within(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	int32 steps = PG_GETARG_INT32(2);
	SynsetRef a;
	SynsetRef b;

	if (!synset_pair_arguments(fcinfo, taxonomy, &a, &b))
		PG_RETURN_NULL();
	PG_RETURN_BOOL(steps >= 0 && hypernym_distance(taxonomy, a, b) <= (uint32) steps);
}

/* Whether argument number "kind" is a kind of the other one.  NULL if either is unknown. */
static pg_attribute_always_inline Datum
argument_is_kind(FunctionCallInfo fcinfo, int kind)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	SynsetRef pair[2];

	if (!synset_pair_arguments(fcinfo, taxonomy, &pair[0], &pair[1]))
		PG_RETURN_NULL();
	PG_RETURN_BOOL(is_kind_of(taxonomy, pair[kind], pair[1 - kind].id));
}

PG_FUNCTION_INFO_V1(lexsem_is_a);
Datum
lexsem_is_a(PG_FUNCTION_ARGS)
{
	return argument_is_kind(fcinfo, 0);
}

PG_FUNCTION_INFO_V1(lexsem_subsumes);
Datum
lexsem_subsumes(PG_FUNCTION_ARGS)
{
	return argument_is_kind(fcinfo, 1);
}

/* Returns the synsets that a walk reached from its start. */
static Datum
put_visits(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, Walk walk)
{
	/* The names are scattered in memory.  Prefetching lets their cache misses overlap. */
	for (size_t i = 1; i < walk.visits.count; i++)
		__builtin_prefetch(strtab_entry(&taxonomy->names, walk.visits.items[i].node));
	begin_rows(fcinfo);
	for (size_t i = 1; i < walk.visits.count; i++)
		put_row(fcinfo, synset_datum(taxonomy, walk.visits.items[i].node));
	return (Datum) 0;
}

/* (synset, depth) */
PG_FUNCTION_INFO_V1(lexsem_hypernyms);
Datum
lexsem_hypernyms(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));

	return put_visits(
		fcinfo, taxonomy,
		walk_up(taxonomy, synset_argument(fcinfo, 0, taxonomy), depth_argument(fcinfo, 1)));
}

/* (synset, depth) */
PG_FUNCTION_INFO_V1(lexsem_hyponyms);
Datum
lexsem_hyponyms(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));

	return put_visits(
		fcinfo, taxonomy,
		walk_down(taxonomy, synset_argument(fcinfo, 0, taxonomy), depth_argument(fcinfo, 1)));
}

/* (synset, relation, depth) */
PG_FUNCTION_INFO_V1(lexsem_related);
Datum
lexsem_related(PG_FUNCTION_ARGS)
{
	const Links *links = call_site_image(call_site(fcinfo), &links_image, NULL_STR);

	require_argument(fcinfo, 1, "relation");
	return put_visits(fcinfo, links->taxonomy,
					  walk_relation(links, synset_argument(fcinfo, 0, links->taxonomy),
									relation_argument(links, PG_GETARG_STR(1)),
									depth_argument(fcinfo, 2)));
}

PG_FUNCTION_INFO_V1(lexsem_coordinate_terms);
Datum
lexsem_coordinate_terms(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	Walk parents = walk_up(taxonomy, synset_argument(fcinfo, 0, taxonomy), 1);
	Walk siblings = {};

	if (parents.visits.count > 0)
		walk_visit(&siblings, parents.visits.items[0].node, 0, NO_ID);
	for (size_t p = 1; p < parents.visits.count; p++)
		for_each_in(child, taxonomy->down, parents.visits.items[p].node)
			walk_visit(&siblings, *child, 2, 0);
	return put_visits(fcinfo, taxonomy, siblings);
}

/*
 * Returns the visited synsets as an array, or NULL if the walk's start was unknown.  With an empty
 * array instead, a misspelt name would make "<> ALL" true for every row.
 */
static Datum
visits_to_array(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, Walk walk)
{
	uint32 *synsets = new_array(uint32, walk.visits.count);

	if (walk.visits.count == 0)
		PG_RETURN_NULL();
	for (size_t i = 0; i < walk.visits.count; i++)
		synsets[i] = walk.visits.items[i].node;
	return synset_array(fcinfo, taxonomy, synsets, walk.visits.count);
}

PG_FUNCTION_INFO_V1(lexsem_descendants);
Datum
lexsem_descendants(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));

	return visits_to_array(
		fcinfo, taxonomy,
		walk_down(taxonomy, synset_argument(fcinfo, 0, taxonomy), UNLIMITED_STEPS));
}

PG_FUNCTION_INFO_V1(lexsem_ancestors);
Datum
lexsem_ancestors(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));

	return visits_to_array(
		fcinfo, taxonomy, walk_up(taxonomy, synset_argument(fcinfo, 0, taxonomy), UNLIMITED_STEPS));
}

/* (synset, steps) */
PG_FUNCTION_INFO_V1(lexsem_neighborhood);
Datum
lexsem_neighborhood(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	int32 steps = PG_GETARG_INT32(1);
	uint32 start = synset_argument(fcinfo, 0, taxonomy);

	if (steps < 0 && start != NO_ID)
		return synset_array(fcinfo, taxonomy, NULL, 0);
	return visits_to_array(fcinfo, taxonomy, walk_neighbourhood(taxonomy, start, steps, SIZE_MAX));
}

static int
nearest_first(const void *left, const void *right, void *taxonomy)
{
	const Visit *a = left;
	const Visit *b = right;

	return a->steps != b->steps
			   ? COMPARE(a->steps, b->steps)
			   : str_compare(synset_name(taxonomy, a->node), synset_name(taxonomy, b->node));
}

static void
sort_visits(const Taxonomy *taxonomy, Walk *walk)
{
	if (walk->visits.count > 1)
		qsort_interruptible(walk->visits.items, walk->visits.count, sizeof(Visit), nearest_first,
							unconstify(Taxonomy *, taxonomy));
}

/* (synset, k) */
PG_FUNCTION_INFO_V1(lexsem_nearest);
Datum
lexsem_nearest(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	size_t k = int_argument(fcinfo, 1, "k", 0, PG_INT32_MAX);
	Walk walk =
		walk_neighbourhood(taxonomy, synset_argument(fcinfo, 0, taxonomy), UNLIMITED_STEPS, k + 1);

	begin_rows(fcinfo);
	sort_visits(taxonomy, &walk);
	for (size_t i = 1; i < Min(walk.visits.count, k + 1); i++)
		put_row(fcinfo, synset_datum(taxonomy, walk.visits.items[i].node),
				UInt32GetDatum(walk.visits.items[i].steps));
	return (Datum) 0;
}

static Datum
depth_of(FunctionCallInfo fcinfo, bool longest)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	uint32 synset = synset_argument(fcinfo, 0, taxonomy);

	if (synset == NO_ID)
		PG_RETURN_NULL();
	PG_RETURN_INT32(longest ? taxonomy_node(taxonomy, synset)->max_depth
							: taxonomy_node(taxonomy, synset)->min_depth);
}

PG_FUNCTION_INFO_V1(lexsem_min_depth);
Datum
lexsem_min_depth(PG_FUNCTION_ARGS)
{
	return depth_of(fcinfo, false);
}

PG_FUNCTION_INFO_V1(lexsem_max_depth);
Datum
lexsem_max_depth(PG_FUNCTION_ARGS)
{
	return depth_of(fcinfo, true);
}

PG_FUNCTION_INFO_V1(lexsem_cycle_members);
Datum
lexsem_cycle_members(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy =
		call_site_image(call_site(fcinfo), &taxonomy_image,
						argument_is_given(fcinfo, 0) ? PG_GETARG_STR(0) : NULL_STR);

	begin_rows(fcinfo);
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		if (taxonomy_node(taxonomy, synset)->cycle != NO_ID)
			put_row(fcinfo, synset_datum(taxonomy, synset),
					UInt32GetDatum(taxonomy_node(taxonomy, synset)->cycle));
	return (Datum) 0;
}

/* Returns the deepest of the shared ancestors, in the order of their names. */
PG_FUNCTION_INFO_V1(lexsem_lowest_common_hypernyms);
Datum
lexsem_lowest_common_hypernyms(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	SharedAncestors shared;
	Walk lowest = {};
	uint32 depth = 0;
	SynsetRef a;
	SynsetRef b;

	begin_rows(fcinfo);
	if (!synset_pair_arguments(fcinfo, taxonomy, &a, &b))
		return (Datum) 0;
	find_shared_ancestors(taxonomy, a, b, &shared);
	for (uint32 i = 0; i < shared.count; i++)
		depth = Max(depth, taxonomy_node(taxonomy, shared.items[i].node)->max_depth);
	for (uint32 i = 0; i < shared.count; i++)
		if (shared.items[i].node < synset_count(taxonomy) &&
			taxonomy_node(taxonomy, shared.items[i].node)->max_depth == depth)
			walk_visit(&lowest, shared.items[i].node, 0, NO_ID);
	sort_visits(taxonomy, &lowest);
	for (size_t i = 0; i < lowest.visits.count; i++)
		put_row(fcinfo, synset_datum(taxonomy, lowest.visits.items[i].node));
	return (Datum) 0;
}
