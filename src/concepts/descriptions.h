/*
 * descriptions.h
 *	  What a lexicon says about each synset and word, as weighted concepts.
 *
 * Concepts are numbered by synset_node() and term_node().
 */
#ifndef LEXSEM_CONCEPTS_DESCRIPTIONS_H
#define LEXSEM_CONCEPTS_DESCRIPTIONS_H

#include "concepts/shares.h"
#include "gloss/signatures.h"

/* No word's vector has more entries. */
#define MAX_WORD_CONCEPTS 48

/* Each term's inverse frequency, from zero to one. */
typedef LAYERED(float4) TermWeights;

typedef struct Describer
{
	const Signatures *signatures;
	const Lexicon *lexicon;
	const TermWeights *term_weights;
	const bool *is_close; /* by type of relation: such a link describes a synset */
	ShareSum sum;
} Describer;

extern bool *find_close_relations(const RelationTypes *types);

/*
 * Adds to the sum a synset, its hypernyms, its close links, the words of all those, and its
 * definition.
 */
extern void describe_synset(Describer *describer, uint32 synset);

/* Adds to a set the synsets whose own hypernyms, close links or gloss an overlay has changed. */
extern void find_redescribed_synsets(const Describer *describer, IdSet *synsets);

/* Gives each word the words that signatures most often have beside it, as a unit vector. */
extern void describe_cooccurrences(Describer *describer, ShareLists *lists);

#endif
