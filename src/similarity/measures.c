/*
 * measures.c
 *	  The table of measures, and the six that rest on shared ancestors.
 *
 * Let d be the fewest hypernym links between two synsets, IC the information content, and S the
 * greatest IC of an ancestor that they share.
 *
 *		path	1 / (d + 1)
 *		lch		log(2 D / (d + 1)), for a taxonomy of depth D (Leacock and Chodorow, 1998)
 *		wup		2 h / (2 h + the links to a shared ancestor from both), where h is that
 *				ancestor's depth, at its best (Wu and Palmer, 1994)
 *		res		S (Resnik, 1995)
 *		lin		2 S / (IC(a) + IC(b)) (Lin, 1998)
 *		jcn		1 / (IC(a) + IC(b) - 2 S) (Jiang and Conrath, 1997)
 */
#include "postgres.h"

#include <math.h>

#include "embedding/vectors.h"
#include "gloss/overlap.h"
#include "gloss/pagerank.h"
#include "similarity/information.h"
#include "similarity/measures.h"

static double
path_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const Taxonomy *taxonomy = scorer->taxonomy;
	uint32 steps = distance_with_virtual_roots(taxonomy, a, b);

	return steps == NO_ID ? NAN : 1.0 / (steps + 1);
}

/* Leacock and Chodorow.  A synset that stands alone has no depth to measure by. */
static double
lch_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const Taxonomy *taxonomy = scorer->taxonomy;
	const uint32 *list = ancestor_entries(taxonomy, a);
	uint32 steps = distance_with_virtual_roots(taxonomy, a, b);

	/* Any ancestor tells the tree, and the last one listed is likely to be in the cache. */
	uint32 node = list[0] > 1 ? list[list[0] - 1] >> STEP_BITS : a.id;
	uint32 depth = taxonomy_node(taxonomy, synset_tree(taxonomy, node < MAX_SYNSETS ? node : a.id))
					   ->tree_depth;

	return steps == NO_ID || depth == 0 ? NAN : log(2.0 * depth / (steps + 1));
}

/* Wu and Palmer. */
static double
wup_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const Taxonomy *taxonomy = scorer->taxonomy;
	SharedAncestors shared;
	double best = 0;

	find_shared_ancestors(taxonomy, a, b, &shared);
	for (uint32 i = 0; i < shared.count; i++)
	{
		double height = 2.0 * (taxonomy_node(taxonomy, shared.items[i].node)->full_depth + 1);
		double score = height / (height + shared.items[i].steps);

		best = Max(best, score);
	}
	free_shared_ancestors(&shared);
	return shared.count > 0 ? best : NAN;
}

/* Resnik: the greatest information content of a shared ancestor. */
static double
res_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const double *content = ((const Information *) scorer->image)->content;
	SharedAncestors shared;
	double best = 0;

	find_shared_ancestors(scorer->taxonomy, a, b, &shared);
	for (uint32 i = 0; i < shared.count; i++)
		best = Max(best, content[node_position(scorer->taxonomy, shared.items[i].node)]);
	free_shared_ancestors(&shared);
	return shared.count > 0 && best < INFINITY ? best : NAN;
}

static inline double
sum_of_contents(const Information *information, SynsetRef a, SynsetRef b)
{
	double sum = information->content[a.id] + information->content[b.id];

	return sum < INFINITY ? sum : NAN;
}

static double
lin_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	double both = sum_of_contents(scorer->image, a, b);
	double shared = 2 * res_similarity(scorer, a, b);

	return shared >= both ? 1 : shared / both;
}

/* Jiang and Conrath. */
static double
jcn_similarity(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	double both = sum_of_contents(scorer->image, a, b);
	double shared = 2 * res_similarity(scorer, a, b);

	return shared >= both ? INFINITY : 1 / (both - shared);
}

static double
lesk_relatedness(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	return (double) gloss_overlap(scorer->image, a.id, b.id, NULL);
}

static const Measure measures[] = {
	{"path", path_similarity, NULL, true},
	{"lch", lch_similarity, NULL, true},
	{"wup", wup_similarity, NULL, true},
	{"res", res_similarity, &information_image, true},
	{"lin", lin_similarity, &information_image, true},
	{"jcn", jcn_similarity, &information_image, true},
	{"lesk", lesk_relatedness, &signatures_image, false},
	{"hso", hso_relatedness, &links_image, false},
	{"gloss_vector", gloss_vector_relatedness, &vectors_image, false},
	{"pagerank", pagerank_relatedness, &graph_image, false, pagerank_word_relatedness},
	{"best", best_relatedness, &vectors_image, false, best_word_relatedness},
};

const Measure *
find_measure(Str name)
{
	return &measures[parse_option("measure", name, measures)];
}

typedef struct SynsetInTree
{
	SynsetRef synset;
	uint32 tree;
} SynsetInTree;

static SynsetInTree *
locate_synsets(const Taxonomy *taxonomy, const Readings *readings)
{
	SynsetInTree *synsets = new_array(SynsetInTree, readings->count);

	for (size_t i = 0; i < readings->count; i++)
	{
		uint32 synset = readings->items[i].sense->synset;

		synsets[i] = (SynsetInTree){synset_ref(taxonomy, synset), synset_tree(taxonomy, synset)};
		__builtin_prefetch(ancestor_entries(taxonomy, synsets[i].synset));
	}
	return synsets;
}

/* The greatest score of a sense of one word with a sense of the other, or NaN. */
double
closest_senses(Scorer *scorer, const Readings *a, const Readings *b)
{
	const Taxonomy *taxonomy = scorer->taxonomy;
	const SynsetInTree *left = locate_synsets(taxonomy, a);
	const SynsetInTree *right = locate_synsets(taxonomy, b);
	double best = NAN;

	for (size_t i = 0; i < a->count; i++)
		for (size_t j = 0; j < b->count; j++)
		{
			double score;

			CHECK_FOR_INTERRUPTS();
			if (scorer->measure->is_taxonomic && left[i].tree != right[j].tree)
				continue;
			score = scorer->measure->score(scorer, left[i].synset, right[j].synset);
			if (score > best || isnan(best))
				best = score;
		}
	return best;
}
