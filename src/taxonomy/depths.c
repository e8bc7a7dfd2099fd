/*
 * depths.c
 *	  Finds the depths, trees and subtree sizes of synsets.
 *
 * Depths are computed from the top down.  A root verb gets a virtual root, since verbs have no
 * common root of their own.  The trees are the connected components, and are found by union-find.
 *
 * An overlay only adds edges, so trees nearly always just grow and merge.  But a verb that gets a
 * hypernym leaves its virtual root, and a new cycle can shorten paths.  The overlay then takes that
 * whole tree apart, and measures it again.
 */
#include "postgres.h"

#include "taxonomy/taxonomy.h"

/* Sets the depths of one synset, or of a cycle's members.  Those of their ancestors are known. */
static void
measure_component(Taxonomy *taxonomy, const uint32 *members, size_t count, uint32 cycle,
				  const uint32 *root_of_owner)
{
	TaxonomyNode depths = {.min_depth = NO_ID};

	for (size_t m = 0; m < count; m++)
		layered_edit(taxonomy->nodes, members[m])->cycle = cycle;
	for (size_t m = 0; m < count; m++)
		for_each_in(id, taxonomy->up, members[m])
		{
			const TaxonomyNode *parent = taxonomy_node(taxonomy, *id);

			if (cycle != NO_ID && parent->cycle == cycle)
				continue;
			depths.min_depth = Min(depths.min_depth, parent->min_depth + 1);
			depths.max_depth = Max(depths.max_depth, parent->max_depth + 1);
			depths.full_depth = Max(depths.full_depth, parent->full_depth + 1);
		}
	for (size_t m = 0; m < count && depths.max_depth == 0; m++)
		depths.full_depth |= synset_pos(taxonomy, members[m]) == 'v';

	for (size_t m = 0; m < count; m++)
	{
		const SynsetFacts *facts = layered_get(taxonomy->facts, members[m]);
		TaxonomyNode *node = layered_edit(taxonomy->nodes, members[m]);

		node->min_depth = depths.max_depth == 0 ? 0 : depths.min_depth;
		node->max_depth = depths.max_depth;
		node->full_depth = depths.full_depth;
		node->virtual_root =
			depths.max_depth == 0 && facts->pos == 'v' ? root_of_owner[facts->owner] : 0;
	}
}

/* Returns the synsets from the top down. */
static IdArray
find_depths(Taxonomy *taxonomy, const IdSet *synsets, const uint32 *root_of_owner)
{
	uint32 *cycles;
	IdArray order = order_from_top(taxonomy, synsets, &cycles);

	for (size_t first = 0, end; first < order.count; first = end)
	{
		CHECK_FOR_INTERRUPTS();
		for (end = first + 1;
			 end < order.count && cycles[first] != NO_ID && cycles[end] == cycles[first];)
			end++;
		measure_component(taxonomy, order.items + first, end - first, cycles[first], root_of_owner);
	}
	return order;
}

/* The base's trees in which a synset has left its virtual root, or is less deep than it was. */
static IdSet
shrunken_trees(const Taxonomy *taxonomy, const IdSet *synsets)
{
	IdSet trees = {};

	for_each_id(synset, synsets)
	{
		const TaxonomyNode *old = taxonomy_node(taxonomy->base, synset);
		const TaxonomyNode *new = taxonomy_node(taxonomy, synset);

		if (new->full_depth < old->full_depth ||
			(old->virtual_root != 0 && new->virtual_root != old->virtual_root))
			id_set_add(&trees, old->tree);
	}
	return trees;
}

static void
make_own_tree(Taxonomy *taxonomy, uint32 synset)
{
	TaxonomyNode *node = layered_edit(taxonomy->nodes, synset);

	node->tree = synset;
	node->tree_depth = 0;
}

static void
take_trees_apart(Taxonomy *taxonomy, const IdSet *trees, IdSet *synsets)
{
	const Taxonomy *base = taxonomy->base;

	for (uint32 synset = 0; synset < synset_count(base); synset++)
		if (id_set_has(trees, taxonomy_node(base, synset)->tree))
		{
			CHECK_FOR_INTERRUPTS();
			id_set_add(synsets, synset);
			make_own_tree(taxonomy, synset);
		}
	for (size_t root = 0; root < base->root_trees.count; root++)
		if (base->root_trees.items[root] != NO_ID &&
			id_set_has(trees, taxonomy_node(base, base->root_trees.items[root])->tree))
			taxonomy->root_trees.items[root] = NO_ID;
}

