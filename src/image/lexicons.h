/*
 * lexicons.h
 *	  The image of the list of lexicons, which tells what rows each other image is made from.
 */
#ifndef LEXSEM_IMAGE_LEXICONS_H
#define LEXSEM_IMAGE_LEXICONS_H

#include "pg/tables.h"
#include "util/strtab.h"

/* So many loaded senses are worth a base of their own, though a lexicon extends another. */
#define MIN_SENSES_OF_BASE 2000

typedef struct LexiconFacts
{
	uint32 extends;       /* or NO_ID */
	uint32 language;      /* in Lexicons.languages, or NO_ID */
	uint32 loaded_senses; /* counted up to MIN_SENSES_OF_BASE */
	bool is_declared;     /* it has a row in lexsem.lexicons */
	bool is_isolated;
	bool is_trained;
	bool exists; /* it is declared, or has senses, or is the default */
	bool has_loaded_rows;
	bool has_loaded_structure; /* that is, synsets or relations */
} LexiconFacts;

/* Two lexicons, such that no isolated one's name lies between theirs. */
typedef struct LexiconRange
{
	uint32 first;
	uint32 last;
} LexiconRange;

typedef struct Lexicons
{
	Strtab names; /* of every lexicon that is declared, is extended, or has rows */
	Strtab languages;
	ARRAY_OF(LexiconFacts) facts;
	ARRAY_OF(LexiconRange) shared; /* these cover the lexicons that are not isolated */
	IdArray roots;                 /* those among them that extend no other, by name */
	bool has_base;                 /* one of them has loaded rows */

	/*
	 * What the tokens do not tell about the shared rows: which lexicons are undeclared, and what
	 * the lexicons with loaded synsets are declared as.  An added tenant changes neither.
	 */
	uint64 undeclared_hash;
	uint64 loaded_hash;
} Lexicons;

/* A lexicon, and then each that it extends. */
typedef struct LexiconChain
{
	const Lexicons *lexicons;
	const uint32 *ids;
	uint32 count;
	bool is_circular;
} LexiconChain;

extern const struct ImageKind lexicons_image;

extern LexiconChain lexicon_chain(const Lexicons *lexicons, Str lexicon);
extern Str chain_language(LexiconChain chain);
extern uint64 chain_hash(LexiconChain chain);
extern uint32 chain_position(LexiconChain chain, uint32 lexicon);
extern Str main_language(Str language);

static inline Str
lexicon_name_of(const Lexicons *lexicons, uint32 id)
{
	return strtab_string(&lexicons->names, id);
}

/* The name of a chain's own lexicon.  It is empty if the chain is. */
static inline Str
chain_name(LexiconChain chain)
{
	return chain.count > 0 ? lexicon_name_of(chain.lexicons, chain.ids[0]) : STR("");
}

static inline const LexiconFacts *
chain_facts(LexiconChain chain, uint32 position)
{
	return &chain.lexicons->facts.items[chain.ids[position]];
}

/* The chain without its first lexicons. */
static inline LexiconChain
chain_from(LexiconChain chain, uint32 position)
{
	if (position > 0)
		chain.ids += position;
	chain.count -= position;
	return chain;
}

static inline bool
chain_is_english(LexiconChain chain)
{
	return str_equal(main_language(chain_language(chain)), STR("en"));
}

#endif
