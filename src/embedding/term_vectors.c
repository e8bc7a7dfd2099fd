/*
 * term_vectors.c
 *	  Learns a vector for each term from its cooccurrences in the lexicon's glosses.
 *
 * Each synset is one document: its own terms, and its neighbours' lemmas with a weight of 1 /
 * the number of neighbours.  The matrix of cooccurrences of terms with contexts, which are the
 * terms that are not rare, is weighted by positive pointwise mutual information (PPMI) and
 * reduced by a truncated SVD, as in Levy, Goldberg and Dagan (2015).  Last, the vectors'
 * weighted mean is subtracted.
 */
#include "postgres.h"

#include "embedding/vectors.h"
#include "math/matrix.h"
#include "pg/progress.h"
#include "util/tally.h"

/* A term in fewer synsets is no context, unless the lexicon is small. */
#define MIN_CONTEXT_SYNSETS 5
#define SMALL_LEXICON 5000

/* Limits for one synset, since its cooccurrences grow with the square of its terms. */
#define MAX_OWN_TERMS 500
#define MAX_NEIGHBOURS 100

static void
put_tally(SparseBuilder *matrix, const Tally *tally, uint32 left_out)
{
	for (uint32 i = 0; i < tally->count; i++)
		if (tally->ids[i] != left_out)
			sparse_put(matrix, tally->ids[i], tally->values[tally->ids[i]]);
	sparse_end_row(matrix);
}

/* A row for each synset: its own terms, and its neighbours' lemmas, which share one weight. */
static SparseMatrix
synset_terms(const Signatures *signatures)
{
	const Links *links = signatures->links;
	SparseBuilder matrix = {};
	Tally tally = {};

	for (uint32 synset = 0; synset < synset_count(links->taxonomy); synset++)
	{
		Signature own = own_signature(signatures, synset);
		uint32 degree = group_size(links->from, synset);

		tally_reset(&tally, term_count(signatures));
		for (uint32 i = 0; i < Min(own.count, MAX_OWN_TERMS); i++)
			tally_raise(&tally, own.entries[i] >> PART_BITS, 1);
		for (uint32 l = 0; l < degree && degree <= MAX_NEIGHBOURS; l++)
		{
			Signature other = own_signature(signatures, group_first(links->from, synset)[l].target);

			for (uint32 i = 0; i < other.count && tally.count < 2 * MAX_OWN_TERMS; i++)
				if (other.entries[i] & (1 << PART_LEMMAS))
					tally_raise(&tally, other.entries[i] >> PART_BITS, 1 / (float4) degree);
		}
		put_tally(&matrix, &tally, NO_ID);
	}
	return sparse_finish(&matrix, term_count(signatures));
}

/* Numbers the terms that are contexts; the others get NO_ID. */
static uint32 *
number_contexts(const SparseMatrix *by_term, uint32 *count)
{
	uint32 least = by_term->ncolumns < SMALL_LEXICON ? 1 : MIN_CONTEXT_SYNSETS;
	uint32 *numbers = new_id_array(by_term->nrows);

	*count = 0;
	for (uint32 term = 0; term < by_term->nrows; term++)
	{
		uint32 synsets = 0;

		for_each_member(i, by_term->starts, term)
			synsets += by_term->values[i] == 1;
		if (synsets >= least)
			numbers[term] = (*count)++;
	}
	return numbers;
}

/* How often each term occurs with each context in a synset.  Only terms that occur have a row. */
static SparseMatrix
count_cooccurrences(const Signatures *signatures, IdArray *terms)
{
	SparseMatrix by_synset = synset_terms(signatures);
	SparseMatrix by_term = sparse_transpose(&by_synset);
	uint32 ncontexts;
	uint32 *contexts = number_contexts(&by_term, &ncontexts);
	SparseBuilder cooccurrences = {};
	Tally tally = {};

	sparse_renumber_columns(&by_synset, contexts, ncontexts);
	for (uint32 term = 0; term < by_term.nrows; term++)
	{
		sparse_multiply_row(&by_term, term, &by_synset, &tally);

		/* A context occurs with itself, which does not count. */
		if (tally.count > (contexts[term] != NO_ID))
		{
			array_push(terms, term);
			put_tally(&cooccurrences, &tally, contexts[term]);
		}
		progress_update(term + 1);
	}
	sparse_free(&by_synset);
	sparse_free(&by_term);
	return sparse_finish(&cooccurrences, ncontexts);
}

static SparseMatrix
weigh_by_ppmi(SparseMatrix *counts)
{
	double *contexts = new_zeroed_array(double, counts->ncolumns);
	SparseBuilder weights = {};
	double total = 0;

	for (uint32 i = 0; i < counts->starts[counts->nrows]; i++)
		contexts[counts->columns[i]] += counts->values[i];
	for (uint32 i = 0; i < counts->ncolumns; i++)
		total += contexts[i] = pow(contexts[i], embedding_parameters.context_smoothing);
	for (uint32 row = 0; row < counts->nrows; row++)
	{
		double row_total = 0;

		for_each_member(i, counts->starts, row)
			row_total += counts->values[i];
		for_each_member(i, counts->starts, row)
			sparse_put(
				&weights, counts->columns[i],
				(float4) ppmi(counts->values[i], total, row_total, contexts[counts->columns[i]]));
		sparse_end_row(&weights);
	}
	sparse_free(counts);
	return sparse_finish(&weights, counts->ncolumns);
}

/* A term that occurs with no other gets a vector of zeros. */
void
learn_term_vectors(Vectors *vectors, uint64 seed)
{
	const Signatures *signatures = vectors->signatures;
	double singular_values[DIMENSIONS];
	IdArray terms = {};
	SparseMatrix matrix;
	DenseMatrix reduced;
	FloatVector mean = {};
	double total = 0;

	vectors->terms = zero_vectors(term_count(signatures));
	progress_phase("counting glosses", term_count(signatures));
	matrix = count_cooccurrences(signatures, &terms);
	if (matrix.nrows == 0)
		return;
	matrix = weigh_by_ppmi(&matrix);
	reduced = truncated_svd(&matrix, DIMENSIONS, seed, embedding_parameters.singular_power,
							singular_values);
	sparse_free(&matrix);

	/* Any long sum of terms drifts towards this mean, which tells no text from another. */
	for (uint32 row = 0; row < reduced.nrows; row++)
	{
		float4 idf = term_idf(signatures, terms.items[row]);
		float4 weight = idf * expf(-idf);

		float_vector_add_unit(&mean, (const FloatVector *) dense_row(&reduced, row), weight);
		total += weight;
	}
	for (uint32 row = 0; row < reduced.nrows; row++)
	{
		FloatVector sum = {};

		CHECK_FOR_INTERRUPTS();
		float_vector_add_unit(&sum, (const FloatVector *) dense_row(&reduced, row), 1);
		float_vector_add(&sum, &mean, (float4) (-1 / total));
		quantize_to_int8(&sum, layered_edit(vectors->terms, terms.items[row]));
	}
	pfree(reduced.values);
}
