/*
 * signatures.h
 *	  The image of the words that describe each synset, as one lexicon reads them.
 *
 * A term is a lemma: a word of the lexicon, or, numbered after those, a word that only glosses use.
 */
#ifndef LEXSEM_SIGNATURES_H
#define LEXSEM_SIGNATURES_H

#include "lexicon/definitions.h"
#include "lexicon/links.h"
#include "lexicon/morphology.h"

typedef enum SignaturePart
{
	PART_DEFINITION,
	PART_EXAMPLES,
	PART_LEMMAS,
	PART_RELATIONS, /* the other three, of each synset that is linked to this one */
	NUM_PARTS
} SignaturePart;

/* A signature's entry is a term, shifted left, and a bit for each part that has it. */
#define PART_BITS NUM_PARTS
#define PART_MASK ((1U << PART_BITS) - 1)

/* In a definition's sequence of terms, this bit marks a stop word. */
#define STOP_TERM 0x80000000U

typedef struct Signatures
{
	const Definitions *definitions;
	const Links *links;

	Strtab other_terms;
	float4 *idf;             /* by term */
	uint32 *sequence_starts; /* by synset: its definition, word by word */
	uint32 *sequences;
	uint32 *entry_starts; /* by synset: each term once, and no stop words */
	uint32 *entries;
} Signatures;

extern const ImageKind signatures_image;

extern uint32 content_term(const Signatures *signatures, Str key);
extern Str term_spelling(const Signatures *signatures, uint32 term);

#endif
