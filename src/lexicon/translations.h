/*
 * translations.h
 *	  The image of the synsets that share a number of the interlingual index (ILI).
 */
#ifndef LEXSEM_LEXICON_TRANSLATIONS_H
#define LEXSEM_LEXICON_TRANSLATIONS_H

#include "lexicon/lexicon.h"

typedef struct Translations
{
	const Taxonomy *taxonomy;
	const struct Translations *base;

	Strtab ilis;                    /* starts with the empty one, for synsets that have none */
	LAYERED(uint32) ili_of;         /* by synset */
	LAYERED_GROUPS(uint32) synsets; /* by ILI, in the order of their names */
} Translations;

extern const ImageKind translations_image;

#endif
