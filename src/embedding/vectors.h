/*
 * vectors.h
 *	  The vectors that train_lexicon() gives to terms and synsets, and their image.
 */
#ifndef LEXSEM_EMBEDDING_VECTORS_H
#define LEXSEM_EMBEDDING_VECTORS_H

#include "embedding/learned.h"
#include "gloss/signatures.h"
#include "math/quantized.h"
#include "util/tuned.h"

typedef struct EmbeddingParameters
{
	float4 context_smoothing; /* the power of a context's count in PPMI */
	float4 singular_power;    /* the power of the singular values that scales the dimensions */

	float4 part_weights[PART_RELATIONS]; /* of a synset's own parts in its vector */

	/* For the senses of the words in a gloss. */
	float4 cosine_weight;         /* beside the log of the prior, when the sense is chosen */
	float4 example_senses_weight; /* beside the weight of one for those of the definition */
	float4 gloss_senses_weight;   /* of them all, in the synset's vector */

	/* For a synset's contexts in a corpus. */
	float4 own_pull;         /* their greatest weight in its vector */
	float4 neighbours_pull;  /* that of its neighbours' contexts */
	float4 half_pull_length; /* the length of their sum at which they have half that weight */
} EmbeddingParameters;

extern TUNED EmbeddingParameters embedding_parameters;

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
