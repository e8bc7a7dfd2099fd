/*
 * reader.c
 *	  Steps through the words that a space sees in a text.
 */
#include "postgres.h"

#include "common/int.h"

#include "core/query.h"
#include "lexicon/catalog.h"
#include "space/options.h"
#include "space/reader.h"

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
