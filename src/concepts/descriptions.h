/*
 * descriptions.h
 *	  What a lexicon says about each synset and word, as weighted concepts.
 *
 * Concepts are numbered: first the signatures' terms, and then the synsets.
 */
#ifndef LEXSEM_CONCEPTS_DESCRIPTIONS_H
#define LEXSEM_CONCEPTS_DESCRIPTIONS_H

#include "concepts/shares.h"
#include "gloss/signatures.h"

/* No word's vector has more entries. */
#define MAX_WORD_CONCEPTS 48

typedef struct Describer
{
	const Signatures *signatures;
	const Lexicon *lexicon;
	uint32 nterms;
	const float4 *term_weights; /* each term's inverse frequency, from zero to one */
	ShareSum sum;
} Describer;

/* By synset: itself, its hypernyms, its close links, the words of all those, and its definition. */
extern ShareLists describe_synsets(Describer *describer);

/* By word: the words that signatures most often have beside it, as a unit vector. */
extern ShareLists describe_cooccurrences(Describer *describer);

#endif
