/*
 * path_functions.c
 *	  The SQL functions that list hypernym paths.
 */
#include "postgres.h"

#include "taxonomy/links.h"

/* With multiple inheritance the number of paths can be exponential, so the work is limited. */
#define MAX_PATH_STEPS 10000000

PG_FUNCTION_INFO_V1(lexsem_shortest_path);
Datum
lexsem_shortest_path(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	Walk from_a = walk_up(taxonomy, synset_argument(fcinfo, 0, taxonomy), UNLIMITED_STEPS);
	Walk from_b = walk_up(taxonomy, synset_argument(fcinfo, 1, taxonomy), UNLIMITED_STEPS);
	const Visit *a = from_a.visits.items;
	const Visit *b = from_b.visits.items;
	uint32 turn = NO_ID; /* the visit from a at which the path turns downward */
	uint32 least = NO_ID;
	uint32 *path;

	for (uint32 i = 0; i < from_a.visits.count; i++)
	{
		uint32 j = walk_find(&from_b, a[i].node);

		if (j != NO_ID && a[i].steps + b[j].steps < least)
		{
			least = a[i].steps + b[j].steps;
			turn = i;
		}
	}
	if (turn == NO_ID)
		PG_RETURN_NULL();

	path = new_array(uint32, least + 1);
	for (uint32 i = turn; i != NO_ID; i = a[i].previous)
		path[a[i].steps] = a[i].node;
	for (uint32 j = walk_find(&from_b, a[turn].node); j != NO_ID; j = b[j].previous)
		path[least - b[j].steps] = b[j].node;
	return synset_array(fcinfo, taxonomy, path, least + 1);
}

typedef struct PathStep
{
	uint32 next_edge;
	bool has_extension;
} PathStep;

/*
 * Lists the paths upwards, depth first.  A path ends at a root, or where it would repeat a synset.
 */
PG_FUNCTION_INFO_V1(lexsem_hypernym_paths);
Datum
lexsem_hypernym_paths(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	uint32 start = synset_argument(fcinfo, 0, taxonomy);
	Walk ancestors = walk_up(taxonomy, start, UNLIMITED_STEPS);
	bool *on_path = new_zeroed_array(bool, ancestors.visits.count);
	PathStep *steps = new_array(PathStep, ancestors.visits.count);
	uint32 *path = new_array(uint32, ancestors.visits.count);
	size_t length = 0;
	size_t work = 0;

	begin_rows(fcinfo);
	for (uint32 entering = start; entering != NO_ID || length > 0;)
	{
		PathStep *step;

		if (entering != NO_ID)
		{
			on_path[walk_find(&ancestors, entering)] = true;
			steps[length] = (PathStep){};
			path[length++] = entering;
		}
		step = &steps[length - 1];
		entering = NO_ID;
		CHECK_FOR_INTERRUPTS();
		if (++work > MAX_PATH_STEPS)
			ereport(
				ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				 errmsg("\"%s\" has too many hypernym paths", synset_name(taxonomy, start).data),
				 errhint("lexsem.hypernyms() gives its ancestors without listing paths.")));

		if (step->next_edge < group_size(taxonomy->up, path[length - 1]))
		{
			uint32 parent = group_first(taxonomy->up, path[length - 1])[step->next_edge++];

			if (!on_path[walk_find(&ancestors, parent)])
			{
				entering = parent;
				step->has_extension = true;
			}
			continue;
		}
		if (!step->has_extension)
		{
			Datum array = synset_array(fcinfo, taxonomy, path, length);

			put_row(fcinfo, array);
			pfree(DatumGetPointer(array));
			work += length;
		}
		on_path[walk_find(&ancestors, path[--length])] = false;
	}
	return (Datum) 0;
}
