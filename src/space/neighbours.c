/*
 * neighbours.c
 *	  The inverted index of a space's sparse vectors, and the exact nearest-neighbour search in
 *	  it.
 *
 * Each context has a posting list of the words that have it, with their weights.  A search goes
 * through the lists of the query's contexts, adds up a dot product for every word, and then keeps
 * the words with the greatest cosines. neighbours.h describes the lists' layout.
 */
#include "postgres.h"

#include "pg/settings.h"
#include "space/neighbours.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

/* A head's length is a multiple of this. */
#define HEAD_BLOCK 32

/* Adding this many dense values takes as long as adding one sparse posting. */
#define VALUES_PER_POSTING 3

#define LINE_POSTINGS 16
#define GROUP_POSTINGS 8
#define PREFETCHED_POSTINGS 128
#define PREFETCHED_VALUES 512

typedef struct VectorLength
{
	uint32 entries;
	uint32 word;
} VectorLength;

static int
longest_first(const void *left, const void *right)
{
	const VectorLength *a = left;
	const VectorLength *b = right;

	return a->entries != b->entries ? COMPARE(b->entries, a->entries) : COMPARE(a->word, b->word);
}

/* Returns the length of dense head that minimizes the time to scan a context's list. */
static uint32
head_length(const SparseMatrix *lists, uint32 context)
{
	uint32 length = 0;
	int64 most = 0;

	for_each_member(i, lists->starts, context)
	{
		uint32 end = TYPEALIGN(HEAD_BLOCK, lists->columns[i] + 1);
		int64 saved = (int64) VALUES_PER_POSTING * (i + 1 - lists->starts[context]) - end;

		length = saved > most ? end : length;
		most = Max(most, saved);
	}
	return length;
}

static void
split_lists(Postings *postings, const SparseMatrix *lists)
{
	uint32 *starts = postings->head_starts = new_zeroed_array(uint32, (size_t) lists->nrows + 1);
	SparseBuilder tails = {};

	for (uint32 context = 0; context < lists->nrows; context++)
		starts[context + 1] =
			starts[context] + Min(head_length(lists, context),
								  TYPEALIGN_DOWN(HEAD_BLOCK, PG_UINT32_MAX - starts[context]));
	postings->heads = new_zeroed_array(float4, starts[lists->nrows]);
	for (uint32 context = 0; context < lists->nrows; context++)
	{
		for_each_member(i, lists->starts, context)
			if (lists->columns[i] < starts[context + 1] - starts[context])
				postings->heads[starts[context] + lists->columns[i]] = lists->values[i];
			else
				sparse_put(&tails, lists->columns[i], lists->values[i]);
		sparse_end_row(&tails);
	}
	postings->tails = sparse_finish(&tails, lists->ncolumns);
}

/*
 * Builds the lists.  Most postings belong to a few long vectors, which are numbered first so that
 * their dot products share cache lines.
 */
static void
build_postings(void *view, const ImageScope *scope)
{
	Postings *postings = view;
	const Space *space = postings->space;
	ARRAY_OF(VectorLength) lengths = {};
	SparseMatrix rows;
	SparseMatrix lists;

	postings->lists = new_array(uint32, space->ncontexts);
	for (uint32 i = 0; i < space->ncontexts; i++)
		postings->lists[i] = space_find_context_key(space, space->context_keys[i]);
	rows = space_matrix(space, space->definition.options.weighting, postings->lists);

	for (uint32 word = 0; word < rows.nrows; word++)
		if (rows.starts[word + 1] > rows.starts[word])
			array_push(&lengths, (VectorLength){rows.starts[word + 1] - rows.starts[word], word});
	sort_array(lengths.items, lengths.count, sizeof(VectorLength), longest_first);

	postings->words = new_array(uint32, lengths.count);
	postings->squares = new_zeroed_array(double, lengths.count);
	for (size_t number = 0; number < lengths.count; number++)
	{
		postings->words[number] = lengths.items[number].word;
		for_each_member(i, rows.starts, postings->words[number])
			postings->squares[number] += (double) rows.values[i] * rows.values[i];
	}
	lists = sparse_transpose_rows(&rows, postings->words, lengths.count);
	sparse_free(&rows);
	split_lists(postings, &lists);
}

static void
layout_postings(Layout *layout, void *view)
{
	Postings *postings = view;
	SparseMatrix *matrix = &postings->tails;

	sparse_layout(layout, matrix);
	layout_groups(layout, postings->head_starts, postings->heads, matrix->nrows);
	layout_array(layout, postings->lists, matrix->nrows);
	layout_array(layout, postings->words, matrix->ncolumns);
	layout_array(layout, postings->squares, matrix->ncolumns);
}

const ImageKind postings_image = {
	.name = "postings",
	.view_size = sizeof(Postings),
	.is_named = true,
	.parents = {&space_image},
	.build = build_postings,
	.layout = layout_postings,
};

#ifdef HAVE_X86_KERNELS
/* The product of two float4s is exact, so fusing it with the sum changes no bit. */
static TARGET_AVX2 void
add_head_avx2(double *dots, const float4 *head, size_t count, double weight)
{
	for (size_t line = 0; line < count; line += LINE_POSTINGS)
	{
		__builtin_prefetch(head + line + PREFETCHED_VALUES);
#pragma GCC unroll 4
		for (size_t i = line; i < line + LINE_POSTINGS; i += 4)
			_mm256_store_pd(dots + i, _mm256_fmadd_pd(_mm256_set1_pd(weight),
													  _mm256_cvtps_pd(_mm_loadu_ps(head + i)),
													  _mm256_load_pd(dots + i)));
	}
}
#endif

