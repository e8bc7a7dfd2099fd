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
 *
 * An overlay makes new vectors for the words that it gives a sense, and for those of the synsets
 * that it describes anew.  It takes all weights and cooccurrences from the base.
 */
#include "postgres.h"

#include <math.h>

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
	WordConcepts *image;
	Describer describer;
	IdSet words;        /* those that get a vector */
	ShareLists synsets; /* the descriptions of their senses */
	TextReader reader;
	IdArray phrase_parts;
} ConceptsBuild;

/* Returns the number of the word's senses plus their tag counts. */
static uint32
word_frequency(const Lexicon *lexicon, uint32 word)
{
	uint32 total = 0;

	for (int i = 0; i < NUM_CLASSES; i++)
		total += lexicon_word(lexicon, word)->frequency[i];
	return total;
}

/*
 * A smoothed inverse frequency of the term: one if it is never used, and less the commoner it is.
 */
static double
term_weight(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	double uses = (signatures->ndocuments + 1.0) / exp((double) term_idf(signatures, term)) +
				  (double) concept_parameters.tagged_use *
					  word_frequency(lexicon, term_word(signatures, term));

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
		share_add(&build->describer.sum, term_node(build->phrase_parts.items[i]),
				  concept_parameters.phrase_part_weight);
}

/* Adds up the word's concepts, the word itself first. */
static Shares *
describe_word(ConceptsBuild *build, uint32 word, bool skips_offensive)
{
	const Tones *tones = build->image->tones;
	const Lexicon *lexicon = build->describer.lexicon;
	ShareSum *sum = &build->describer.sum;
	double squares = 0;

	CHECK_FOR_INTERRUPTS();
	sum->shares.count = 0;
	share_add(sum, term_node(word_term(tones->signatures, word)),
			  concept_parameters.own_word_weight);
	add_phrase_parts(build, folded_word(lexicon, word));
	share_add_list(sum, &build->image->cooccurrences, word, concept_parameters.cooccurrence_weight);
	for_each_in(sense, lexicon->senses, word)
		if (!skips_offensive || !synset_is_offensive(tones, sense->synset))
			squares += exp(2.0 * concept_parameters.sense_power * sense->log_prior);
	for_each_in(sense, lexicon->senses, word)
		if (!skips_offensive || !synset_is_offensive(tones, sense->synset))
			share_add_list(sum, &build->synsets, sense->synset,
						   exp((double) concept_parameters.sense_power * sense->log_prior) /
							   sqrt(squares));
	return &sum->shares;
}

static float4
concept_weight(double uses)
{
	return (float4) pow(
		log1p(concept_parameters.concept_scale / (uses + concept_parameters.concept_smoothing)),
		concept_parameters.concept_power);
}

/*
 * Finds each concept's inverse frequency.  The frequency is an estimate for running text: the sum
 * over all words of the word's frequency times the concept's weight in its vector.
 */
static void
weigh_concepts(ConceptsBuild *build)
{
	const Lexicon *lexicon = build->describer.lexicon;
	uint32 nconcepts = signature_node_count(build->image->signatures);
	uint64 *uses = new_zeroed_array(uint64, nconcepts);

	for (uint32 word = 0; word < word_count(lexicon); word++)
		if (!lexicon_word(lexicon, word)->is_stop)
		{
			const Shares *shares = describe_word(build, word, false);
			double frequency = word_frequency(lexicon, word) + 1;

			for (size_t i = 0; i < shares->count; i++)
				uses[shares->items[i].id] += to_fixed_point(frequency * shares->items[i].weight);
		}
	for (uint32 i = 0; i < nconcepts; i++)
		if (uses[i] > 0)
			*layered_edit(build->image->concept_weights, i) =
				concept_weight((double) uses[i] / FIXED_POINT_ONE);
}

