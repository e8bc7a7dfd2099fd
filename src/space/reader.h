/*
 * reader.h
 *	  Steps through the words that a space sees in a text.
 */
#ifndef LEXSEM_SPACE_READER_H
#define LEXSEM_SPACE_READER_H

#include "reader/reader.h"
#include "space/options.h"

typedef struct SpaceReader
{
	const SpaceDefinition *definition;
	TextReader text; /* it has no lexicon unless lemmas or phrases are wanted */
} SpaceReader;

extern void space_reader_prepare(SpaceReader *reader, const SpaceDefinition *definition,
								 CallSite *site);
extern Str space_reader_term(const SpaceReader *reader, const Token *token);

/* The next word or phrase of the text, or NULL at its end. */
static inline const Token *
space_reader_next(SpaceReader *reader)
{
	return reader->definition->options.phrases ? read_phrase(&reader->text)
											   : read_word(&reader->text);
}

#endif
