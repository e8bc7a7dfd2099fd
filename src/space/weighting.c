/*
 * weighting.c
 *	  Turns a space's counts into weights, vectors and a matrix.
 */
#include "postgres.h"

#include "space/space.h"

static void
decode_stretches(const Space *space, size_t first, size_t end, Row *row)
{
	const uint8 *cells = (const uint8 *) space->cells.items;
	const Stretch *stretches = space->stretches.items;

	row_decode((ByteCursor){cells + stretches[first].start, cells + stretches[end].start},
			   stretches[first].previous, row);
}

void
space_counts(const Space *space, uint32 word, Row *row)
{
	decode_stretches(space, space->words[word].first_stretch, space->words[word + 1].first_stretch,
					 row);
}

static inline double
weigh(const Space *space, Weighting weighting, const SpaceWord *word, const SpaceContext *context,
	  double count)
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

/* The context is a key.  NaN if the two have never met. */
double
space_pmi(const Space *space, uint32 word, uint32 context)
{
	size_t first = space->words[word].first_stretch;
	size_t count = space->words[word + 1].first_stretch - first;
	Row row = {0};

	for (; count > 1; count -= count / 2)
		first += space->stretches.items[first + count / 2].previous < context ? count / 2 : 0;
	decode_stretches(space, first, first + count, &row);
	for (size_t i = 0; i < row.count; i++)
		if (row.items[i].context == context && row.items[i].count > 0)
			return weigh(space, WEIGHTING_PMI, &space->words[word], &space->contexts[context - 1],
						 (double) row.items[i].count);
	return NAN;
}

/* Replaces what "weights" held.  A TF-IDF space has no PPMI, and no other has TF-IDF. */
void
space_weights(const Space *space, Weighting weighting, uint32 word, Row *scratch,
			  EntryArray *weights)
{
	weights->count = 0;
	if (!space->words[word].is_kept)
		return;
	space_counts(space, word, scratch);
	array_reserve(weights, scratch->count);
	for (size_t i = 0; i < scratch->count; i++)
	{
		Cell cell = scratch->items[i];
		const SpaceContext *context = &space->contexts[cell.context - 1];

		if (context->total > 0 && cell.count > 0)
			weights->items[weights->count++] =
				(Entry){(int32) cell.context,
						weigh(space, weighting, &space->words[word], context, (double) cell.count)};
	}
}

Lexvec *
space_vector(const Space *space, uint32 word)
{
	EntryArray weights = {0};
	Row scratch = {0};
	Lexvec *vector;

	space_weights(space, space->definition.options.weighting, word, &scratch, &weights);
	vector = lexvec_from_sorted(&weights, NULL);
	array_free(scratch.items);
	array_free(weights.items);
	return vector;
}

/* A row for each word, empty if it is too rare, and a column for each context. */
SparseMatrix
space_matrix(const Space *space, Weighting weighting)
{
	SparseBuilder matrix = {0};
	EntryArray weights = {0};
	Row scratch = {0};

	for (uint32 word = 0; word < space_size(space); word++)
	{
		space_weights(space, weighting, word, &scratch, &weights);
		for (size_t i = 0; i < weights.count; i++)
			sparse_put(&matrix, weights.items[i].key - 1, (float4) weights.items[i].weight);
		sparse_end_row(&matrix);
	}
	return sparse_finish(&matrix, space->ncontexts);
}
