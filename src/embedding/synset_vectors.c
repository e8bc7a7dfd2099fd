/*
 * synset_vectors.c
 *	  Derives a vector for each synset from the vectors of terms.
 *
 * 1. Sum the vectors of the synset's own terms, weighted by IDF, one part at a time.
 * 2. Add the same sums of its neighbours and of their neighbours, in equal shares.
 * 3. With those vectors, choose a sense for each word of its gloss, and add those senses' vectors.
 * 4. With a tagged corpus, add the vectors of its own and its neighbours' contexts there.
 */
#include "postgres.h"

#include <math.h>

#include "embedding/vectors.h"
#include "pg/progress.h"

/* Adds the vectors of a synset's definition, examples and lemmas. */
static void
add_own_terms(const Vectors *vectors, uint32 synset, FloatVector *sum)
{
	Signature own = own_signature(vectors->signatures, synset);

	CHECK_FOR_INTERRUPTS();
	for (size_t part = 0; part < lengthof(embedding_parameters.part_weights); part++)
	{
		FloatVector terms = {};

		for (uint32 i = 0; i < own.count; i++)
		{
			uint32 entry = own.entries[i];

			/* Every example has a lemma, which says nothing new. */
			if ((entry & 1 << part) && !(part == PART_EXAMPLES && (entry & 1 << PART_LEMMAS)))
				float_vector_add_int8(&terms, term_vector(vectors, entry >> PART_BITS),
									  term_idf(vectors->signatures, entry >> PART_BITS));
		}
		float_vector_add_unit(sum, &terms, embedding_parameters.part_weights[part]);
	}
}

static FloatVector
sum_neighbours(const Links *links, const Int8Vectors *synsets, uint32 synset)
{
	FloatVector sum = {};

	CHECK_FOR_INTERRUPTS();
	for_each_in(link, links->from, synset)
		float_vector_add_int8(&sum, layered_get(*synsets, link->target), 1);
	return sum;
}

/* A synset's own terms, its neighbours' and their neighbours', in equal parts. */
static Int8Vectors
spread_along_links(const Vectors *vectors)
{
	const Links *links = vectors->signatures->links;
	uint32 count = synset_count(links->taxonomy);
	Int8Vectors own = zero_vectors(count);
	Int8Vectors near = zero_vectors(count);

	for (uint32 synset = 0; synset < count; synset++)
	{
		FloatVector sum = {};

		add_own_terms(vectors, synset, &sum);
		quantize_to_int8(&sum, layered_edit(own, synset));
	}
	for (uint32 synset = 0; synset < count; synset++)
	{
		FloatVector sum = sum_neighbours(links, &own, synset);

		quantize_to_int8(&sum, layered_edit(near, synset));
	}
	for (uint32 synset = 0; synset < count; synset++)
	{
		FloatVector far = sum_neighbours(links, &near, synset);
		FloatVector sum = {};

		float_vector_add_int8(&sum, layered_get(own, synset), 1);
		float_vector_add_int8(&sum, layered_get(near, synset), 1);
		float_vector_add_unit(&sum, &far, 1);
		quantize_to_int8(&sum, layered_edit(own, synset));
	}
	layered_free(near);
	return own;
}

/* The vector of the word's sense that best suits a gloss; NULL if it has none. */
static const Int8Vector *
sense_in_gloss(const Lexicon *lexicon, const Int8Vectors *synsets, uint32 word, uint32 gloss)
{
	const Int8Vector *best = NULL;
	double most = -INFINITY;

	CHECK_FOR_INTERRUPTS();
	for_each_in(sense, lexicon->senses, word)
	{
		const Int8Vector *vector = layered_get(*synsets, sense->synset);
		double score =
			sense->log_prior + embedding_parameters.cosine_weight *
								   int8_vector_cosine(layered_get(*synsets, gloss), vector);

		best = score > most ? vector : best;
		most = Max(most, score);
	}
	return best;
}