/* Follows the links to the synset that stands for a tree, and halves the path on the way. */
static uint32
find_tree(Taxonomy *taxonomy, uint32 synset)
{
	uint32 tree = taxonomy_node(taxonomy, synset)->tree;

	while (taxonomy_node(taxonomy, tree)->tree != tree)
	{
		uint32 next = synset_tree(taxonomy, tree);

		layered_edit(taxonomy->nodes, tree)->tree = next;
		tree = next;
	}
	return tree;
}

/* Joins the trees of two synsets, which may be the same, and makes the result at least so deep. */
static void
join_trees(Taxonomy *taxonomy, uint32 a, uint32 b, uint32 depth)
{
	uint32 first = find_tree(taxonomy, a);
	uint32 second = find_tree(taxonomy, b);

	depth = Max(depth, taxonomy_node(taxonomy, first)->tree_depth);
	if (first != second)
		layered_edit(taxonomy->nodes, first)->tree = second;
	if (depth > taxonomy_node(taxonomy, second)->tree_depth)
		layered_edit(taxonomy->nodes, second)->tree_depth = depth;
}

static void
find_trees(Taxonomy *taxonomy, const IdArray *order)
{
	IdSet written = id_set_for_layer(taxonomy->base != NULL, synset_count(taxonomy));

	for (size_t i = 0; i < order->count; i++)
	{
		uint32 synset = order->items[i];
		TaxonomyNode node = *taxonomy_node(taxonomy, synset);

		CHECK_FOR_INTERRUPTS();
		for_each_in(parent, taxonomy->up, synset)
			join_trees(taxonomy, synset, *parent, node.full_depth);
		if (node.virtual_root != 0)
		{
			uint32 *sibling = &taxonomy->root_trees.items[node.virtual_root - MAX_SYNSETS];

			if (*sibling == NO_ID)
				*sibling = synset;
			join_trees(taxonomy, synset, *sibling, node.full_depth);
		}
	}
	for_each_id(synset, written.is_full ? &written : layered_changes(taxonomy->nodes))
	{
		uint32 tree = find_tree(taxonomy, synset);

		layered_edit(taxonomy->nodes, synset)->tree = tree;
	}
}

/*
 * The other members of its cycle are left out, so that the result does not depend on their order.
 */
static void
add_up_subtree(Taxonomy *taxonomy, uint32 synset)
{
	uint32 cycle = taxonomy_node(taxonomy, synset)->cycle;
	double size = 1;

	CHECK_FOR_INTERRUPTS();
	for_each_in(child, taxonomy->down, synset)
		if (cycle == NO_ID || taxonomy_node(taxonomy, *child)->cycle != cycle)
			size += taxonomy_node(taxonomy, *child)->subtree_size;
	layered_edit(taxonomy->nodes, synset)->subtree_size =
		(float4) Min(size, synset_count(taxonomy));
}

/* The size of the subtrees below a synset that start in the set. */
static float4
size_in_set(const Taxonomy *taxonomy, uint32 synset, const IdSet *synsets)
{
	double size = 0;

	for_each_in(child, taxonomy->down, synset)
		if (id_set_has(synsets, *child))
			size += taxonomy_node(taxonomy, *child)->subtree_size;
	return (float4) size;
}

/* Adds what a synset outside the set has gained to the sizes along its first path to the top. */
static void
enlarge_ancestors(Taxonomy *taxonomy, uint32 synset, const IdSet *synsets)
{
	float4 gain =
		size_in_set(taxonomy, synset, synsets) - size_in_set(taxonomy->base, synset, synsets);

	for (int steps = 0; steps < MAX_LISTED_ANCESTORS && gain > 0 && synset != NO_ID; steps++)
	{
		layered_edit(taxonomy->nodes, synset)->subtree_size += gain;
		synset = first_hypernym(taxonomy, synset);
	}
}

/*
 * Sets the nodes of a set of synsets, which must hold all that lies below any of its members.  It
 * may add others to the set.
 */
void
measure_synsets(Taxonomy *taxonomy, IdSet *synsets, const uint32 *root_of_owner)
{
	IdArray order = find_depths(taxonomy, synsets, root_of_owner);
	IdSet shrunken = taxonomy->base ? shrunken_trees(taxonomy, synsets) : (IdSet){};

	if (id_set_count(&shrunken) > 0)
	{
		take_trees_apart(taxonomy, &shrunken, synsets);
		order = find_depths(taxonomy, synsets, root_of_owner);
	}
	for (uint32 synset = taxonomy->names.first_id; synset < synset_count(taxonomy); synset++)
		make_own_tree(taxonomy, synset);
	find_trees(taxonomy, &order);

	for (size_t i = order.count; i-- > 0;)
		add_up_subtree(taxonomy, order.items[i]);
	for_each_id(synset, groups_changes(taxonomy->down))
		if (!id_set_has(synsets, synset))
			enlarge_ancestors(taxonomy, synset, synsets);
}
