/*
 * weighting.c
 *	  Turns a space's counts into weights, vectors and a matrix.
 *
 * Let n be the count of a word with a context, w and c their totals, and N the total of all counts.
 * Let c' be c to the power of the space's smoothing, and N' the sum of all c'. The weightings are:
 *
 *		count   n
 *		pmi     log(n * N / (w * c))
 *		ppmi    max(0, log(n * N' / (w * c')))
 *		sppmi   max(0, log(n * N' / (w * c')) - log(k)), with k from space.c
 *		ttest   (n - w * c / N) / sqrt(w * c)
 *		tfidf   n times the IDF of the context; in a document space, that of the word
 */
#include "postgres.h"

#include "space/space.h"

static inline double
weigh_count(const Space *space, Weighting weighting, const SpaceWord *word,
			const SpaceContext *context, double count)
{
	switch (weighting)
	{
		case WEIGHTING_PMI:
			return log(count * space->total / (word->total * context->total));
		case WEIGHTING_PPMI:
		case WEIGHTING_SPPMI:
			return ppmi(count, space->smoothed_total, word->total,
						context->factor * (weighting == WEIGHTING_SPPMI ? space->shift : 1));
		case WEIGHTING_TTEST:
			return (count - word->total * context->total / space->total) /
				   sqrt(word->total * context->total);
		case WEIGHTING_TFIDF:
			return count * (space->definition.options.context == CONTEXT_DOCUMENT
								? word->idf
								: context->factor);
		default:
			return count;
	}
}

/* Returns the PMI of a kept word and a kept context, or NaN if they never occur together. */
double
space_pmi(const Space *space, uint32 word, uint32 context)
{
	int64 count = context <= space->ncontexts ? space_count(space, word, context) : 0;

	if (count <= 0)
		return NAN;
	return weigh_count(space, WEIGHTING_PMI, &space->words[word], &space->contexts[context - 1],
					   (double) count);
}

/*
 * Replaces the contents of "weights" with the word's weight for each context.  SpaceContext.factor
 * serves both TF-IDF and PPMI, so a TF-IDF space cannot give PPMI, nor another space TF-IDF.
 */
void
space_weights(const Space *space, Weighting weighting, uint32 word, CountRow *scratch,
			  EntryArray *weights)
{
	SpaceWord own = space->words[word]; /* a copy, so that its members can stay in registers */
	const SpaceContext *contexts = space->contexts;
	Entry *out;

	space_row(space, word, scratch);
	weights->count = 0;
	array_reserve(weights, scratch->count + 1);
	out = weights->items;
	for (const CountCell *cell = scratch->items, *end = cell + scratch->count; cell < end; cell++)
	{
		const SpaceContext *context = &contexts[cell->context - 1];

		if (context->total > 0 && cell->count > 0)
			*out++ = (Entry){(int32) cell->context,
							 weigh_count(space, weighting, &own, context, (double) cell->count)};
	}
	weights->count = out - weights->items;
}

/*
 * Replaces each entry's key with labels[key - 1], and adds up the entries that get the same one.
 * The result is sorted, which costs nothing if the labels ascend.
 */
void
relabel_entries(EntryArray *entries, const uint32 *labels)
{
	bool ascends = true;
	int32 previous = 0;

	for (Entry *entry = entries->items; entry < entries->items + entries->count; entry++)
	{
		entry->key = (int32) labels[entry->key - 1];
		ascends &= entry->key > previous;
		previous = entry->key;
	}
	if (!ascends)
		entries_add_up(entries);
}

/* The first of the kept contexts that have this key, or zero. */
uint32
space_find_context_key(const Space *space, uint32 key)
{
	ContextKind kind = space->definition.options.context;
	uint32 word_key = context_word(kind, key) + 1;
	uint32 word;

	if (kind == CONTEXT_DOCUMENT)
		return key <= space->ncontexts ? key : 0;
	word = ids_lower_bound(space->keys, space->nkept, word_key);
	if (word == space->nkept || space->keys[word] != word_key)
		return 0;
	return context_for(kind, key, word);
}

/* The word's weights, with the labels of their contexts for keys. */
Lexvec *
space_vector(const Space *space, uint32 word, const uint32 *labels)
{
	EntryArray weights = {};
	CountRow scratch = {};
	Lexvec *vector;

	space_weights(space, space->definition.options.weighting, word, &scratch, &weights);
	relabel_entries(&weights, labels);
	vector = lexvec_from_sorted(&weights, NULL);
	array_free(scratch.items);
	array_free(weights.items);
	return vector;
}

/*
 * Returns the weights, with a row for each kept word and a column for each context.  If "labels" is
 * not NULL, the contexts are relabelled as in relabel_entries().
 */
SparseMatrix
space_matrix(const Space *space, Weighting weighting, const uint32 *labels)
{
	SparseBuilder matrix = {};
	EntryArray weights = {};
	CountRow scratch = {};

	for (uint32 word = 0; word < space->nkept; word++)
	{
		space_weights(space, weighting, word, &scratch, &weights);
		if (labels)
			relabel_entries(&weights, labels);
		for (size_t i = 0; i < weights.count; i++)
			sparse_put(&matrix, weights.items[i].key - 1, (float4) weights.items[i].weight);
		sparse_end_row(&matrix);
	}
	return sparse_finish(&matrix, space->ncontexts);
}
