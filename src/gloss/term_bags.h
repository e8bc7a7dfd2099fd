/*
 * term_bags.h
 *	  The image of each term's bag of words, for the relevance "pairs".
 *
 * A bag is a unit vector.  It holds the term itself and the own terms of all its senses'
 * signatures, weighted by IDF.
 */
#ifndef LEXSEM_GLOSS_TERM_BAGS_H
#define LEXSEM_GLOSS_TERM_BAGS_H

#include "gloss/signatures.h"
#include "util/tally.h"

typedef struct BagItem
{
	uint32 term;
	float4 weight;
} BagItem;

typedef struct TermBags
{
	const Signatures *signatures;
	const struct TermBags *base;

	LAYERED_GROUPS(BagItem) by_term;
} TermBags;

extern const ImageKind term_bags_image;

#endif
