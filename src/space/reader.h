/*
 * reader.h
 *	  Steps through the words that a space sees in a text.
 */
#ifndef LEXSEM_SPACE_READER_H
#define LEXSEM_SPACE_READER_H

#include "reader/phrases.h"
#include "space/options.h"

typedef struct SpaceReader
{
	const SpaceOptions *options;
	const Lexicon *lexicon; /* NULL unless lemmas or phrases are wanted */
	Tokenizer tokenizer;
} SpaceReader;

extern void space_reader_init(SpaceReader *reader, const SpaceDefinition *definition,
							  CallSite *site);
extern Str space_reader_term(const SpaceReader *reader, const Strtab *stopwords, Str token);

/* The next token or phrase, folded but not yet lemmatized; NULL_STR at the end. */
static inline Str
space_reader_next(SpaceReader *reader)
{
	uint32 phrase;

	if (!tokenizer_next(&reader->tokenizer))
		return NULL_STR;
	phrase = reader->options->phrases ? take_phrase(reader->lexicon, &reader->tokenizer) : NO_ID;
	return phrase == NO_ID ? reader->tokenizer.word : strtab_string(&reader->lexicon->keys, phrase);
}

#endif
