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
		write_vector(&writer, term_key(vectors->signatures, term), term_vector(vectors, term));
	learned_end(&writer);
}

void
store_synset_vectors(const Vectors *vectors, Str lexicon)
{
	const Taxonomy *taxonomy = vectors->signatures->links->taxonomy;
	LearnedWriter writer = learned_begin(lexicon, SYNSETS_PART);

	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		write_vector(&writer, synset_name(taxonomy, synset), synset_vector(vectors, synset));
	learned_end(&writer);
}

static void
read_vector(Int8Vectors *vectors, Strtab *spares, uint32 id, Str name, Str data)
{
	if (data.len != DIMENSIONS)
		learned_is_damaged();
	if (id != NO_ID)
		int8_vector_from_values(data.data, layered_edit(*vectors, id));
	else if (strtab_find(spares, name) == NULL)
		strtab_insert(spares, name, strtab_hash(spares, name), data.data, DIMENSIONS);
}

static void
read_term(void *state, Str name, Str data)
{
	Vectors *vectors = state;

	read_vector(&vectors->terms, &vectors->spare_terms, key_term(vectors->signatures, name), name,
				data);
}

static void
read_synset(void *state, Str name, Str data)
{
	Vectors *vectors = state;

	read_vector(&vectors->synsets, &vectors->spare_synsets,
				strtab_id(&vectors->signatures->links->taxonomy->names, name), name, data);
}

static void
take_spare(Int8Vectors *vectors, const Strtab *spares, uint32 id, Str name)
{
	const StrtabEntry *spare = strtab_find(spares, name);

	if (spare)
		int8_vector_from_values(strtab_payload(spare), layered_edit(*vectors, id));
}

static void
take_spares(Vectors *vectors)
{
	const Signatures *signatures = vectors->signatures;
	const Taxonomy *taxonomy = signatures->links->taxonomy;

	for (uint32 term = signatures->nweighed; term < term_count(signatures); term++)
		take_spare(&vectors->terms, &vectors->base->spare_terms, term, term_key(signatures, term));
	for (uint32 synset = signatures->ndocuments; synset < synset_count(taxonomy); synset++)
		take_spare(&vectors->synsets, &vectors->base->spare_synsets, synset,
				   synset_name(taxonomy, synset));
}

/* Gives the words that have no vector, such as phrases, that of their senses. */
void
complete_term_vectors(Vectors *vectors)
{
	const Lexicon *lexicon = vectors->signatures->definitions->lexicon;
	IdSet words = id_set_for_layer(vectors->base != NULL, word_count(lexicon));

	id_set_add_all(&words, groups_changes(lexicon->senses));
	for_each_id(word, &words)
		if (term_vector(vectors, word_term(vectors->signatures, word))->scale == 0)
		{
			FloatVector sum = {};

			CHECK_FOR_INTERRUPTS();
			for_each_in(sense, lexicon->senses, word)
				float_vector_add_int8(&sum, synset_vector(vectors, sense->synset),
									  expf(sense->log_prior));
			quantize_to_int8(&sum,
							 layered_edit(vectors->terms, word_term(vectors->signatures, word)));
		}
}

static void
build_vectors(void *view, const ImageScope *scope)
{
	Vectors *vectors = view;
	const Vectors *base = vectors->base;
	const Signatures *signatures = vectors->signatures;
	Training training = base ? (Training){} : find_training(signatures->definitions->lexicon);

	vectors->is_trained = base ? base->is_trained : training.lexicon.data != NULL;
	if (!vectors->is_trained)
		return;
	layered_init(vectors, base, terms, term_count(signatures));
	layered_init(vectors, base, synsets, synset_count(signatures->links->taxonomy));
	strtab_init(&vectors->spare_terms, 0);
	strtab_init(&vectors->spare_synsets, 0);
	if (base)
		take_spares(vectors);
	else
	{
		learned_read(training, TERMS_PART, read_term, vectors);
		learned_read(training, SYNSETS_PART, read_synset, vectors);
	}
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
	layout_layered(layout, vectors, vectors->base, terms);
	layout_layered(layout, vectors, vectors->base, synsets);
	strtab_layout(layout, &vectors->spare_terms);
	strtab_layout(layout, &vectors->spare_synsets);
}

const ImageKind vectors_image = {
	.name = "vectors",
	.view_size = sizeof(Vectors),
	.rows[ROWS_OF_CHAIN] = LEARNED_SOURCES,
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&signatures_image},
	.build = build_vectors,
	.layout = layout_vectors,
};
