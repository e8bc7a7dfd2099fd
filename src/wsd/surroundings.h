/*
 * surroundings.h
 *	  For each token, the sum of the vectors around it, each less the further away it is.
 */
#ifndef LEXSEM_WSD_SURROUNDINGS_H
#define LEXSEM_WSD_SURROUNDINGS_H

#include "embedding/vectors.h"
#include "wsd/candidates.h"

/* In tokens: the distances at which a weight has fallen to 1/e. */
#define NEAR_REACH 2
#define FAR_REACH 30

typedef void (*SurroundingsCallback)(void *state, const TaggedToken *token, const FloatVector *sum);

extern const Int8Vector **word_vectors(const Vectors *vectors, const Passage *passage);
extern void sum_surroundings(const Passage *passage, const Int8Vector **directions, float4 reach,
							 SurroundingsCallback callback, void *state);
extern void add_cosines(const Vectors *vectors, Passage *passage, const Int8Vector **directions,
						float4 reach, float4 weight);

#endif