static void
add_head(double *restrict dots, const float4 *head, size_t count, double weight)
{
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
	{
		add_head_avx2(dots, head, count, weight);
		return;
	}
#endif
	for (size_t block = 0; block < count; block += HEAD_BLOCK)
		for (size_t i = 0; i < HEAD_BLOCK; i++)
			dots[block + i] += weight * head[block + i];
}

/* Adds a list's tail.  It prefetches, because the CPU's own prefetcher stops at each page. */
static void
add_postings(double *restrict dots, const uint32 *words, const float4 *values, size_t count,
			 double weight)
{
	size_t i = 0;

	for (; i + LINE_POSTINGS <= count; i += LINE_POSTINGS)
	{
		__builtin_prefetch(words + i + PREFETCHED_POSTINGS);
		__builtin_prefetch(values + i + PREFETCHED_POSTINGS);
#pragma GCC unroll 2
		for (size_t group = 0; group < LINE_POSTINGS; group += GROUP_POSTINGS)
		{
			/* A list has each word once, so a group's loads need not wait for its stores. */
			double sums[GROUP_POSTINGS];
			size_t targets[GROUP_POSTINGS];

#pragma GCC unroll 8
			for (size_t k = 0; k < GROUP_POSTINGS; k++)
			{
				targets[k] = words[i + group + k];
				sums[k] = dots[targets[k]] + weight * values[i + group + k];
			}
#pragma GCC unroll 8
			for (size_t k = 0; k < GROUP_POSTINGS; k++)
				dots[targets[k]] = sums[k];
		}
	}
	for (; i < count; i++)
		dots[words[i]] += weight * values[i];
}

static void
prefetch_list(const Postings *postings, uint32 key)
{
	const SparseMatrix *tails = &postings->tails;

	for (size_t i = 0; i < PREFETCHED_POSTINGS; i += LINE_POSTINGS)
	{
		__builtin_prefetch(postings->heads + postings->head_starts[key - 1] + i);
		__builtin_prefetch(tails->columns + tails->starts[key - 1] + i);
		__builtin_prefetch(tails->values + tails->starts[key - 1] + i);
	}
}

/*
 * Offers to "top" each word whose cosine with the query is not zero.  The query's keys are list
 * numbers.  Lists are in the order of their contexts' keys, so the products are summed in the same
 * order as in lexsem.cosine(), and the results agree bit for bit.
 */
static void
search_lists(const Postings *postings, const Lexvec *query, uint32 excluded, TopK *top)
{
	const SparseMatrix *matrix = &postings->tails;
	double *memory = new_zeroed_array(double, (size_t) matrix->ncolumns + 2 * HEAD_BLOCK);
	double *dots = (double *) CACHELINEALIGN(memory);
	double min_squared_dot = 0;

	for (int k = 0; k < lexvec_count(query); k++)
	{
		const uint32 *head = &postings->head_starts[query->keys[k] - 1];
		uint32 first = matrix->starts[query->keys[k] - 1];

		CHECK_FOR_INTERRUPTS();
		if (k + 1 < lexvec_count(query))
			prefetch_list(postings, query->keys[k + 1]);
		add_head(dots, postings->heads + head[0], head[1] - head[0], lexvec_values(query)[k]);
		add_postings(dots, matrix->columns + first, matrix->values + first,
					 matrix->starts[query->keys[k]] - first, lexvec_values(query)[k]);
	}
	for (uint32 i = 0; i < matrix->ncolumns; i++)
	{
		/* Compare squares, so that most words are rejected without a square root. */
		if (dots[i] * dots[i] <= min_squared_dot * postings->squares[i] ||
			postings->words[i] == excluded)
			continue;
		top_k_offer(top, cosine_from_dot(dots[i], query->squares, postings->squares[i]),
					postings->words[i]);
		if (top->threshold > 0)
			min_squared_dot = top->threshold * top->threshold * query->squares * (1 - 1e-9);
	}
	pfree(memory);
}

/* Offers each word whose cosine with a vector of contexts is not zero. */
void
postings_search(const Postings *postings, const Lexvec *query, TopK *top)
{
	EntryArray entries = {};
	Lexvec *by_list;

	for (int k = 0; k < lexvec_count(query); k++)
	{
		uint32 list = space_find_context_key(postings->space, query->keys[k]);

		CHECK_FOR_INTERRUPTS();
		if (list != 0)
			array_push(&entries, (Entry){(int32) list, lexvec_values(query)[k]});
	}
	by_list = lexvec_from_sorted(&entries, NULL);
	by_list->squares = query->squares; /* keys that no word has add to its length too */
	search_lists(postings, by_list, NO_ID, top);
}

/*
 * Offers to "top" the neighbours of a word in the named space.  They are found by its embedding if
 * it has one and may_use_embedding is set, and otherwise by its sparse vector.
 */
void
find_neighbours(CallSite *site, Str name, uint32 word, bool may_use_embedding, TopK *top)
{
	const DenseRows *embeddings = call_site_image(site, &embeddings_image, name);

	if (may_use_embedding && embeddings->rows[word] != NO_ID)
		embeddings_search(embeddings, embeddings->rows[word], top);
	else
	{
		const Postings *postings = call_site_image(site, &postings_image, name);

		search_lists(postings, space_vector(postings->space, word, postings->lists), word, top);
	}
}
