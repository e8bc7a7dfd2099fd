/*
 * weights.h
 *	  The weights of a logistic model over hashed features, packed for an image.
 */
#ifndef LEXSEM_WEIGHTS_H
#define LEXSEM_WEIGHTS_H

#include "core/logistic.h"
#include "gloss/learned.h"

#define MAX_FEATURES 40

/* Stored weights depend on these hashes, so they are the same on every machine. */
static inline uint32
hash_pair(uint32 a, uint32 b)
{
	uint64 mixed = ((uint64) a << 32 | b) * UINT64CONST(0x9E3779B97F4A7C15);

	return (uint32) ((mixed ^ mixed >> 32) * UINT64CONST(0xD6E8FEB86659FD93) >> 32);
}

static inline uint32
hash_name(Str name)
{
	uint32 hash = name.len;

	for (int i = 0; i < name.len; i++)
		hash = hash_pair(hash, (uint8) name.data[i]);
	return hash;
}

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

/* Each owner has a hash table of its own. */
typedef struct Weights
{
	uint32 nowners;
	uint32 *starts;
	Bucket *buckets;
} Weights;

extern Weights weights_pack(FeatureWeights *learned, uint32 nowners);
extern void weights_layout(Layout *layout, Weights *weights);
extern void weights_prefetch(const Weights *weights, uint32 owner, const Features *features);
extern float4 weights_score(const Weights *weights, uint32 owner, const Features *features);
extern float4 weights_cutoff(const FeatureWeights *learned, uint32 nowners, size_t most);
extern void weights_write(LearnedWriter *writer, Str owner, FeatureWeights *weights, float4 least);
extern FeatureWeights weights_read(Str data);

#endif
