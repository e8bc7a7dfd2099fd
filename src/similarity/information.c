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

#include "similarity/information.h"
#include "taxonomy/walk.h"

/*
 * Gives each node the sum of its own count and its descendants', each counted once.  A node with
 * one parent has just that parent's ancestors, so only the others need a walk.
 */
double *
accumulate_counts(const Taxonomy *taxonomy, const double *own)
{
	const Adjacency *up = &taxonomy->up;
	double *sums = new_zeroed_array(double, taxonomy->nnodes);
	double *rising =
		memcpy(new_array(double, taxonomy->nnodes), own, taxonomy->nnodes * sizeof(double));

	for (uint32 position = taxonomy->nnodes; position-- > 0;)
	{
		uint32 node = taxonomy->top_down[position];
		uint32 nparents = up->starts[node + 1] - up->starts[node];

		CHECK_FOR_INTERRUPTS();
		if (rising[node] == 0)
			continue;
		if (nparents <= 1 && taxonomy->nodes[node].cycle == NO_ID)
		{
			sums[node] += rising[node];
			if (nparents == 1)
				rising[up->nodes[up->starts[node]]] += rising[node];
		}
		else
		{
			Walk walk = walk_along(up, node, UNLIMITED_STEPS, taxonomy->nnodes);

			for (size_t i = 0; i < walk.visits.count; i++)
				sums[walk.visits.items[i].node] += rising[node];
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
		const TaxonomyNode *node = &taxonomy->nodes[synset];

		if (node->max_depth == 0 && (node->cycle == NO_ID || node->cycle == synset))
			totals[node->tree] += counts[synset];
	}
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		totals[taxonomy->nodes[synset].tree] =
			Max(totals[taxonomy->nodes[synset].tree], counts[synset]);
	for (uint32 root = synset_count(taxonomy); root < taxonomy->nnodes; root++)
		counts[root] = totals[taxonomy->nodes[root].tree];
	return exists;
}

static double *
count_tags(const Taxonomy *taxonomy, double *totals)
{
	double *own = new_zeroed_array(double, taxonomy->nnodes);
	RowReader reader;

	reader_open(&reader, TABLE_SENSES, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"tag_count", COLUMN_INT4}));
	while (reader_next(&reader))
	{
		int32 count = DatumGetInt32(reader_datum(&reader, 1));
		uint32 synset = count > 0 ? strtab_id(&taxonomy->names, reader_str(&reader, 0)) : NO_ID;

		if (synset != NO_ID)
			own[synset] += count;
	}
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		totals[taxonomy->nodes[synset].tree] += ++own[synset];
	return accumulate_counts(taxonomy, own);
}

static void
build_information(void *view, Str name)
{
	Information *information = view;
	const Taxonomy *taxonomy = information->taxonomy;
	double *counts = new_zeroed_array(double, taxonomy->nnodes);
	double *totals = new_zeroed_array(double, taxonomy->ntrees);

	if (!read_stored_counts(taxonomy, name, counts, totals))
	{
		if (!str_equal(name, STR(DEFAULT_IC)))
			ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
							errmsg("information content \"%.*s\" does not exist", STR_ARGS(name)),
							errhint("Make it with lexsem.load_ic() or lexsem.build_ic().")));
		counts = count_tags(taxonomy, totals);
	}
	for (uint32 node = 0; node < taxonomy->nnodes; node++)
		counts[node] =
			counts[node] > 0 ? log(totals[taxonomy->nodes[node].tree] / counts[node]) : INFINITY;
	information->content = counts;
}

static void
layout_information(Layout *layout, void *view)
{
	Information *information = view;

	layout_array(layout, information->content, information->taxonomy->nnodes);
}

const ImageKind information_image = {
	.name = "information",
	.view_size = sizeof(Information),
	.sources = TABLE_BIT(TABLE_SYNSET_COUNTS),
	.scoped = true,
	.parents = {&taxonomy_image},
	.build = build_information,
	.layout = layout_information,
};
