/*
 * reader.c
 *	  Finds the words that a space sees in a text.
 */
#include "postgres.h"

#include "space/reader.h"
#include "space/space.h"

void
space_reader_init(SpaceReader *reader, const SpaceDefinition *definition, CallSite *site)
{
	reader->options = &definition->options;
	reader->lexicon = NULL;
	if (reader->options->lemmatize || reader->options->phrases)
	{
		reader->lexicon =
			call_site_image(site, &lexicon_image,
							(Str){definition->lexicon.items, (int) definition->lexicon.count});
		require_words(reader->lexicon);
	}
}

/* What a token is counted as; empty if it is not counted. */
Str
space_reader_term(const SpaceReader *reader, const Strtab *stopwords, Str token)
{
	TokenLemma lemma;

	if (strtab_find(stopwords, token))
		return STR("");
	if (!reader->options->lemmatize)
		return token;
	lemma = lemmatize_token(reader->lexicon, token);
	return lemma.word == NO_ID ? lemma.key : strtab_string(&reader->lexicon->keys, lemma.word);
}

/*
 * The id of the word as it stands or, in a space of lemmas, of its lemma.  NO_ID if it is too
 * rare.
 */
uint32
space_find_word(const Space *space, CallSite *site, Str word)
{
	FoldBuffer buffer;
	Str key = fold_word(word, &buffer);
	uint32 id = strtab_id(&space->names, key);

	if (!space_keeps(space, id) && space->definition.options.lemmatize)
	{
		SpaceReader reader;

		space_reader_init(&reader, &space->definition, site);
		id =
			strtab_id(&space->names, space_reader_term(&reader, &space->definition.stopwords, key));
	}
	return space_keeps(space, id) ? id : NO_ID;
}

/* How often each of the space's words stands in a text, by its id plus one. */
EntryArray
space_count_text(const Space *space, CallSite *site, Str text)
{
	EntryArray counts = {0};
	SpaceReader reader;

	space_reader_init(&reader, &space->definition, site);
	tokenizer_init(&reader.tokenizer, text);
	for (Str token; (token = space_reader_next(&reader)).data;)
	{
		uint32 id = strtab_id(&space->names,
							  reader.lexicon
								  ? space_reader_term(&reader, &space->definition.stopwords, token)
								  : token);

		if (space_keeps(space, id))
			array_push(&counts, (Entry){(int32) id + 1, 1});
		if (counts.count == counts.capacity && counts.count > 2 * (size_t) space_size(space))
			entries_add_up(&counts);
	}
	entries_add_up(&counts);
	return counts;
}
