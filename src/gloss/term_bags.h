/*
 * term_bags.h
 *	  The image of each term's bag: a unit vector of itself and the own terms of its senses,
 *weighted by IDF.
 */
#ifndef LEXSEM_GLOSS_TERM_BAGS_H
#define LEXSEM_GLOSS_TERM_BAGS_H

#include "gloss/signatures.h"
#include "math/matrix.h"

typedef struct TermBags
{
	const Signatures *signatures;

	SparseMatrix matrix; /* terms by terms */
} TermBags;

extern const ImageKind term_bags_image;

#endif
