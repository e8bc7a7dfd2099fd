/*
 * signatures.c
 *	  Builds the image of the words that describe each synset.
 *
 * A synset's signature is a set of terms.  Its own terms are the lemmas of the words in its
 * definition, its examples and its own lemmas, without stop words.  The own terms of each
 * linked synset follow.  A term's IDF is log((synsets + 1) / the synsets that have it as an own
 * term).
 *
 * An overlay reads the glosses of the synsets whose glosses or words it changes.  The others stay
 * as the base read them.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/signatures.h"

#define MAX_TERMS (1U << (32 - PART_BITS))

typedef struct SignaturesBuild
{
	Signatures *signatures;
	const Lexicon *lexicon;
	Strtab *stopwords; /* by language, for glosses that are not in the lexicon's own */
	TextReader reader;
	IdArray sequence; /* of the current synset */
	IdArray entries;
	IdArray places;         /* by term: where it was last put in "entries" */
	IdSet beside_new_gloss; /* the neighbours of the base's synsets whose glosses an overlay
							   replaces */
} SignaturesBuild;

static uint32
add_other_term(Signatures *signatures, Str key)
{
	return signatures->nword_terms + strtab_add(&signatures->other_terms, key);
}

/* With STOP_TERM if the lexicon takes it for a stop word. */
static uint32
add_term(SignaturesBuild *build, const Token *token)
{
	uint32 term = token->form->lemma != NO_ID
					  ? word_term(build->signatures, token->form->lemma)
					  : add_other_term(build->signatures, form_key(token->form));

	if (term >= MAX_TERMS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("the lexicon and its glosses have too many words")));
	return term | (token->is_stop ? STOP_TERM : 0);
}

static void
make_room_for_term(SignaturesBuild *build, uint32 term)
{
	size_t old = build->places.count;

	array_reserve(&build->places, term + 1 - old);
	build->places.count = build->places.capacity;
	memset(build->places.items + old, 0, (build->places.count - old) * sizeof(uint32));
}

/* Adds a term to the current synset's entries, or adds the parts to the entry that it has. */
static inline void
add_entry(SignaturesBuild *build, uint32 term, uint32 parts)
{
	IdArray *entries = &build->entries;
	uint32 place;

	if (unlikely(term >= build->places.count))
		make_room_for_term(build, term);
	place = build->places.items[term];
	if (place < entries->count && entries->items[place] >> PART_BITS == term)
		entries->items[place] |= parts;
	else
	{
		build->places.items[term] = entries->count;
		array_push(entries, term << PART_BITS | parts);
	}
}

static const Strtab *
stopwords_of(SignaturesBuild *build, uint32 language)
{
	Strtab *words = &build->stopwords[language];

	if (words->slots == NULL)
	{
		strtab_init(words, 0);
		read_stopwords(strtab_string(&build->signatures->definitions->languages, language), words);
	}
	return words;
}

static void
add_text(SignaturesBuild *build, Str text, uint32 language, SignaturePart part)
{
	const Token *token;

	text_reader_start(&build->reader, text);
	while ((token = read_word(&build->reader)) != NULL)
	{
		uint32 term = add_term(build, token);

		if (language != 0 && strtab_find(stopwords_of(build, language), token->key))
			term |= STOP_TERM;
		if (part == PART_DEFINITION)
			array_push(&build->sequence, term);
		if (!(term & STOP_TERM))
			add_entry(build, term, 1 << part);
	}
}

static void
read_own_terms(SignaturesBuild *build, uint32 synset)
{
	Signatures *signatures = build->signatures;
	const Definitions *definitions = signatures->definitions;
	const Gloss *gloss = synset_gloss(definitions, synset);
	Str example = NULL_STR;

	build->sequence.count = build->entries.count = 0;
	add_text(build, synset_definition(definitions, synset), gloss->language, PART_DEFINITION);
	for (uint32 i = 0; i < gloss->nexamples; i++)
	{
		example = next_example(definitions, synset, example);
		add_text(build, example, gloss->language, PART_EXAMPLES);
	}
	for_each_in(member, build->lexicon->members, synset)
		add_text(build, strtab_string(&build->lexicon->spellings, member->spelling), 0,
				 PART_LEMMAS);
	group_set(signatures->sequences, synset, build->sequence.items, build->sequence.count);
	group_set(signatures->own_entries, synset, build->entries.items, build->entries.count);
}

/* Each synset's own terms are one document. */
static void
weigh_terms(Signatures *signatures)
{
	uint32 *documents = new_zeroed_array(uint32, term_count(signatures) + 1);

	signatures->ndocuments = synset_count(signatures->links->taxonomy);
	signatures->nweighed = term_count(signatures);
	for (uint32 synset = 0; synset < signatures->ndocuments; synset++)
		for_each_in(entry, signatures->own_entries, synset)
			documents[*entry >> PART_BITS]++;
	signatures->idf = new_array(float4, signatures->nweighed + 1);
	for (uint32 term = 0; term <= signatures->nweighed; term++)
		signatures->idf[term] =
			(float4) log((signatures->ndocuments + 1.0) / Max(documents[term], 1));
}

/* The number of a synset's links that lead to the base's synsets. */
static uint32
links_within_base(const Signatures *signatures, uint32 synset)
{
	uint32 count = 0;

	for_each_in(link, signatures->links->from, synset)
		count += link->target < signatures->base->ndocuments;
	return count;
}