/* A word's offensive senses are left out of its vector, unless it has no other. */
static bool
has_decent_sense(const Tones *tones, const Lexicon *lexicon, uint32 word)
{
	for_each_in(sense, lexicon->senses, word)
		if (!synset_is_offensive(tones, sense->synset))
			return true;
	return false;
}

/* Stores a word's vector, with the concepts' keys in place of their ids. */
static void
make_vector(ConceptsBuild *build, uint32 word)
{
	WordConcepts *image = build->image;
	ShareSum *sum = &build->describer.sum;
	Shares *shares =
		describe_word(build, word, has_decent_sense(image->tones, build->describer.lexicon, word));

	concept_filter_apply(&image->filter, image->signatures, word, sum);
	for (size_t i = 0; i < shares->count; i++)
		shares->items[i].weight *= *layered_get(image->concept_weights, shares->items[i].id);
	share_sum_trim(sum, 1, MAX_WORD_CONCEPTS,
				   *layered_get(image->term_weights, word_term(image->signatures, word)));
	for (size_t i = 0; i < shares->count; i++)
		shares->items[i].id = *layered_get(image->keys, shares->items[i].id);
	share_lists_set(&image->vectors, word, sum);
}

static void
add_concept(WordConcepts *image, uint32 concept, uint32 key, float4 weight)
{
	*layered_edit(image->keys, concept) = key;
	*layered_edit(image->concept_weights, concept) = weight;
	image->by_key.current = concept;
	note_probe(&image->by_key, key);
}

/* Gives this layer's terms and synsets their keys, and the weight of an unused concept. */
static void
add_concepts(WordConcepts *image)
{
	const WordConcepts *base = image->base;
	const Signatures *signatures = image->signatures;
	const Taxonomy *taxonomy = signatures->links->taxonomy;
	float4 weight = concept_weight(0);

	layered_init(image, base, keys, signature_node_count(signatures));
	layered_init(image, base, concept_weights, signature_node_count(signatures));
	layered_init(image, base, term_weights, term_count(signatures));
	for (uint32 term = base ? signatures->nweighed : 0; term < term_count(signatures); term++)
	{
		CHECK_FOR_INTERRUPTS();
		add_concept(image, term_node(term), concept_key(CONCEPT_WORD, term_key(signatures, term)),
					weight);
		*layered_edit(image->term_weights, term) = (float4) term_weight(signatures, term);
	}
	for (uint32 synset = base ? signatures->ndocuments : 0; synset < synset_count(taxonomy);
		 synset++)
		add_concept(image, synset_node(synset),
					concept_key(CONCEPT_SYNSET, synset_name(taxonomy, synset)), weight);
	finish_probes(&image->by_key);
}

/* Adds the words whose vectors in the base have a concept that the overlay makes offensive. */
static void
find_offending_words(ConceptsBuild *build)
{
	const WordConcepts *base = build->image->base;
	IdSet keys = {};

	for_each_id(concept, layered_changes(build->image->filter.is_offensive))
		if (*layered_get(base->keys, concept) != 0)
			id_set_add(&keys, *layered_get(base->keys, concept));
	for (uint32 word = 0; word < base->signatures->nword_terms && id_set_count(&keys) > 0; word++)
	{
		CHECK_FOR_INTERRUPTS();
		for_each_in(share, base->vectors, word)
			if (id_set_has(&keys, share->id))
				id_set_add(&build->words, word);
	}
}

static void
find_changed_words(ConceptsBuild *build)
{
	const WordConcepts *image = build->image;
	const Lexicon *lexicon = build->describer.lexicon;
	IdSet synsets = {};

	id_set_add_range(&build->words, image->signatures->nword_terms, word_count(lexicon));
	id_set_add_all(&build->words, groups_changes(lexicon->senses));
	find_redescribed_synsets(&build->describer, &synsets);
	for_each_id(synset, &synsets)
		for_each_in(member, lexicon->members, synset)
			id_set_add(&build->words, member->word);
	for_each_id(term, groups_changes(image->filter.synsets))
		if (term < image->signatures->nword_terms)
			id_set_add(&build->words, term);
	find_offending_words(build);
}

