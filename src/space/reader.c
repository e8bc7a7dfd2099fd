/*
 * reader.c
 *	  Finds the words that a space sees in a text.
 */
#include "postgres.h"

#include "space/reader.h"
#include "space/space.h"

static Str
lexicon_name(const SpaceDefinition *definition)
{
	return (Str){definition->lexicon.items, (int) definition->lexicon.count};
}

/* Prepares a zeroed or previously used reader, which must not outlive the site's cache. */
void
space_reader_prepare(SpaceReader *reader, const SpaceDefinition *definition, CallSite *site)
{
	const FormTable *forms = NULL;

	if (definition->options.lemmatize || definition->options.phrases)
	{
		forms = call_site_image(site, &forms_image, lexicon_name(definition));
		require_words(forms->definitions->lexicon);
	}
	reader->definition = definition;
	text_reader_prepare(&reader->text, forms, site->cache_context);
}

/* The word that a token is counted as; empty if it is not counted. */
Str
space_reader_term(const SpaceReader *reader, const Token *token)
{
	const Form *form = token->form;

	if (strtab_find(&reader->definition->stopwords, token->key) && !(form && form->is_acronym))
		return STR("");
	if (form && (reader->definition->options.lemmatize || token->is_compound))
		return form_lemma_key(reader_lexicon(&reader->text), form);
	return token->key;
}

/*
 * Returns the id of the word as it is written or, in a space of lemmas, of its lemma.  Returns
 * NO_ID if the word is unknown or is under min_count.
 */
uint32
space_find_word(const Space *space, CallSite *site, Str word)
{
	FoldBuffer buffer;
	Str key = fold_word(word, &buffer);
	uint32 id = strtab_id(&space->names, key);

	if (id == NO_ID && space->definition.options.lemmatize &&
		!strtab_find(&space->definition.stopwords, key))
	{
		const Lexicon *lexicon =
			call_site_image(site, &lexicon_image, lexicon_name(&space->definition));
		uint32 lemma = likeliest_lemma(lexicon, key, ANY_POS);

		require_words(lexicon);
		id = strtab_id(&space->names, lemma != NO_ID ? strtab_string(&lexicon->keys, lemma)
													 : without_possessive_ending(key));
	}
	return id;
}

/*
 * Counts the space's words in a text.  The keys are word ids plus one.  It uses the site's cache.
 */
EntryArray
space_count_text(const Space *space, CallSite *site, Str text)
{
	EntryArray counts = {};
	SpaceReader *reader = call_site_cache(site, sizeof(SpaceReader));
	const Token *token;

	space_reader_prepare(reader, &space->definition, site);
	text_reader_start(&reader->text, text);
	while ((token = space_reader_next(reader)) != NULL)
	{
		uint32 id =
			strtab_id(&space->names, token->form ? space_reader_term(reader, token) : token->key);

		if (id != NO_ID)
			array_push(&counts, (Entry){(int32) id + 1, 1});
		if (counts.count == counts.capacity && counts.count > 2 * (size_t) space->nkept)
			entries_add_up(&counts);
	}
	entries_add_up(&counts);
	return counts;
}
