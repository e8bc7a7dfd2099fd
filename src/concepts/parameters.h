/*
 * parameters.h
 *	  The tuned numbers of concept vectors.  word_concepts.c says how they are combined.
 */
#ifndef LEXSEM_CONCEPTS_PARAMETERS_H
#define LEXSEM_CONCEPTS_PARAMETERS_H

#include "util/tuned.h"

typedef struct ConceptParameters
{
	/* The weights of a vector's parts.  The senses' weights together have a length of one. */
	float4 own_word_weight;
	float4 phrase_part_weight;
	float4 cooccurrence_weight;
	float4 sense_power; /* a sense weighs its probability to this power */

	/*
	 * The weights in a synset's description, beside the synset's own weight of one.  Several
	 * entries of one kind have this length together.
	 */
	float4 own_words_weight;
	float4 hypernym_weight;      /* for each step up */
	float4 hypernym_words_share; /* of the hypernym's weight, for its words */
	float4 link_weight;
	float4 linked_words_weight;
	float4 definition_weight;

	/* Two words that occur together in n signatures have the weight (n - discount) ^ power. */
	float4 cooccurrence_discount;
	float4 cooccurrence_power;

	/* A term weighs log(1 + scale / (uses + smoothing)), relative to an unused one. */
	float4 tagged_use; /* a use in tagged text counts as this many uses in glosses */
	float4 term_scale;
	float4 term_smoothing;

	/* A concept weighs log(1 + scale / (uses + smoothing)) to a power. */
	float4 concept_scale;
	float4 concept_smoothing;
	float4 concept_power;

	/* A word that the lexicon lacks is most often a name, which says much about its text. */
	float4 unknown_word_weight;
} ConceptParameters;

extern TUNED ConceptParameters concept_parameters;

#endif
