/*
 * surroundings.h
 *	  For each token, the sum of the vectors around it, weighted by nearness.
 */
#ifndef LEXSEM_WSD_SURROUNDINGS_H
#define LEXSEM_WSD_SURROUNDINGS_H

#include "embedding/vectors.h"
#include "wsd/candidates.h"

typedef void (*SurroundingsCallback)(void *state, const TaggedToken *token, const FloatVector *sum);

extern const Int8Vector **word_vectors(const Vectors *vectors, const Passage *passage);
extern void sum_surroundings(const Passage *passage, const Int8Vector **token_vectors, float4 reach,
							 SurroundingsCallback callback, void *state);
extern void add_cosines(const Vectors *vectors, Passage *passage, const Int8Vector **token_vectors,
						float4 reach, float4 weight);

#endif