/*
 * Whether the base's signature still has the right terms of the synset's unchanged neighbours, and
 * no others.  Some synsets have hundreds of neighbours, whose terms lie all over the base.
 */
static bool
can_reuse_neighbours(const SignaturesBuild *build, uint32 synset)
{
	const Signatures *base = build->signatures->base;

	return base && synset_has_words(build->lexicon->base, synset) &&
		   !id_set_has(&build->beside_new_gloss, synset) &&
		   links_within_base(build->signatures, synset) == group_size(base->links->from, synset);
}

/* Only a synset that has words can be a word's sense, and so needs a signature. */
static void
extend_signature(SignaturesBuild *build, uint32 synset)
{
	Signatures *signatures = build->signatures;
	bool reuses = can_reuse_neighbours(build, synset);

	if (!synset_has_words(build->lexicon, synset))
		return;
	build->entries.count = 0;
	for_each_in(entry, signatures->own_entries, synset)
		add_entry(build, *entry >> PART_BITS, *entry & PART_MASK);
	for_each_in(link, signatures->links->from, synset)
	{
		CHECK_FOR_INTERRUPTS();
		if (!reuses || id_set_has(groups_changes(signatures->own_entries), link->target))
			for_each_in(entry, signatures->own_entries, link->target)
				add_entry(build, *entry >> PART_BITS, 1 << PART_RELATIONS);
	}
	if (reuses)
		for_each_in(entry, signatures->base->entries, synset)
			if (*entry & 1 << PART_RELATIONS)
				add_entry(build, *entry >> PART_BITS, 1 << PART_RELATIONS);
	group_set(signatures->entries, synset, build->entries.items, build->entries.count);
}

static void
number_terms(Signatures *signatures)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	uint32 first = signatures->base ? signatures->base->nword_terms : word_count(lexicon);

	signatures->nword_terms = first;
	strtab_init_over(&signatures->other_terms, BASE_MEMBER(signatures->base, other_terms));
	signatures->new_word_terms = new_array(uint32, word_count(lexicon) - first);
	for (uint32 word = first; word < word_count(lexicon); word++)
		signatures->new_word_terms[word - first] =
			add_other_term(signatures, folded_word(lexicon, word));
}

static void
build_signatures(void *view, const ImageScope *scope)
{
	Signatures *signatures = view;
	const Signatures *base = signatures->base;
	const Definitions *definitions = signatures->definitions;
	const Links *links = signatures->links;
	uint32 nsynsets = synset_count(links->taxonomy);
	SignaturesBuild build = {signatures, definitions->lexicon,
							 new_zeroed_array(Strtab, strtab_count(&definitions->languages))};
	IdSet synsets = id_set_for_layer(base != NULL, nsynsets);

	number_terms(signatures);
	groups_init(signatures, base, sequences, nsynsets);
	groups_init(signatures, base, own_entries, nsynsets);
	groups_init(signatures, base, entries, nsynsets);
	text_reader_prepare(&build.reader, signatures->forms, CurrentMemoryContext);

	id_set_add_all(&synsets, layered_changes(definitions->glosses));
	id_set_add_all(&synsets, groups_changes(build.lexicon->members));
	for_each_id(synset, &synsets)
		read_own_terms(&build, synset);
	if (base == NULL)
		weigh_terms(signatures);

	for_each_id(synset, groups_changes(signatures->own_entries))
	{
		bool replaces_gloss =
			synset < base->ndocuments && id_set_has(layered_changes(definitions->glosses), synset);

		for_each_in(link, links->from, synset)
		{
			id_set_add(&synsets, link->target);
			if (replaces_gloss)
				id_set_add(&build.beside_new_gloss, link->target);
		}
	}
	id_set_add_all(&synsets, groups_changes(links->from));
	for_each_id(synset, &synsets)
	{
		if (base && synset_position + 1 < id_set_count(&synsets))
			prefetch_signature(base, id_set_at(&synsets, synset_position + 1));
		extend_signature(&build, synset);
	}
}

static void
layout_signatures(Layout *layout, void *view)
{
	Signatures *signatures = view;
	const Signatures *base = signatures->base;

	layout_value(layout, signatures->nword_terms);
	strtab_layout_over(layout, &signatures->other_terms, BASE_MEMBER(base, other_terms));
	layout_array(layout, signatures->new_word_terms,
				 word_count(signatures->definitions->lexicon) - signatures->nword_terms);
	if (base)
	{
		signatures->ndocuments = base->ndocuments;
		signatures->nweighed = base->nweighed;
		signatures->idf = base->idf;
	}
	else
	{
		layout_value(layout, signatures->ndocuments);
		layout_value(layout, signatures->nweighed);
		layout_array(layout, signatures->idf, signatures->nweighed + 1);
	}
	layout_layered_groups(layout, signatures, base, sequences);
	layout_layered_groups(layout, signatures, base, own_entries);
	layout_layered_groups(layout, signatures, base, entries);
}

const ImageKind signatures_image = {
	.name = "signatures",
	.view_size = sizeof(Signatures),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&definitions_image, &links_image, &forms_image},
	.build = build_signatures,
	.layout = layout_signatures,
};

/* Without the terms that only its neighbours have. */
Signature
own_signature(const Signatures *signatures, uint32 synset)
{
	Signature all = synset_signature(signatures, synset);
	uint32 count = 0;

	while (count < all.count && (all.entries[count] & OWN_PARTS))
		count++;
	return (Signature){all.entries, count};
}
