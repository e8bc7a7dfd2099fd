/*
 * translations.h
 *	  The image of the synset that has a lexicon's words for each meaning.
 */
#ifndef LEXSEM_LEXICON_TRANSLATIONS_H
#define LEXSEM_LEXICON_TRANSLATIONS_H

#include "lexicon/lexicon.h"

typedef struct Translations
{
	const Lexicon *lexicon;

	/* By synset: the lexicon's own synset with the same ILI (the first by name), or NO_ID. */
	uint32 *by_ili;
} Translations;

extern const ImageKind translations_image;

#endif
