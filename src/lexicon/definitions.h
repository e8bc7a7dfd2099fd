/*
 * definitions.h
 *	  The image of each synset's gloss as one lexicon sees it: its own, or else the synset's.
 */
#ifndef LEXSEM_LEXICON_DEFINITIONS_H
#define LEXSEM_LEXICON_DEFINITIONS_H

#include "lexicon/lexicon.h"

typedef struct Gloss
{
	size_t start; /* in the text: the definition, then each example, each ending in NUL */
	uint32 nexamples;
	uint32 language; /* NO_ID if the synset has no gloss */
	bool has_definition;
} Gloss;

typedef struct Definitions
{
	const Lexicon *lexicon;

	Gloss *glosses; /* by synset */
	ByteArray text;
	Strtab languages; /* the lexicon's own comes first */
} Definitions;

extern const ImageKind definitions_image;

/* Returns NULL_STR if the synset has no definition. */
static inline Str
synset_definition(const Definitions *definitions, uint32 synset)
{
	const Gloss *gloss = &definitions->glosses[synset];

	return gloss->has_definition ? str_from_cstring(definitions->text.items + gloss->start)
								 : NULL_STR;
}

/* Returns the example after "previous", or the first for NULL_STR.  The caller counts them. */
static inline Str
next_example(const Definitions *definitions, uint32 synset, Str previous)
{
	if (previous.data == NULL)
		previous = str_from_cstring(definitions->text.items + definitions->glosses[synset].start);
	return str_from_cstring(previous.data + previous.len + 1);
}

#endif
