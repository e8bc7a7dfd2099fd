/*
 * word_concepts.c
 *	  Builds the image of each word's concept vector.
 *
 * A concept is a word or a synset.  A word's vector is the weighted sum of the word itself, its
 * parts if it is a phrase, the words that occur with it in glosses, and the descriptions of its
 * senses (see descriptions.c), weighted by their probabilities.  Each entry is then multiplied by
 * its concept's inverse frequency, offensive concepts are removed (see concept_filter.c), and the
 * heaviest entries are kept.  The vector's length is set to the word's own inverse frequency, so
 * that a common word counts for less in a text.
 *
 * No sum or tie depends on ids, so the vectors are the same after a dump and restore.
 */
#include "postgres.h"

#include <math.h>

#include "concepts/concept_filter.h"
#include "concepts/descriptions.h"
#include "concepts/parameters.h"
#include "concepts/word_concepts.h"

/*
 * Chosen on the data that docs/concepts.md names; "make fit" scores them on sentence pairs.  Users
 * store the vectors, so after a change their old ones are only close to new ones of the same text.
 */
TUNED ConceptParameters concept_parameters = {
	.own_word_weight = 1.3F,
	.phrase_part_weight = 1.2F,
	.cooccurrence_weight = 1.7F,
	.sense_power = 0.9F,
	.own_words_weight = 0.3F,
	.hypernym_weight = 0.4F,
	.hypernym_words_share = 0.7F,
	.link_weight = 0.3F,
	.linked_words_weight = 0.7F,
	.definition_weight = 0.8F,
	.cooccurrence_discount = 0.6F,
	.cooccurrence_power = 0.85F,
	.tagged_use = 20,
	.term_scale = 1e6F,
	.term_smoothing = 20,
	.concept_scale = 1e5F,
	.concept_smoothing = 90,
	.concept_power = 0.7F,
	.unknown_word_weight = 1.15F,
};

typedef struct ConceptsBuild
{
	Describer describer;
	ShareLists synsets;
	ShareLists cooccurrences;
	TextReader reader;
	IdArray phrase_parts;
} ConceptsBuild;

/* Returns the number of the word's senses plus their tag counts. */
static uint32
word_frequency(const Lexicon *lexicon, uint32 word)
{
	uint32 total = 0;

	for (int i = 0; i < NUM_CLASSES; i++)
		total += lexicon->words[word].frequency[i];
	return total;
}

/*
 * A smoothed inverse frequency of the term: one if it is never used, and less the commoner it is.
 */
static double
term_weight(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	double uses = (synset_count(lexicon->taxonomy) + 1.0) / exp((double) signatures->idf[term]);

	if (term < word_count(lexicon))
		uses += (double) concept_parameters.tagged_use * word_frequency(lexicon, term);
	return log1p(concept_parameters.term_scale / (uses + concept_parameters.term_smoothing)) /
		   log1p((double) concept_parameters.term_scale / concept_parameters.term_smoothing);
}

static void
add_phrase_parts(ConceptsBuild *build, Str phrase)
{
	build->phrase_parts.count = 0;
	if (str_has_space(phrase))
		add_content_terms(build->describer.signatures, &build->reader, phrase,
						  &build->phrase_parts);
	for (size_t i = 0; i < build->phrase_parts.count; i++)
		share_add(&build->describer.sum, build->phrase_parts.items[i],
				  concept_parameters.phrase_part_weight);
}

/*
 * Adds up the word's concepts, the word itself first.  Senses whose synsets are marked in "skip"
 * are left out.
 */
static Shares *
describe_word(ConceptsBuild *build, uint32 word, const bool *skip)
{
	const Lexicon *lexicon = build->describer.lexicon;
	ShareSum *sum = &build->describer.sum;
	double squares = 0;

	CHECK_FOR_INTERRUPTS();
	sum->shares.count = 0;
	share_add(sum, word, concept_parameters.own_word_weight);
	add_phrase_parts(build, strtab_string(&lexicon->keys, word));
	share_add_list(sum, &build->cooccurrences, word, concept_parameters.cooccurrence_weight);
	for_each_member(i, lexicon->sense_starts, word)
		if (skip == NULL || !skip[lexicon->senses[i].synset])
			squares += exp(2.0 * concept_parameters.sense_power * lexicon->senses[i].log_prior);
	for_each_member(i, lexicon->sense_starts, word)
		if (skip == NULL || !skip[lexicon->senses[i].synset])
			share_add_list(
				sum, &build->synsets, lexicon->senses[i].synset,
				exp((double) concept_parameters.sense_power * lexicon->senses[i].log_prior) /
					sqrt(squares));
	return &sum->shares;
}

/*
 * Returns each concept's inverse frequency.  The frequency is an estimate for running text: the sum
 * over all words of the word's frequency times the concept's weight in its vector.
 */
static float4 *
weigh_concepts(ConceptsBuild *build, uint32 nconcepts)
{
	const Lexicon *lexicon = build->describer.lexicon;
	uint64 *uses = new_zeroed_array(uint64, nconcepts);
	float4 *weights = new_array(float4, nconcepts);

	for (uint32 word = 0; word < word_count(lexicon); word++)
	{
		const Shares *shares = describe_word(build, word, NULL);
		double frequency = word_frequency(lexicon, word) + 1;

		for (size_t i = 0; i < shares->count && !lexicon->words[word].is_stop; i++)
			uses[shares->items[i].id] += to_fixed_point(frequency * shares->items[i].weight);
	}
	for (uint32 i = 0; i < nconcepts; i++)
		weights[i] = (float4) pow(
			log1p(concept_parameters.concept_scale /
				  ((double) uses[i] / FIXED_POINT_ONE + concept_parameters.concept_smoothing)),
			concept_parameters.concept_power);
	return weights;
}

