/*
 * overlap.h
 *	  The extended gloss overlap of two synsets (Banerjee and Pedersen, 2003).
 */
#ifndef LEXSEM_GLOSS_OVERLAP_H
#define LEXSEM_GLOSS_OVERLAP_H

#include "gloss/signatures.h"

extern int64 gloss_overlap(const Signatures *signatures, uint32 a, uint32 b,
						   const IdArray *relations);

#endif
