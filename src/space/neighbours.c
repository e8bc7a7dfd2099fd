/*
 * neighbours.c
 *	  The inverted image of a space's vectors, and the exact search in it.
 */
#include "postgres.h"

#include "lexvec/dot.h"
#include "space/neighbours.h"

static void
build_postings(void *view, Str name)
{
	Postings *postings = view;
	SparseMatrix rows =
		space_matrix(postings->space, postings->space->definition.options.weighting);
	uint32 nwords = rows.nrows;

	postings->words = new_array(uint32, nwords);
	postings->squares = new_zeroed_array(double, nwords);
	rows.nrows = 0;
	for (uint32 word = 0; word < nwords; word++)
	{
		if (rows.starts[word + 1] == rows.starts[word])
			continue;
		for_each_member(i, rows.starts, word)
			postings->squares[rows.nrows] += (double) rows.values[i] * rows.values[i];
		postings->words[rows.nrows++] = word;
		rows.starts[rows.nrows] = rows.starts[word + 1];
	}
	postings->by_context = sparse_transpose(&rows);
}

static void
layout_postings(Layout *layout, void *view)
{
	Postings *postings = view;
	SparseMatrix *matrix = &postings->by_context;

	layout_value(layout, matrix->nrows);
	layout_value(layout, matrix->ncolumns);
	layout_groups(layout, matrix->starts, matrix->columns, matrix->nrows);
	layout_array(layout, matrix->values, matrix->starts[matrix->nrows]);
	layout_array(layout, postings->words, matrix->ncolumns);
	layout_array(layout, postings->squares, matrix->ncolumns);
}

const ImageKind postings_image = {
	.name = "postings",
	.view_size = sizeof(Postings),
	.scoped = true,
	.parents = {&space_image},
	.build = build_postings,
	.layout = layout_postings,
};

/*
 * Offers each word whose cosine with the query is not zero.  Contexts are taken in key order, so
 * the cosines are those of lexsem.cosine(), bit for bit.
 */
void
postings_search(const Postings *postings, const Lexvec *query, uint32 excluded, TopK *top)
{
	const SparseMatrix *matrix = &postings->by_context;
	double *dots = new_zeroed_array(double, matrix->ncolumns);
	double bar = 0;

	for (int k = 0; k < lexvec_count(query) && query->keys[k] <= matrix->nrows; k++)
	{
		uint32 first = matrix->starts[query->keys[k] - 1];

		CHECK_FOR_INTERRUPTS();
		add_scaled_postings(dots, matrix->columns + first, matrix->values + first,
							matrix->starts[query->keys[k]] - first, lexvec_values(query)[k]);
	}
	for (uint32 i = 0; i < matrix->ncolumns; i++)
	{
		/* Most fail on the squares, with no root to take. */
		if (dots[i] * dots[i] <= bar * postings->squares[i] || postings->words[i] == excluded)
			continue;
		top_k_offer(top, cosine_from_dot(dots[i], query->squares, postings->squares[i]),
					postings->words[i]);
		if (top->threshold > 0)
			bar = top->threshold * top->threshold * query->squares * (1 - 1e-9);
	}
	pfree(dots);
}
