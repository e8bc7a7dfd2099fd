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

typedef LAYERED(Int8Vector) Int8Vectors;

typedef struct Vectors
{
	const Signatures *signatures;
	const struct Vectors *base;

	bool is_trained; /* if not, there are no arrays */
	Int8Vectors terms;
	Int8Vectors synsets;

	/* A base keeps, by name, the learned vectors of what only an overlay can have. */
	Strtab spare_terms;
	Strtab spare_synsets;
} Vectors;

extern const ImageKind vectors_image;

extern void learn_term_vectors(Vectors *vectors, uint64 seed);
extern void learn_synset_vectors(Vectors *vectors);
extern void pull_synset_vectors(Vectors *vectors, FloatVector **contexts);
extern void describe_new_synsets(Vectors *vectors);
extern void complete_term_vectors(Vectors *vectors);
extern void store_term_vectors(const Vectors *vectors, Str lexicon);
extern void store_synset_vectors(const Vectors *vectors, Str lexicon);

static inline const Int8Vector *
term_vector(const Vectors *vectors, uint32 term)
{
	return layered_get(vectors->terms, term);
}

static inline const Int8Vector *
synset_vector(const Vectors *vectors, uint32 synset)
{
	return layered_get(vectors->synsets, synset);
}

static inline Int8Vectors
zero_vectors(uint32 count)
{
	Int8Vectors vectors;

	layered_init_scratch(vectors, false, count);
	return vectors;
}

#endif