/*
 * Returns the synsets to leave out of a word's vector: the offensive ones, unless it has no other.
 */
static const bool *
synsets_to_skip(const Tones *tones, const Lexicon *lexicon, uint32 word)
{
	for_each_member(i, lexicon->sense_starts, word)
		if (!tones->is_offensive_synset[lexicon->senses[i].synset])
			return tones->is_offensive_synset;
	return NULL;
}

/* Stores every word's vector, with the concepts' keys in place of their ids. */
static void
make_vectors(ConceptsBuild *build, WordConcepts *image)
{
	Describer *describer = &build->describer;
	const float4 *concept_weights = weigh_concepts(build, image->nconcepts);
	ConceptFilter *filter = concept_filter_create(image->tones);

	for (uint32 word = 0; word < word_count(describer->lexicon); word++)
	{
		Shares *shares =
			describe_word(build, word, synsets_to_skip(image->tones, describer->lexicon, word));

		concept_filter_apply(filter, word, shares);
		for (size_t i = 0; i < shares->count; i++)
			shares->items[i].weight *= concept_weights[shares->items[i].id];
		share_sum_trim(&describer->sum, 1, MAX_WORD_CONCEPTS, describer->term_weights[word]);
		for (size_t i = 0; i < shares->count; i++)
			shares->items[i].id = describer->sum.keys[shares->items[i].id];
		share_lists_append(&image->vectors, &describer->sum);
	}
}

/* Returns each concept's key, and builds the hash table that leads from a key back to a concept. */
static const uint32 *
make_keys(WordConcepts *image)
{
	const Lexicon *lexicon = concepts_lexicon(image);
	const Strtab *tables[] = {&lexicon->keys, &image->signatures->other_terms,
							  &lexicon->taxonomy->names};
	IdArray keys = {};

	for (size_t t = 0; t < lengthof(tables); t++)
		for (uint32 id = 0; id < strtab_count(tables[t]); id++)
			array_push(&keys, concept_key(t + 1 < lengthof(tables) ? CONCEPT_WORD : CONCEPT_SYNSET,
										  strtab_string(tables[t], id)));

	image->nconcepts = keys.count;
	image->named = new_array(NamedConcept, keys.count);
	for (uint32 i = 0; i < keys.count; i++)
		image->named[i] = (NamedConcept){keys.items[i] % keys.count, keys.items[i], i};
	image->bucket_starts = array_group(image->named, keys.count, sizeof(NamedConcept), keys.count);
	return keys.items;
}

static void
build_word_concepts(void *view, Str scope)
{
	WordConcepts *image = view;
	const Lexicon *lexicon = concepts_lexicon(image);
	const uint32 *keys = make_keys(image);
	uint32 nterms = image->nconcepts - synset_count(lexicon->taxonomy);
	float4 *term_weights = new_array(float4, nterms);
	ConceptsBuild build = {{image->signatures,
							lexicon,
							nterms,
							term_weights,
							{.places = new_zeroed_array(uint32, image->nconcepts), .keys = keys}}};

	for (uint32 term = 0; term < nterms; term++)
		term_weights[term] = (float4) term_weight(image->signatures, term);
	text_reader_prepare(&build.reader, image->signatures->forms, CurrentMemoryContext);
	build.synsets = describe_synsets(&build.describer);
	build.cooccurrences = describe_cooccurrences(&build.describer);
	make_vectors(&build, image);
}

static void
layout_word_concepts(Layout *layout, void *view)
{
	WordConcepts *image = view;

	layout_growable(layout, image->vectors.starts);
	layout_growable(layout, image->vectors.shares);
	layout_value(layout, image->nconcepts);
	layout_groups(layout, image->bucket_starts, image->named, image->nconcepts);
}

const ImageKind word_concepts_image = {
	.name = "concepts",
	.view_size = sizeof(WordConcepts),
	.scoped = true,
	.parents = {&signatures_image, &tones_image},
	.build = build_word_concepts,
	.layout = layout_word_concepts,
};

/* The weight of a word that is not in the lexicon.  It is lower if the glosses use the word. */
double
unknown_word_weight(const WordConcepts *image, Str key)
{
	uint32 other = strtab_id(&image->signatures->other_terms, key);

	if (other == NO_ID)
		return concept_parameters.unknown_word_weight;
	return concept_parameters.unknown_word_weight *
		   term_weight(image->signatures, word_count(concepts_lexicon(image)) + other);
}

/* Returns the synset or word that has the key, or NULL_STR. If several do, the first by name. */
Str
concept_name(const WordConcepts *image, uint32 key)
{
	const Taxonomy *taxonomy = concepts_lexicon(image)->taxonomy;
	uint32 nterms = image->nconcepts - synset_count(taxonomy);
	Str first = NULL_STR;

	for_each_member(i, image->bucket_starts, key % image->nconcepts)
	{
		uint32 id = image->named[i].id;
		Str name =
			id < nterms ? term_spelling(image->signatures, id) : synset_name(taxonomy, id - nterms);

		if (image->named[i].key == key && (first.data == NULL || str_compare(name, first) < 0))
			first = name;
	}
	return first;
}
