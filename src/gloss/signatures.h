/*
 * signatures.h
 *	  The image of the words that describe each synset, as one lexicon reads them.
 *
 * A term is a lemma: a word of the lexicon, or, numbered after those, a word that only glosses use.
 * An overlay's new words count among the latter, so that the base's terms keep their numbers.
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
	const struct Signatures *base;

	uint32 nword_terms; /* the words that have the same number as their terms */
	Strtab other_terms;
	uint32 *new_word_terms; /* the terms of the other words */

	/* The statistics are those of the base. */
	uint32 ndocuments;
	uint32 nweighed;
	float4 *idf; /* by term; the one after the last stands for all that follow */

	/* By synset.  An overlay has its own lists for the synsets that it can have changed. */
	LAYERED_GROUPS(uint32) sequences;   /* its definition, word by word */
	LAYERED_GROUPS(uint32) own_entries; /* each term once; no stop words */
	LAYERED_GROUPS(uint32) entries;     /* those and then its neighbours', if it has words */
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
	return signatures->nword_terms + strtab_count(&signatures->other_terms);
}

static inline uint32
word_term(const Signatures *signatures, uint32 word)
{
	return likely(word < signatures->nword_terms)
			   ? word
			   : signatures->new_word_terms[word - signatures->nword_terms];
}

/* These number synsets and terms together.  They take turns, so that either can grow. */
static inline uint32
synset_node(uint32 synset)
{
	return 2 * synset;
}

static inline uint32
term_node(uint32 term)
{
	return 2 * term + 1;
}

static inline bool
is_term_node(uint32 node)
{
	return node % 2 == 1;
}

static inline uint32
signature_node_count(const Signatures *signatures)
{
	return synset_node(Max(synset_count(signatures->links->taxonomy), term_count(signatures)));
}

static inline float4
term_idf(const Signatures *signatures, uint32 term)
{
	return signatures->idf[Min(term, signatures->nweighed)];
}

static inline Signature
synset_signature(const Signatures *signatures, uint32 synset)
{
	Signature signature;

	signature.entries = group_items(signatures->entries, synset, &signature.count);
	return signature;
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
extern uint32 term_word(const Signatures *signatures, uint32 term);
extern uint32 key_term(const Signatures *signatures, Str key);
extern Str term_spelling(const Signatures *signatures, uint32 term);

/* A form's term; NO_ID for a stop word, and for a word that neither lexicon nor glosses know. */
static inline uint32
form_term(const Signatures *signatures, const Form *form)
{
	if (form->is_stop)
		return NO_ID;
	return form->lemma != NO_ID ? word_term(signatures, form->lemma)
								: key_term(signatures, form_key(form));
}

static inline uint32
token_term(const Signatures *signatures, const Token *token)
{
	return token->is_stop ? NO_ID : form_term(signatures, token->form);
}

#endif
