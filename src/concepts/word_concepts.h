/*
 * word_concepts.h
 *	  The image of each word's concept vector, and the keys of concepts.
 */
#ifndef LEXSEM_CONCEPTS_WORD_CONCEPTS_H
#define LEXSEM_CONCEPTS_WORD_CONCEPTS_H

#include "concepts/concept_filter.h"
#include "concepts/descriptions.h"

/* A concept is a folded word or a synset. */
typedef enum ConceptKind
{
	CONCEPT_WORD = 'w',
	CONCEPT_SYNSET = 's'
} ConceptKind;

/*
 * Users store these keys, so this function must never change: the 32-bit FNV-1a hash of the kind's
 * letter and the name, modulo 2^31 - 1, plus one.
 */
static inline uint32
concept_key(ConceptKind kind, Str name)
{
	uint32 hash = (2166136261U ^ kind) * 16777619U;

	for (int i = 0; i < name.len; i++)
		hash = (hash ^ (uint8) name.data[i]) * 16777619U;
	return hash % PG_INT32_MAX + 1;
}

typedef struct WordConcepts
{
	const Signatures *signatures;
	const Tones *tones;
	const struct WordConcepts *base;

	ShareLists vectors; /* by word; the ids are keys, and the length is the word's weight */
	ProbeIndex by_key;  /* the concepts that this layer adds */

	/* What the vectors are made from.  An overlay adds its own terms and concepts to these. */
	ConceptKeys keys;
	TermWeights term_weights;
	LAYERED(float4) concept_weights;
	ShareLists cooccurrences; /* by word */
	ConceptFilter filter;
} WordConcepts;

extern const ImageKind word_concepts_image;

extern double unknown_word_weight(const WordConcepts *image, Str key);
extern Str concept_name(const WordConcepts *image, uint32 key);

static inline const Lexicon *
concepts_lexicon(const WordConcepts *image)
{
	return image->signatures->definitions->lexicon;
}

#endif
