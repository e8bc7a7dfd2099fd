/*
 * vectors.c
 *	  Stores the vectors of terms and synsets, and builds their image.
 */
#include "postgres.h"

#include <math.h>

#include "embedding/vectors.h"

/*
 * The smoothing is that of Levy, Goldberg and Dagan (2015).  The others were chosen on development
 * sets (see docs/disambiguation.md).  With a singular power of zero all dimensions count alike; the
 * strongest ones tell senses apart the least.
 */
TUNED EmbeddingParameters embedding_parameters = {
	.context_smoothing = 0.75F,
	.singular_power = 0,
	.part_weights = {[PART_DEFINITION] = 1, [PART_EXAMPLES] = 0.8F, [PART_LEMMAS] = 0.4F},
	.cosine_weight = 15,
	.example_senses_weight = 0.5F,
	.gloss_senses_weight = 0.5F,
	.own_pull = 0.7F,
	.neighbours_pull = 0.3F,
	.half_pull_length = 20,
};

/* Values of lexsem.learned.part.  Never change one. */
#define TERMS_PART "term"
#define SYNSETS_PART "synset"

static void
write_vector(LearnedWriter *writer, Str name, const Int8Vector *vector)
{
	if (vector->scale > 0)
		learned_write(writer, name, vector->values, DIMENSIONS);
}

void
store_term_vectors(const Vectors *vectors, Str lexicon)
{
	LearnedWriter writer = learned_begin(lexicon, TERMS_PART);

	for (uint32 term = 0; term < term_count(vectors->signatures); term++)
		write_vector(&writer, term_key(vectors->signatures, term), &vectors->terms[term]);
	learned_end(&writer);
}

void
store_synset_vectors(const Vectors *vectors, Str lexicon)
{
	const Taxonomy *taxonomy = vectors->signatures->links->taxonomy;
	LearnedWriter writer = learned_begin(lexicon, SYNSETS_PART);

	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		write_vector(&writer, synset_name(taxonomy, synset), &vectors->synsets[synset]);
	learned_end(&writer);
}

static void
read_vector(Int8Vector *vectors, uint32 id, Str data)
{
	if (data.len != DIMENSIONS)
		learned_is_damaged();
	if (id != NO_ID)
		int8_vector_from_values(data.data, &vectors[id]);
}

static void
read_term(void *state, Str name, Str data)
{
	Vectors *vectors = state;

	read_vector(vectors->terms, key_term(vectors->signatures, name), data);
}

static void
read_synset(void *state, Str name, Str data)
{
	Vectors *vectors = state;

	read_vector(vectors->synsets, strtab_id(&vectors->signatures->links->taxonomy->names, name),
				data);
}

/* Gives the words that have no vector, such as phrases, that of their senses. */
void
complete_term_vectors(Vectors *vectors)
{
	const Lexicon *lexicon = vectors->signatures->definitions->lexicon;

	for (uint32 word = 0; word < word_count(lexicon); word++)
		if (vectors->terms[word].scale == 0)
		{
			FloatVector sum = {};

			CHECK_FOR_INTERRUPTS();
			for_each_member(i, lexicon->sense_starts, word)
				float_vector_add_int8(&sum, &vectors->synsets[lexicon->senses[i].synset],
									  expf(lexicon->senses[i].log_prior));
			quantize_to_int8(&sum, &vectors->terms[word]);
		}
}

static void
build_vectors(void *view, Str scope)
{
	Vectors *vectors = view;
	const Signatures *signatures = vectors->signatures;
	Training training = find_training(signatures->definitions->lexicon);

	vectors->is_trained = training.lexicon.data != NULL;
	if (!vectors->is_trained)
		return;
	vectors->terms = new_zeroed_array(Int8Vector, term_count(signatures));
	vectors->synsets = new_zeroed_array(Int8Vector, synset_count(signatures->links->taxonomy));
	learned_read(training, TERMS_PART, read_term, vectors);
	learned_read(training, SYNSETS_PART, read_synset, vectors);
	describe_new_synsets(vectors);
	complete_term_vectors(vectors);
}

static void
layout_vectors(Layout *layout, void *view)
{
	Vectors *vectors = view;

	layout_value(layout, vectors->is_trained);
	if (!vectors->is_trained)
		return;
	layout_array(layout, vectors->terms, term_count(vectors->signatures));
	layout_array(layout, vectors->synsets, synset_count(vectors->signatures->links->taxonomy));
}

const ImageKind vectors_image = {
	.name = "vectors",
	.view_size = sizeof(Vectors),
	.sources = LEARNED_SOURCES,
	.scoped = true,
	.parents = {&signatures_image},
	.build = build_vectors,
	.layout = layout_vectors,
};
