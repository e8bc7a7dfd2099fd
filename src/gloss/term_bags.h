/*
 * term_bags.h
 *	  The image of each term's bag: a unit vector of itself and the own terms of its senses,
 *weighted by IDF.
 */
#ifndef LEXSEM_TERM_BAGS_H
#define LEXSEM_TERM_BAGS_H

#include "core/matrix.h"
#include "gloss/signatures.h"

typedef struct TermBags
{
	const Signatures *signatures;

	SparseMatrix matrix; /* terms by terms */
} TermBags;

extern const ImageKind term_bags_image;

#endif
