/*
 * bags.h
 *	  Signatures as sparse vectors: each term weighs its IDF, and half of that if it is a
 *	  neighbour's.
 */
#ifndef LEXSEM_GLOSS_BAGS_H
#define LEXSEM_GLOSS_BAGS_H

#include "gloss/signatures.h"

/* There is one bag in hand at a time; any number of others can be compared with it. */
extern void bag_take(const Signatures *signatures, uint32 synset);
extern double bag_cosine(const Signatures *signatures, uint32 synset);

#endif
