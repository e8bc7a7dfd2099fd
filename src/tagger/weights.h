/*
 * weights.h
 *	  The weights of a logistic model over hashed features, packed for an image.
 */
#ifndef LEXSEM_TAGGER_WEIGHTS_H
#define LEXSEM_TAGGER_WEIGHTS_H

#include "embedding/learned.h"
#include "math/logistic.h"
#include "util/hash.h"

#define MAX_FEATURES 40

typedef struct Features
{
	uint32 count;
	uint32 items[MAX_FEATURES];
} Features;

/* The kind tells features apart that have the same value. */
static inline void
add_feature(Features *features, uint32 kind, uint32 value)
{
	Assert(features->count < MAX_FEATURES);
	features->items[features->count++] = Min(hash_pair(kind, value), NO_ID - 1);
}

/* An entry has a feature's high bits, and its weight in the low ones. */
typedef uint32 Bucket __attribute__((vector_size(16), aligned(4)));

/* Each group has a hash table of its own. */
typedef struct Weights
{
	uint32 ngroups;
	uint32 *starts;
	Bucket *buckets;
} Weights;

extern Weights weights_pack(FeatureWeights *learned, uint32 ngroups);
extern void weights_layout(Layout *layout, Weights *weights);
extern void weights_prefetch(const Weights *weights, uint32 group, const Features *features);
extern float4 weights_score(const Weights *weights, uint32 group, const Features *features);
extern float4 weights_cutoff(const FeatureWeights *learned, uint32 ngroups, size_t most);
extern void weights_write(LearnedWriter *writer, Str group, FeatureWeights *weights, float4 least);
extern FeatureWeights weights_read(Str data);

#endif
