/*
 * definitions.h
 *	  The image of each synset's gloss as one lexicon sees it: its own, or else the synset's.
 */
#ifndef LEXSEM_LEXICON_DEFINITIONS_H
#define LEXSEM_LEXICON_DEFINITIONS_H

#include "lexicon/lexicon.h"

/* A zeroed Gloss has no text. */
typedef struct Gloss
{
	uint32 definition; /* in Definitions.text; it ends in NUL */
	uint32 examples;   /* likewise, one after another */
	uint32 nexamples;
	uint32 language;

	/* Whose they are: 1 for the synset's own, 2 more than the level for a lexicon's, or else 0. */
	uint32 definition_source;
	uint32 examples_source;
} Gloss;

typedef struct Definitions
{
	const Lexicon *lexicon;
	const struct Definitions *base;

	LAYERED(Gloss) glosses; /* by synset */
	LayeredPool text;
	Strtab languages; /* the lexicon's own comes first */
} Definitions;

extern const ImageKind definitions_image;

static inline const Gloss *
synset_gloss(const Definitions *definitions, uint32 synset)
{
	return layered_get(definitions->glosses, synset);
}

/* Returns NULL_STR if the synset has no definition. */
static inline Str
synset_definition(const Definitions *definitions, uint32 synset)
{
	const Gloss *gloss = synset_gloss(definitions, synset);

	return gloss->definition_source > 0
			   ? str_from_cstring(layered_pool_get(&definitions->text, gloss->definition, 1))
			   : NULL_STR;
}

/* Returns the example after "previous", or the first for NULL_STR.  The caller counts them. */
static inline Str
next_example(const Definitions *definitions, uint32 synset, Str previous)
{
	return str_from_cstring(
		previous.data
			? previous.data + previous.len + 1
			: layered_pool_get(&definitions->text, synset_gloss(definitions, synset)->examples, 1));
}

#endif
