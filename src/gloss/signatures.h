/*
 * signatures.h
 *	  The image of the words that describe each synset, as one lexicon reads them.
 *
 * A term is a lemma: a word of the lexicon, or, numbered after those, a word that only glosses use.
 */
#ifndef LEXSEM_GLOSS_SIGNATURES_H
#define LEXSEM_GLOSS_SIGNATURES_H

#include "lexicon/definitions.h"
#include "lexicon/senses.h"
#include "reader/reader.h"
#include "taxonomy/links.h"

typedef enum SignaturePart
{
	PART_DEFINITION,
	PART_EXAMPLES,
	PART_LEMMAS,
	PART_RELATIONS, /* the other three, of each synset that is linked to this one */

	/* The image lacks these; extension.h adds them. */
	PART_GLOSS_WORDS,
	PART_DOMAIN,
	PART_CORPUS,
	NUM_PARTS
} SignaturePart;

#define NUM_STORED_PARTS PART_GLOSS_WORDS
#define OWN_PARTS (1U << PART_DEFINITION | 1U << PART_EXAMPLES | 1U << PART_LEMMAS)

/* A signature's entry is a term, shifted left, and a bit for each part that has it. */
#define PART_BITS NUM_PARTS
#define PART_MASK ((1U << PART_BITS) - 1)

/* In a definition's sequence of terms, this bit marks a stop word. */
#define STOP_TERM 0x80000000U

#define PREFETCHED_ENTRIES 64

typedef struct Signatures
{
	const Definitions *definitions;
	const Links *links;
	const FormTable *forms;

	Strtab other_terms;
	float4 *idf;             /* by term */
	uint32 *sequence_starts; /* by synset: its definition, word by word */
	uint32 *sequences;
	uint32 *entry_starts; /* by synset: each term once, its own first; no stop words */
	uint32 *entries;
} Signatures;

extern const ImageKind signatures_image;

typedef struct Signature
{
	const uint32 *entries;
	uint32 count;
} Signature;

static inline uint32
term_count(const Signatures *signatures)
{
	return word_count(signatures->definitions->lexicon) + strtab_count(&signatures->other_terms);
}

static inline Signature
synset_signature(const Signatures *signatures, uint32 synset)
{
	uint32 start = signatures->entry_starts[synset];

	return (Signature) {signatures->entries + start, signatures->entry_starts[synset + 1] - start};
}

/* Starts to fetch a signature's first entries. */
static inline void
prefetch_signature(const Signatures *signatures, uint32 synset)
{
	Signature signature = synset_signature(signatures, synset);

	prefetch_bytes(signature.entries, Min(signature.count, PREFETCHED_ENTRIES) * sizeof(uint32));
}

extern Signature own_signature(const Signatures *signatures, uint32 synset);

extern void add_content_terms(const Signatures *signatures, TextReader *reader, Str text,
							  IdArray *terms);
extern Str term_key(const Signatures *signatures, uint32 term);
extern uint32 key_term(const Signatures *signatures, Str key);
extern Str term_spelling(const Signatures *signatures, uint32 term);

/* A form's term; NO_ID for a stop word, and for a word that neither lexicon nor glosses know. */
static inline uint32
form_term(const Signatures *signatures, const Form *form)
{
	if (form->is_stop)
		return NO_ID;
	return form->lemma != NO_ID ? form->lemma : key_term(signatures, form_key(form));
}

static inline uint32
token_term(const Signatures *signatures, const Token *token)
{
	return token->is_stop ? NO_ID : form_term(signatures, token->form);
}

#endif
