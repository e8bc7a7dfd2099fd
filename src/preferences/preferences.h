/*
 * preferences.h
 *	  The image of a model of selectional preferences (Resnik, 1997).
 */
#ifndef LEXSEM_PREFERENCES_PREFERENCES_H
#define LEXSEM_PREFERENCES_PREFERENCES_H

#include "lexicon/lexicon.h"
#include "text/fold.h"

typedef struct Preferences
{
	const Taxonomy *taxonomy;

	ByteArray lexicon;
	Strtab predicates;
	ARRAY_OF(double) strengths; /* by predicate */
	IdArray starts;             /* by predicate */
	IdArray synsets;            /* ascending */
	ARRAY_OF(double) associations;
} Preferences;

extern const ImageKind preferences_image;

extern Str predicate_key(const Lexicon *lexicon, Str predicate, FoldBuffer *buffer);

#endif
