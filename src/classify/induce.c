/*
 * induce.c
 *	  induce_senses(): clusters the uses of a word by their contexts, without labels.
 *
 * Each use becomes a unit vector of its features, weighted by inverse document frequency (IDF).  A
 * truncated SVD reduces the vectors, and spherical k-means clusters them.  Each cluster is taken as
 * one sense.  The approach is that of Schuetze (1998).
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "classify/samples.h"
#include "math/kmeans.h"
#include "pg/progress.h"
#include "util/top_k.h"

#define MAX_SENSES 100
#define CHARACTERISTIC_WORDS 8
/* The number of dimensions that the SVD keeps, unless there are more clusters than this. */
#define RANK 50

typedef struct Induction
{
	Samples *samples;
	MemoryContext scratch;
	StrArray ids;
	StrArray contexts;
	int64 rows;
} Induction;

static void
add_use(void *state, QueryRow *row)
{
	Induction *run = state;
	Str context = row_str(row, row_width(row) - 1);

	progress_update(++run->rows);
	if (context.data == NULL)
		return;
	array_push(&run->ids, row_width(row) > 1 ? str_copy(row_str(row, 0))
											 : str_from_cstring(psprintf(INT64_FORMAT, run->rows)));
	array_push(&run->contexts, str_copy(context));
	samples_add(run->samples, &(Occurrence){run->samples->word, context, NO_POSITION}, NULL_STR,
				NULL_STR, run->scratch);
}

/*
 * Returns a row of unit length for each use, with its features' IDFs.  A feature that only one use
 * has cannot make two uses alike, and is left out.
 */
static SparseMatrix
weigh_features(const Samples *samples)
{
	uint32 nfeatures = strtab_count(&samples->feature_names);
	const uint32 *counts = count_texts(samples);
	uint32 *columns = new_array(uint32, nfeatures);
	float4 *weights = new_array(float4, nfeatures);
	SparseBuilder matrix = {};
	uint32 ncolumns = 0;

	for (uint32 feature = 0; feature < nfeatures; feature++)
	{
		weights[feature] =
			counts[feature] > 1 ? logf((float4) samples->all.count / (float4) counts[feature]) : 0;

		columns[feature] = ncolumns;
		ncolumns += weights[feature] > 0;
	}
	for_each_sample(sample, samples)
	{
		const uint32 *features = sample_features(samples, sample);
		float4 squares = 0;

		for (uint32 i = 0; i < sample->nfeatures; i++)
			squares += weights[features[i]] * weights[features[i]];
		for (uint32 i = 0; i < sample->nfeatures && squares > 0; i++)
			sparse_put(&matrix, columns[features[i]], weights[features[i]] / sqrtf(squares));
		sparse_end_row(&matrix);
	}
	return sparse_finish(&matrix, Max(ncolumns, 1));
}

/* Labels the samples from zero, the largest cluster first. */
static void
label_by_size(Samples *samples, const uint32 *clusters, uint32 k)
{
	uint32 sizes[MAX_SENSES] = {};
	uint32 labels[MAX_SENSES];
	TopK order = top_k_begin(k, NULL, NULL);

	for (size_t i = 0; i < samples->all.count; i++)
		sizes[clusters[i]]++;
	for (uint32 cluster = 0; cluster < k; cluster++)
		top_k_offer(&order, sizes[cluster], cluster);
	top_k_sort(&order);
	for (uint32 i = 0; i < k; i++)
		labels[order.best.items[i].id] =
			strtab_add(&samples->labels, str_from_cstring(psprintf("%u", i)));
	for (size_t i = 0; i < samples->all.count; i++)
		samples->all.items[i].label = labels[clusters[i]];
	samples_check_size(samples);
}

static void
put_uses(FunctionCallInfo fcinfo, const Induction *run, uint32 k)
{
	const uint32 *counts = count_features(run->samples);
	Datum words[MAX_SENSES];

	for (uint32 label = 0; label < k; label++)
	{
		StrArray telling = characteristic_words(run->samples, counts, label, CHARACTERISTIC_WORDS);

		words[label] = strs_to_array(telling.items, telling.count, TEXTOID);
	}
	for (size_t i = 0; i < run->contexts.count; i++)
	{
		uint32 label = run->samples->all.items[i].label;
		Str id = run->ids.items[i];

		put_row_with_nulls(fcinfo,
						   (Datum[]){id.data ? str_to_datum(id) : 0,
									 str_to_datum(run->contexts.items[i]), Int32GetDatum(label + 1),
									 words[label]},
						   (bool[]){id.data == NULL, false, false, false});
	}
}

/* (word, query, k, seed) */
PG_FUNCTION_INFO_V1(lexsem_induce_senses);
Datum
lexsem_induce_senses(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {{"t", "*t"}, "(context) or (id, context)"};
	uint32 k = PG_ARGISNULL(2) ? 0 : int_argument(fcinfo, 2, "k", 1, MAX_SENSES);
	Induction run = {};

	require_argument(fcinfo, 0, "word");
	require_argument(fcinfo, 3, "seed");
	begin_rows(fcinfo);
	run.samples = samples_create(PG_GETARG_STR(0));
	run.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem induction", ALLOCSET_DEFAULT_SIZES);
	progress_phase("reading contexts", 0);
	query_user(PG_GETARG_STR(1), &shape, add_use, &run);
	if (run.contexts.count > 0)
	{
		SparseMatrix matrix = weigh_features(run.samples);
		uint32 rank = Max(RANK, k);
		DenseMatrix points =
			truncated_svd(&matrix, rank, PG_GETARG_INT64(3), 1, new_array(double, rank));
		const uint32 *clusters = find_clusters(&points, &k, PG_GETARG_INT64(3));

		label_by_size(run.samples, clusters, k);
		put_uses(fcinfo, &run, k);
	}
	progress_end();
	return (Datum) 0;
}
