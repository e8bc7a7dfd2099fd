/*
 * topics.c
 *	  The SQL functions that fit and read a document space's topics.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/progress.h"
#include "pg/query.h"
#include "space/dense_rows.h"
#include "space/lda.h"

#define MAX_ITERATIONS 100000

static void
build_topics(void *view, const ImageScope *scope)
{
	Str name = scope->name;
	DenseRows *topics = view;

	dense_rows_read(topics, TABLE_TOPIC_WORDS, name);
	topics->column_totals = new_zeroed_array(double, topics->matrix.ncolumns);
	for (uint32 row = 0; row < topics->matrix.nrows; row++)
		for (uint32 topic = 0; topic < topics->matrix.ncolumns; topic++)
			topics->column_totals[topic] += dense_row(&topics->matrix, row)[topic] + LDA_BETA;
}

static void
layout_topics(Layout *layout, void *view)
{
	DenseRows *topics = view;

	dense_rows_layout(layout, topics);
	layout_array(layout, topics->column_totals, topics->matrix.ncolumns);
}

const ImageKind topics_image = {
	.name = "topics",
	.view_size = sizeof(DenseRows),
	.sources = TABLE_BIT(TABLE_TOPIC_WORDS),
	.is_named = true,
	.parents = {&space_image},
	.build = build_topics,
	.layout = layout_topics,
};

/* (space, topics, iterations, seed) */
PG_FUNCTION_INFO_V1(lexsem_fit_topics);
Datum
lexsem_fit_topics(PG_FUNCTION_ARGS)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem topics", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	int32 ntopics = int_argument(fcinfo, 1, "topics", 1, MAX_DIMENSIONS);
	int32 iterations = int_argument(fcinfo, 2, "iterations", 1, MAX_ITERATIONS);
	Str name = PG_GETARG_STR(0);
	const Space *space = space_for_training(name, context);
	SparseMatrix counts;
	DenseMatrix result;

	require_argument(fcinfo, 3, "seed");
	if (space->definition.options.context != CONTEXT_DOCUMENT)
		ereport(ERROR,
				(errcode(ERRCODE_WRONG_OBJECT_TYPE),
				 errmsg("space \"%.*s\" is not a document space", STR_ARGS(name)),
				 errhint("Topics need a space that was created with context => 'document'.")));
	counts = training_matrix(space, WEIGHTING_COUNT);
	counts = sparse_transpose(&counts);
	result = lda_fit(&counts, ntopics, iterations, PG_GETARG_INT64(3));

	dense_rows_store(TABLE_TOPIC_WORDS, name, space, &result);
	query_write("UPDATE lexsem.spaces SET topics = $2 WHERE space = $1",
				PARAMETERS(text_parameter(name), INT4_PARAMETER(ntopics)), NULL, NULL);
	progress_end();
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	PG_RETURN_INT64(result.nrows);
}

static const DenseRows *
topics_argument(FunctionCallInfo fcinfo, CallSite *site)
{
	const DenseRows *topics = space_argument(fcinfo, site, &topics_image);

	if (topics->matrix.nrows == 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("space \"%.*s\" has no topics", STR_ARGS(PG_GETARG_STR(0))),
						errhint("Fit them with lexsem.fit_topics().")));
	return topics;
}

static double
word_probability(const DenseRows *topics, uint32 row, uint32 topic)
{
	return (dense_row(&topics->matrix, row)[topic] + LDA_BETA) / topics->column_totals[topic];
}

/* (space, k) */
PG_FUNCTION_INFO_V1(lexsem_topics);
Datum
lexsem_topics(PG_FUNCTION_ARGS)
{
	const DenseRows *topics = topics_argument(fcinfo, call_site(fcinfo));
	const Strtab *names = &topics->space->names;

	begin_rows(fcinfo);
	for (uint32 topic = 0; topic < topics->matrix.ncolumns; topic++)
	{
		TopK top =
			top_k_begin(int_argument(fcinfo, 1, "k", 0, PG_INT32_MAX), strtab_compare_ids, names);

		for (uint32 row = 0; row < topics->matrix.nrows; row++)
			top_k_offer(&top, word_probability(topics, row, topic), topics->words[row]);
		top_k_sort(&top);
		for (size_t i = 0; i < top.best.count; i++)
			put_row(fcinfo, UInt32GetDatum(topic + 1),
					str_to_datum(strtab_string(names, top.best.items[i].id)),
					Float8GetDatum(top.best.items[i].score));
		array_free(top.best.items);
	}
	return (Datum) 0;
}

/* (space, text).  A text with none of the topics' words has no rows. */
PG_FUNCTION_INFO_V1(lexsem_topics_of);
Datum
lexsem_topics_of(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const DenseRows *topics = topics_argument(fcinfo, site);
	uint32 ntopics = topics->matrix.ncolumns;
	EntryArray words = space_count_text(topics->space, site, PG_GETARG_STR(1));
	DenseMatrix likelihoods = dense_create(words.count, ntopics);
	double *counts = new_array(double, words.count);
	TopK top = top_k_begin(ntopics, NULL, NULL);
	const double *mixture;

	likelihoods.nrows = 0;
	for (size_t i = 0; i < words.count; i++)
	{
		uint32 row = topics->rows[words.items[i].key - 1];

		if (row == NO_ID)
			continue;
		for (uint32 topic = 0; topic < ntopics; topic++)
			dense_row(&likelihoods, likelihoods.nrows)[topic] =
				(float4) word_probability(topics, row, topic);
		counts[likelihoods.nrows++] = words.items[i].weight;
	}
	begin_rows(fcinfo);
	if (likelihoods.nrows == 0)
		return (Datum) 0;

	mixture = lda_infer(&likelihoods, counts);
	for (uint32 topic = 0; topic < ntopics; topic++)
		top_k_offer(&top, mixture[topic], topic + 1);
	top_k_sort(&top);
	for (size_t i = 0; i < top.best.count; i++)
		put_row(fcinfo, UInt32GetDatum(top.best.items[i].id),
				Float8GetDatum(top.best.items[i].score));
	return (Datum) 0;
}