static void
describe_senses(ConceptsBuild *build)
{
	const Lexicon *lexicon = build->describer.lexicon;
	IdSet synsets = id_set_for_layer(!build->words.is_full, synset_count(lexicon->taxonomy));

	if (!synsets.is_full)
		for_each_id(word, &build->words)
			for_each_in(sense, lexicon->senses, word)
				id_set_add(&synsets, sense->synset);
	groups_init_scratch(build->synsets, !synsets.is_full, synset_count(lexicon->taxonomy));
	for_each_id(synset, &synsets)
		if (synset_has_words(lexicon, synset))
		{
			describe_synset(&build->describer, synset);
			share_lists_set(&build->synsets, synset, &build->describer.sum);
		}
}

static void
build_word_concepts(void *view, const ImageScope *scope)
{
	WordConcepts *image = view;
	const WordConcepts *base = image->base;
	const Signatures *signatures = image->signatures;
	const Lexicon *lexicon = concepts_lexicon(image);
	ConceptsBuild build = {image,
						   {signatures,
							lexicon,
							&image->term_weights,
							find_close_relations(&signatures->links->types),
							{.keys = &image->keys}},
						   id_set_for_layer(base != NULL, word_count(lexicon))};

	add_concepts(image);
	build_concept_filter(&image->filter, BASE_MEMBER(base, filter), image->tones);
	groups_init(image, base, vectors, word_count(lexicon));
	groups_init(image, base, cooccurrences, word_count(lexicon));
	if (base)
		find_changed_words(&build);
	if (id_set_count(&build.words) == 0)
		return;

	build.describer.sum.places = new_zeroed_array(uint32, signature_node_count(signatures));
	text_reader_prepare(&build.reader, signatures->forms, CurrentMemoryContext);
	describe_senses(&build);
	if (base == NULL)
	{
		describe_cooccurrences(&build.describer, &image->cooccurrences);
		weigh_concepts(&build);
	}
	array_reserve(&image->vectors.groups.items.own,
				  (size_t) id_set_count(&build.words) * MAX_WORD_CONCEPTS * sizeof(Share));
	for_each_id(word, &build.words)
		make_vector(&build, word);
}

static void
layout_word_concepts(Layout *layout, void *view)
{
	WordConcepts *image = view;
	const WordConcepts *base = image->base;

	layout_layered_groups(layout, image, base, vectors);
	layout_probes(layout, &image->by_key);
	layout_layered(layout, image, base, keys);
	layout_layered(layout, image, base, term_weights);
	layout_layered(layout, image, base, concept_weights);
	layout_layered_groups(layout, image, base, cooccurrences);
	layout_concept_filter(layout, &image->filter, BASE_MEMBER(base, filter));
}

const ImageKind word_concepts_image = {
	.name = "concepts",
	.view_size = sizeof(WordConcepts),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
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
	return (double) concept_parameters.unknown_word_weight *
		   *layered_get(image->term_weights, image->signatures->nword_terms + other);
}

/* Returns the synset or word that has the key, or NULL_STR. If several do, the first by name. */
Str
concept_name(const WordConcepts *image, uint32 key)
{
	IdSet concepts = {};
	Str first = NULL_STR;

	for (const WordConcepts *layer = image; layer; layer = layer->base)
		add_items_with_probe(&layer->by_key, key, &concepts);
	for_each_id(concept, &concepts)
	{
		Str name = is_term_node(concept)
					   ? term_spelling(image->signatures, concept / 2)
					   : synset_name(concepts_lexicon(image)->taxonomy, concept / 2);

		if (first.data == NULL || str_compare(name, first) < 0)
			first = name;
	}
	array_free(concepts.buckets);
	return first;
}
