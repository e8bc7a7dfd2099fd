/*
 * ancestor_lists.c
 *	  Lists the ancestors of each synset, with the fewest steps up to each.
 *
 * The lists are made once, while the taxonomy image is built, so that comparing two synsets only
 * has to intersect two short arrays (see ancestors.c). taxonomy.h describes their format.
 */
#include "postgres.h"

#include "taxonomy/taxonomy.h"

/*
 * Fills "entries" with the synset and its ancestors, and returns their number, or zero if there are
 * too many.  The search is breadth first, so each ancestor is reached by its shortest path.
 * "visitor" records, for each node, the last synset whose search reached it.
 */
static uint32
list_ancestors(const Taxonomy *taxonomy, uint32 synset, uint32 *visitor, uint32 *entries)
{
	uint32 count = 0;

	if (taxonomy->nodes[synset].height > MAX_LISTED_ANCESTORS)
		return 0;
	entries[count++] = synset << STEP_BITS;
	visitor[synset] = synset;
	for (uint32 next = 0; next < count; next++)
		for_each_member(i, taxonomy->up.starts, entries[next] >> STEP_BITS)
		{
			uint32 parent = taxonomy->up.nodes[i];

			if (visitor[parent] == synset)
				continue;
			if (count == MAX_LISTED_ANCESTORS)
				return 0;
			visitor[parent] = synset;
			entries[count++] = parent << STEP_BITS | ((entries[next] & STEP_MASK) + 1);
		}

	/* Sort in descending order.  Hypernyms tend to have lower ids, so little has to move. */
	for (int i = (int) count - 2; i > 0; i--)
		for (uint32 j = i; j + 1 < count && entries[j] < entries[j + 1]; j++)
		{
			uint32 moved = entries[j];

			entries[j] = entries[j + 1];
			entries[j + 1] = moved;
		}
	return count;
}

/* Appends a synset's list, and returns its offset in taxonomy->lists. */
static uint32
add_list(Taxonomy *taxonomy, uint32 synset, uint32 *visitor)
{
	IdArray *lists = &taxonomy->lists;
	uint32 place = lists->count;
	uint32 count;

	CHECK_FOR_INTERRUPTS();
	array_reserve(lists, MAX_LISTED_ANCESTORS);
	count = list_ancestors(taxonomy, synset, visitor, lists->items + place);
	lists->items[place] = count;
	lists->count += Max(count, 1);
	return place;
}

/* Makes all the lists.  Synsets that have the same single parent share one, and so do all roots. */
void
taxonomy_list_ancestors(Taxonomy *taxonomy)
{
	uint32 *visitor = new_id_array(taxonomy->nnodes);
	uint32 *list_under = new_id_array(taxonomy->nnodes + 1); /* by parent; the last is for roots */

	taxonomy->list_of = new_array(uint32, synset_count(taxonomy));
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
	{
		uint32 first = taxonomy->up.starts[synset];
		uint32 nparents = taxonomy->up.starts[synset + 1] - first;
		uint32 alone = NO_ID;
		uint32 *list = &alone;

		if (nparents <= 1 && taxonomy->nodes[synset].cycle == NO_ID)
			list = &list_under[nparents == 1 ? taxonomy->up.nodes[first] : taxonomy->nnodes];
		if (*list == NO_ID)
			*list = add_list(taxonomy, synset, visitor);
		taxonomy->list_of[synset] = *list;
	}
}
