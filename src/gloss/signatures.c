/*
 * signatures.c
 *	  Builds the image of the words that describe each synset.
 *
 * A synset's signature is a set of terms.  Its own terms are the lemmas of the words in its
 * definition, its examples and its own lemmas, without stop words.  The own terms of each
 * linked synset follow.  A term's IDF is log((synsets + 1) / the synsets that have it as an own
 * term).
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
	IdArray sequences;
	IdArray places; /* by term: where it was last put in a list of entries */
} SignaturesBuild;

/* With STOP_TERM if the lexicon takes it for a stop word. */
static uint32
add_term(SignaturesBuild *build, const Token *token)
{
	uint32 term = token->form->lemma;

	if (term == NO_ID)
		term = word_count(build->lexicon) +
			   strtab_add(&build->signatures->other_terms, form_key(token->form));
	if (term >= MAX_TERMS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("the lexicon and its glosses have too many words")));
	return term | (token->is_stop ? STOP_TERM : 0);
}

/* Adds a term to the list that starts at "first", or adds the parts to the entry that it has. */
static inline void
add_entry(SignaturesBuild *build, IdArray *entries, size_t first, uint32 term, uint32 parts)
{
	uint32 place;

	while (build->places.count <= term)
		array_push(&build->places, 0);
	place = build->places.items[term];
	if (place >= first && place < entries->count && entries->items[place] >> PART_BITS == term)
		entries->items[place] |= parts;
	else
	{
		if (entries->count >= NO_ID)
			ereport(ERROR,
					(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED), errmsg("the glosses are too large")));
		build->places.items[term] = entries->count;
		array_push(entries, term << PART_BITS | parts);
	}
}

static void
add_text(SignaturesBuild *build, IdArray *entries, size_t first, Str text, uint32 language,
		 SignaturePart part)
{
	const Token *token;

	text_reader_start(&build->reader, text);
	while ((token = read_word(&build->reader)) != NULL)
	{
		uint32 term = add_term(build, token);

		if (language != 0 && strtab_find(&build->stopwords[language], token->key))
			term |= STOP_TERM;
		if (part == PART_DEFINITION)
			array_push(&build->sequences, term);
		if (!(term & STOP_TERM))
			add_entry(build, entries, first, term, 1 << part);
	}
}

/* Lists each synset's own terms, and returns where each list starts. */
static uint32 *
read_own_terms(SignaturesBuild *build, IdArray *entries)
{
	Signatures *signatures = build->signatures;
	const Definitions *definitions = signatures->definitions;
	const Lexicon *lexicon = build->lexicon;
	uint32 nsynsets = synset_count(lexicon->taxonomy);
	uint32 *starts = new_zeroed_array(uint32, nsynsets + 1);

	signatures->sequence_starts = new_zeroed_array(uint32, nsynsets + 1);
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		const Gloss *gloss = &definitions->glosses[synset];
		Str example = NULL_STR;

		add_text(build, entries, starts[synset], synset_definition(definitions, synset),
				 gloss->language, PART_DEFINITION);
		for (uint32 i = 0; i < gloss->nexamples; i++)
		{
			example = next_example(definitions, synset, example);
			add_text(build, entries, starts[synset], example, gloss->language, PART_EXAMPLES);
		}
		for_each_member(i, lexicon->member_starts, synset)
			add_text(build, entries, starts[synset],
					 strtab_string(&lexicon->spellings, lexicon->members[i].spelling), 0,
					 PART_LEMMAS);
		starts[synset + 1] = entries->count;
		signatures->sequence_starts[synset + 1] = build->sequences.count;
	}
	signatures->sequences = build->sequences.items;
	return starts;
}

/* Each synset's own terms are one document. */
static void
weigh_terms(Signatures *signatures, const IdArray *own, uint32 nsynsets)
{
	uint32 *documents = new_zeroed_array(uint32, term_count(signatures));

	for (size_t i = 0; i < own->count; i++)
		documents[own->items[i] >> PART_BITS]++;
	signatures->idf = new_array(float4, term_count(signatures));
	for (uint32 term = 0; term < term_count(signatures); term++)
		signatures->idf[term] = (float4) log((nsynsets + 1.0) / Max(documents[term], 1));
}

/* Only a synset that has words can be a word's sense, and so needs a signature. */
static void
extend_signatures(SignaturesBuild *build, const IdArray *own, const uint32 *own_starts)
{
	Signatures *signatures = build->signatures;
	const Links *links = signatures->links;
	uint32 nsynsets = synset_count(links->taxonomy);
	IdArray entries = {};

	signatures->entry_starts = new_zeroed_array(uint32, nsynsets + 1);
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		size_t first = entries.count;

		if (synset_has_words(build->lexicon, synset))
		{
			for_each_member(i, own_starts, synset)
				add_entry(build, &entries, first, own->items[i] >> PART_BITS,
						  own->items[i] & PART_MASK);
			for_each_member(l, links->starts, synset)
			{
				CHECK_FOR_INTERRUPTS();
				for_each_member(i, own_starts, links->links[l].target)
					add_entry(build, &entries, first, own->items[i] >> PART_BITS,
							  1 << PART_RELATIONS);
			}
		}
		signatures->entry_starts[synset + 1] = entries.count;
	}
	signatures->entries = entries.items;
}

static void
build_signatures(void *view, Str scope)
{
	Signatures *signatures = view;
	const Strtab *languages = &signatures->definitions->languages;
	SignaturesBuild build = {signatures, signatures->definitions->lexicon,
							 new_array(Strtab, strtab_count(languages))};
	IdArray own = {};
	uint32 *own_starts;

	for (uint32 language = 1; language < strtab_count(languages); language++)
	{
		strtab_init(&build.stopwords[language], 0);
		read_stopwords(strtab_string(languages, language), &build.stopwords[language]);
	}
	strtab_init(&signatures->other_terms, 0);
	text_reader_prepare(&build.reader, signatures->forms, CurrentMemoryContext);
	own_starts = read_own_terms(&build, &own);
	weigh_terms(signatures, &own, synset_count(build.lexicon->taxonomy));
	extend_signatures(&build, &own, own_starts);
}

static void
layout_signatures(Layout *layout, void *view)
{
	Signatures *signatures = view;
	uint32 nsynsets = synset_count(signatures->links->taxonomy);

	strtab_layout(layout, &signatures->other_terms);
	layout_array(layout, signatures->idf, term_count(signatures));
	layout_groups(layout, signatures->sequence_starts, signatures->sequences, nsynsets);
	layout_groups(layout, signatures->entry_starts, signatures->entries, nsynsets);
}

const ImageKind signatures_image = {
	.name = "signatures",
	.view_size = sizeof(Signatures),
	.scoped = true,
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
