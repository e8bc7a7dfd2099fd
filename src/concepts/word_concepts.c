/*
 * word_concepts.c
 *	  Builds the image of each word's concept vector.
 *
 * A word stands for itself, for the descriptions of its senses, by their frequency, and for the
 * company that it keeps in glosses.  Concepts that running text often leads to count less, and only
 * a word's strongest are kept.  docs/concepts.md says how the constants were chosen.
 *
 * No word has an offensive concept (see concept_filter.c), other than itself.
 *
 * No sum or tie depends on ids, so the vectors are the same after a dump and restore.
 */
#include "postgres.h"

#include <math.h>

#include "concepts/concept_filter.h"
#include "concepts/descriptions.h"
#include "concepts/word_concepts.h"

/* Beside the senses, whose weights have a length of one. */
#define OWN_WORD_WEIGHT 1.3
#define PHRASE_PART_WEIGHT 1.2
#define COMPANY_WEIGHT 1.7

/* Senses are weighted by their probability to this power. */
#define SENSE_POWER 0.9

/* A term's weight is a smoothed IDF, in which a use in tagged text counts as many in glosses. */
#define TAGGED_USE 20
#define TERM_SCALE 1e6
#define TERM_SMOOTHING 20

/* So is a concept's, to a power. */
#define CONCEPT_SCALE 1e5
#define CONCEPT_SMOOTHING 90
#define CONCEPT_POWER 0.7

/* A word that the lexicon lacks is most often a name, which tells much. */
#define UNKNOWN_WORD_WEIGHT 1.15

typedef struct ConceptsBuild
{
	Describer describer;
	ShareLists synsets;
	ShareLists company;
	TextReader reader;
	IdArray phrase_parts;
} ConceptsBuild;

/* Its senses plus their tag counts. */
static uint32
word_frequency(const Lexicon *lexicon, uint32 word)
{
	uint32 total = 0;

	for (int i = 0; i < NUM_CLASSES; i++)
		total += lexicon->words[word].frequency[i];
	return total;
}

/* How much a term tells: one if nothing uses it. */
static double
term_weight(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	double uses = (synset_count(lexicon->taxonomy) + 1.0) / exp((double) signatures->idf[term]);

	if (term < word_count(lexicon))
		uses += TAGGED_USE * word_frequency(lexicon, term);
	return log1p(TERM_SCALE / (uses + TERM_SMOOTHING)) / log1p(TERM_SCALE / TERM_SMOOTHING);
}

static void
add_phrase_parts(ConceptsBuild *build, Str phrase)
{
	build->phrase_parts.count = 0;
	if (str_has_space(phrase))
		add_content_terms(build->describer.signatures, &build->reader, phrase,
						  &build->phrase_parts);
	for (size_t i = 0; i < build->phrase_parts.count; i++)
		share_add(&build->describer.sum, build->phrase_parts.items[i], PHRASE_PART_WEIGHT);
}

/* Puts the word's concepts in the sum, itself first.  It passes over the synsets that "skip" marks.
 */
static Shares *
describe_word(ConceptsBuild *build, uint32 word, const bool *skip)
{
	const Lexicon *lexicon = build->describer.lexicon;
	ShareSum *sum = &build->describer.sum;
	double squares = 0;

	CHECK_FOR_INTERRUPTS();
	sum->shares.count = 0;
	share_add(sum, word, OWN_WORD_WEIGHT);
	add_phrase_parts(build, strtab_string(&lexicon->keys, word));
	share_add_list(sum, &build->company, word, COMPANY_WEIGHT);
	for_each_member(i, lexicon->sense_starts, word)
		if (skip == NULL || !skip[lexicon->senses[i].synset])
			squares += exp(2 * SENSE_POWER * lexicon->senses[i].log_prior);
	for_each_member(i, lexicon->sense_starts, word)
		if (skip == NULL || !skip[lexicon->senses[i].synset])
			share_add_list(sum, &build->synsets, lexicon->senses[i].synset,
						   exp(SENSE_POWER * lexicon->senses[i].log_prior) / sqrt(squares));
	return &sum->shares;
}

/* By concept. */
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
			log1p(CONCEPT_SCALE / ((double) uses[i] / FIXED_POINT_ONE + CONCEPT_SMOOTHING)),
			CONCEPT_POWER);
	return weights;
}

/* The synsets that the word's vector passes over: the offensive ones, if the word has others. */
static const bool *
synsets_to_skip(const Tones *tones, const Lexicon *lexicon, uint32 word)
{
	for_each_member(i, lexicon->sense_starts, word)
		if (!tones->is_offensive_synset[lexicon->senses[i].synset])
			return tones->is_offensive_synset;
	return NULL;
}

/* The lists' concepts are keys in the end. */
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

/* Returns them by concept. */
static const uint32 *
make_keys(WordConcepts *image)
{
	const Lexicon *lexicon = concepts_lexicon(image);
	const Strtab *tables[] = {&lexicon->keys, &image->signatures->other_terms,
							  &lexicon->taxonomy->names};
	IdArray keys = {0};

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
	build.company = describe_company(&build.describer);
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

/* A word that the lexicon lacks may still be a common one, as its glosses show. */
double
unknown_word_weight(const WordConcepts *image, Str key)
{
	uint32 other = strtab_id(&image->signatures->other_terms, key);

	if (other == NO_ID)
		return UNKNOWN_WORD_WEIGHT;
	return UNKNOWN_WORD_WEIGHT *
		   term_weight(image->signatures, word_count(concepts_lexicon(image)) + other);
}

/* NULL_STR if no synset or word has the key; of several, the first by name. */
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