/* A first round of vectors disambiguates the glosses, whose senses then join in. */
void
learn_synset_vectors(Vectors *vectors)
{
	const Signatures *signatures = vectors->signatures;
	const Lexicon *lexicon = signatures->definitions->lexicon;
	Int8Vectors first;

	progress_phase("describing synsets", synset_count(lexicon->taxonomy));
	first = spread_along_links(vectors);
	vectors->synsets = zero_vectors(synset_count(lexicon->taxonomy));
	for (uint32 synset = 0; synset < synset_count(lexicon->taxonomy); synset++)
	{
		Signature own = own_signature(signatures, synset);
		FloatVector senses = {};
		FloatVector sum = {};

		for (const uint32 *entry = own.entries; entry < own.entries + own.count; entry++)
		{
			uint32 term = *entry >> PART_BITS;
			const Int8Vector *sense =
				!(*entry & 1 << PART_LEMMAS)
					? sense_in_gloss(lexicon, &first, term_word(signatures, term), synset)
					: NULL;

			if (sense)
				float_vector_add_int8(&senses, sense,
									  term_idf(signatures, term) *
										  (*entry & 1 << PART_DEFINITION
											   ? 1
											   : embedding_parameters.example_senses_weight));
		}
		float_vector_add_int8(&sum, layered_get(first, synset), 1);
		float_vector_add_unit(&sum, &senses, embedding_parameters.gloss_senses_weight);
		quantize_to_int8(&sum, layered_edit(vectors->synsets, synset));
		progress_update(synset + 1);
	}
	layered_free(first);
}

/* Moves each synset towards the sum of its contexts in a corpus, which is NULL if it had none. */
void
pull_synset_vectors(Vectors *vectors, FloatVector **contexts)
{
	const Links *links = vectors->signatures->links;
	uint32 count = synset_count(links->taxonomy);
	Int8Vectors pulls = zero_vectors(count);

	for (uint32 synset = 0; synset < count; synset++)
		if (contexts[synset])
		{
			double length = float_vector_length(contexts[synset]);

			quantize_to_int8(contexts[synset], layered_edit(pulls, synset));
			layered_edit(pulls, synset)->scale *=
				(float4) (length / (length + embedding_parameters.half_pull_length));
		}
	for (uint32 synset = 0; synset < count; synset++)
	{
		FloatVector neighbours = sum_neighbours(links, &pulls, synset);
		FloatVector sum = {};

		float_vector_add_int8(&sum, synset_vector(vectors, synset), 1);
		float_vector_add_int8(&sum, layered_get(pulls, synset), embedding_parameters.own_pull);
		float_vector_add(&sum, &neighbours,
						 (float4) (embedding_parameters.neighbours_pull /
								   (float_vector_length(&neighbours) + 1)));
		quantize_to_int8(&sum, layered_edit(vectors->synsets, synset));
	}
	layered_free(pulls);
}

/* Synsets that were added after the training get a vector from what it knew. */
void
describe_new_synsets(Vectors *vectors)
{
	const Links *links = vectors->signatures->links;
	ARRAY_OF(Int8Vector) new_vectors = {};
	IdSet candidates = id_set_for_layer(vectors->base != NULL, synset_count(links->taxonomy));
	IdArray synsets = {};

	id_set_add_all(&candidates, groups_changes(vectors->signatures->own_entries));
	for_each_id(synset, &candidates)
		if (synset_vector(vectors, synset)->scale == 0 &&
			synset_signature(vectors->signatures, synset).count > 0)
		{
			FloatVector neighbours = sum_neighbours(links, &vectors->synsets, synset);
			FloatVector sum = {};

			add_own_terms(vectors, synset, &sum);
			float_vector_add_unit(&sum, &neighbours, (float4) fmax(float_vector_length(&sum), 1));
			array_push(&synsets, synset);
			array_reserve(&new_vectors, 1);
			quantize_to_int8(&sum, &new_vectors.items[new_vectors.count++]);
		}
	for (size_t i = 0; i < synsets.count; i++)
		*layered_edit(vectors->synsets, synsets.items[i]) = new_vectors.items[i];
}
