/*
 * ancestor_lists.c
 *	  Lists the ancestors of each synset, with the fewest steps up to each.
 *
 * The lists are made once, while the taxonomy image is built, so that comparing two synsets only
 * has to intersect two short arrays (see ancestors.c). taxonomy.h describes their format.
 */
#include "postgres.h"

#include "taxonomy/taxonomy.h"

/* Adds an ancestor unless it is listed.  Returns false if there is no room. */
static inline bool
add_ancestor(uint32 *entries, uint32 *count, uint32 node, uint32 steps)
{
	for (uint32 i = 0; i < *count; i++)
		if (entries[i] >> STEP_BITS == node)
			return true;
	if (*count == MAX_LISTED_ANCESTORS)
		return false;
	entries[(*count)++] = node << STEP_BITS | steps;
	return true;
}

/*
 * Fills "entries" with the synset and its ancestors, and returns their number, or zero if there are
 * too many.  The search is breadth first, so each ancestor is reached by its shortest path.
 */
static uint32
find_ancestors(const Taxonomy *taxonomy, uint32 synset, uint32 *entries)
{
	uint32 count = 0;

	if (taxonomy_node(taxonomy, synset)->full_depth >= MAX_LISTED_ANCESTORS)
		return 0;
	entries[count++] = synset << STEP_BITS;
	for (uint32 next = 0; next < count; next++)
	{
		uint32 node = entries[next] >> STEP_BITS;
		uint32 steps = (entries[next] & STEP_MASK) + 1;
		uint32 root = taxonomy_node(taxonomy, node)->virtual_root;

		for_each_in(parent, taxonomy->up, node)
			if (!add_ancestor(entries, &count, *parent, steps))
				return 0;
		if (root != 0 && !add_ancestor(entries, &count, root, steps))
			return 0;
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
add_list(Taxonomy *taxonomy, uint32 synset)
{
	uint32 entries[MAX_LISTED_ANCESTORS];
	uint32 count = find_ancestors(taxonomy, synset, entries);

	CHECK_FOR_INTERRUPTS();
	entries[0] = count;
	return layered_pool_append(&taxonomy->lists, entries, Max(count, 1), sizeof(uint32));
}

/*
 * Makes the lists of a set of synsets.  Those that have the same single parent share one, and so do
 * all that have no ancestor.
 */
void
list_ancestors(Taxonomy *taxonomy, const IdSet *synsets)
{
	LAYERED(uint32) list_under; /* by parent, plus one; the last is for those without */

	layered_init_scratch(list_under, taxonomy->base != NULL, synset_count(taxonomy) + 1);
	for_each_id(synset, synsets)
	{
		const TaxonomyNode *node = taxonomy_node(taxonomy, synset);
		uint32 alone = 0;
		uint32 *list = &alone;

		if (group_size(taxonomy->up, synset) <= 1 && node->cycle == NO_ID &&
			node->virtual_root == 0)
			list = layered_edit(list_under,
								Min(first_hypernym(taxonomy, synset), synset_count(taxonomy)));
		if (*list == 0)
			*list = add_list(taxonomy, synset) + 1;
		*layered_edit(taxonomy->list_of, synset) = *list - 1;
	}
}
