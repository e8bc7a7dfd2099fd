/*
 * information.c
 *	  Builds the image of information content.
 *
 * A synset's information content is -log p, where p is the share of its taxonomy's count that
 * falls to the synset and its descendants (Resnik, 1995).  The counts are rows of
 * lexsem.synset_counts.  The default, unless it is stored there, is each synset's tag counts
 * plus one.
 */
#include "postgres.h"

#include <math.h>

#include "image/rows.h"
#include "similarity/information.h"
#include "taxonomy/walk.h"

/*
 * Gives each node the sum of its own count and its descendants', each counted once.  A node with
 * one parent has just that parent's ancestors, so only the others need a walk.
 */
double *
accumulate_counts(const Taxonomy *taxonomy, const double *own)
{
	IdSet synsets = id_set_for_layer(false, synset_count(taxonomy));
	double *sums = new_zeroed_array(double, node_count(taxonomy));
	double *rising = memcpy(new_array(double, synset_count(taxonomy)), own,
							synset_count(taxonomy) * sizeof(double));
	uint32 *cycles;
	IdArray order = order_from_top(taxonomy, &synsets, &cycles);

	for (size_t position = order.count; position-- > 0;)
	{
		uint32 synset = order.items[position];

		CHECK_FOR_INTERRUPTS();
		if (rising[synset] == 0)
			continue;
		if (group_size(taxonomy->up, synset) == 1 && cycles[position] == NO_ID)
		{
			sums[synset] += rising[synset];
			rising[first_hypernym(taxonomy, synset)] += rising[synset];
		}
		else
		{
			Walk walk = walk_to_virtual_roots(taxonomy, synset);

			for (size_t i = 0; i < walk.visits.count; i++)
				sums[node_position(taxonomy, walk.visits.items[i].node)] += rising[synset];
			walk_free(&walk);
		}
	}
	pfree(rising);
	return sums;
}

/* False if there are none of that name.  They include their descendants' already. */
static bool
read_stored_counts(const Taxonomy *taxonomy, Str name, double *counts, double *totals)
{
	bool exists = false;
	RowReader reader;

	reader_open(&reader, TABLE_SYNSET_COUNTS, GetActiveSnapshot(),
				COLUMNS({"ic", COLUMN_TEXT}, {"synset", COLUMN_TEXT}, {"count", COLUMN_FLOAT8}));
	while (reader_next(&reader))
	{
		uint32 synset;

		if (!str_equal(reader_str(&reader, 0), name))
			continue;
		exists = true;
		synset = strtab_id(&taxonomy->names, reader_str(&reader, 1));
		if (synset != NO_ID)
			counts[synset] = DatumGetFloat8(reader_datum(&reader, 2));
	}

	/* A cycle at the top is one root. */
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
	{
		const TaxonomyNode *node = taxonomy_node(taxonomy, synset);

		if (node->max_depth == 0 && (node->cycle == NO_ID || node->cycle == synset))
			totals[synset_tree(taxonomy, synset)] += counts[synset];
	}
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		totals[synset_tree(taxonomy, synset)] =
			Max(totals[synset_tree(taxonomy, synset)], counts[synset]);
	return exists;
}

static double *
count_tags(const Taxonomy *taxonomy, const ImageScope *scope, double *totals)
{
	double *own = new_zeroed_array(double, synset_count(taxonomy));
	RowReader reader;

	open_rows(&reader, scope, ROWS_TAGGED, TABLE_SENSES,
			  COLUMNS({"synset", COLUMN_TEXT}, {"tag_count", COLUMN_INT4}));
	while (reader_next(&reader))
	{
		int32 count = DatumGetInt32(reader_datum(&reader, 1));
		uint32 synset = count > 0 ? strtab_id(&taxonomy->names, reader_str(&reader, 0)) : NO_ID;

		if (synset != NO_ID)
			own[synset] += count;
	}
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		totals[synset_tree(taxonomy, synset)] += ++own[synset];
	return accumulate_counts(taxonomy, own);
}

static void
build_information(void *view, const ImageScope *scope)
{
	Information *information = view;
	const Taxonomy *taxonomy = information->taxonomy;
	uint32 nsynsets = synset_count(taxonomy);
	double *counts = new_zeroed_array(double, node_count(taxonomy));
	double *totals = new_zeroed_array(double, nsynsets); /* by tree */
	bool is_stored = read_stored_counts(taxonomy, scope->name, counts, totals);

	if (!is_stored && !str_equal(scope->name, STR(DEFAULT_IC)))
		ereport(ERROR,
				(errcode(ERRCODE_UNDEFINED_OBJECT),
				 errmsg("information content \"%.*s\" does not exist", STR_ARGS(scope->name)),
				 errhint("Make it with lexsem.load_ic() or lexsem.build_ic().")));
	if (!is_stored)
		counts = count_tags(taxonomy, scope, totals);
	for (uint32 node = 0; node < node_count(taxonomy); node++)
	{
		uint32 synset = node < nsynsets ? node : taxonomy->root_trees.items[node - nsynsets];
		double total = synset == NO_ID ? 0 : totals[synset_tree(taxonomy, synset)];
		double count = is_stored && node >= nsynsets ? total : counts[node];

		counts[node] = count > 0 ? log(total / count) : INFINITY;
	}
	information->content = counts;
}

static void
layout_information(Layout *layout, void *view)
{
	Information *information = view;

	layout_array(layout, information->content, node_count(information->taxonomy));
}

const ImageKind information_image = {
	.name = "information",
	.view_size = sizeof(Information),
	.sources = TABLE_BIT(TABLE_SYNSET_COUNTS),
	.rows[ROWS_TAGGED] = TABLE_BIT(TABLE_SENSES),
	.extent = EXTENT_TAXONOMY,
	.is_named = true,
	.parents = {&taxonomy_image},
	.build = build_information,
	.layout = layout_information,
};
