/*
 * vectors.h
 *	  The vectors that train_lexicon() gives to terms and synsets, and their image.
 */
#ifndef LEXSEM_EMBEDDING_VECTORS_H
#define LEXSEM_EMBEDDING_VECTORS_H

#include "embedding/learned.h"
#include "gloss/signatures.h"
#include "math/quantized.h"

typedef struct Vectors
{
	const Signatures *signatures;

	bool is_trained; /* if not, there are no arrays */
	Int8Vector *terms;
	Int8Vector *synsets;
} Vectors;

extern const ImageKind vectors_image;

extern Int8Vector *learn_term_vectors(const Signatures *signatures, uint64 seed);
extern Int8Vector *learn_synset_vectors(const Vectors *vectors);
extern void pull_synset_vectors(Vectors *vectors, FloatVector **contexts);
extern void describe_new_synsets(Vectors *vectors);
extern void complete_term_vectors(Vectors *vectors);
extern void store_term_vectors(const Vectors *vectors, Str lexicon);
extern void store_synset_vectors(const Vectors *vectors, Str lexicon);

#endif
