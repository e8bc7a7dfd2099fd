/*
 * weights.c
 *	  Stores the weights of a logistic model, and packs them for an image.
 *
 * Stored, a group's weights are pairs of varints: the step from the last feature, and the weight
 * in units, above the least that there can be.
 */
#include "postgres.h"

#include <math.h>

#include "tagger/weights.h"
#include "util/varint.h"

#define WEIGHT_BITS 10
#define WEIGHT_MASK ((1U << WEIGHT_BITS) - 1)
#define MAX_UNITS ((1 << (WEIGHT_BITS - 1)) - 1)
#define UNIT (1.0F / 64)

#define CUTOFF_STEPS 1000

#define BUCKET_SIZE 4
#define LINE_BUCKETS 4

/* A full bucket turns the lightest weights away; at this load that is one in thirty. */
#define BUCKET_LOAD 2

static inline int32
to_units(float4 weight)
{
	return (int32) Max(-MAX_UNITS, Min(rintf(weight / UNIT), MAX_UNITS));
}

static inline uint32
bucket_of(uint32 feature, uint32 nbuckets)
{
	return (uint64) (feature * 0x9E3779B1U) * nbuckets >> 32;
}

static int
heaviest_first(const void *left, const void *right)
{
	const FeatureWeight *a = left;
	const FeatureWeight *b = right;

	return fabsf(a->weight) != fabsf(b->weight) ? COMPARE(fabsf(b->weight), fabsf(a->weight))
												: COMPARE(a->feature, b->feature);
}

static void
fill_buckets(Bucket *buckets, uint32 nbuckets, FeatureWeights *weights)
{
	sort_array(weights->items, weights->count, sizeof(FeatureWeight), heaviest_first);
	for (size_t i = 0; i < weights->count; i++)
	{
		FeatureWeight entry = weights->items[i];
		Bucket *bucket = &buckets[bucket_of(entry.feature, nbuckets)];
		int place = 0;

		while (place < BUCKET_SIZE && (*bucket)[place] != 0)
			place++;
		if (place < BUCKET_SIZE)
			(*bucket)[place] =
				(entry.feature & ~WEIGHT_MASK) | (to_units(entry.weight) & WEIGHT_MASK);
	}
}

Weights
weights_pack(FeatureWeights *learned, uint32 ngroups)
{
	Weights weights = {ngroups, new_zeroed_array(uint32, (size_t) ngroups + 1)};

	for (uint32 group = 0; group < ngroups; group++)
		weights.starts[group + 1] =
			weights.starts[group] + (learned[group].count + BUCKET_LOAD - 1) / BUCKET_LOAD;
	weights.buckets = new_zeroed_array(Bucket, weights.starts[ngroups]);
	for (uint32 group = 0; group < ngroups; group++)
		fill_buckets(weights.buckets + weights.starts[group],
					 weights.starts[group + 1] - weights.starts[group], &learned[group]);
	return weights;
}

void
weights_layout(Layout *layout, Weights *weights)
{
	layout_value(layout, weights->ngroups);
	layout_groups(layout, weights->starts, weights->buckets, weights->ngroups);
}

/* Asks for the memory that weights_score() is going to read. */
void
weights_prefetch(const Weights *weights, uint32 group, const Features *features)
{
	const Bucket *buckets = weights->buckets + weights->starts[group];
	uint32 nbuckets = weights->starts[group + 1] - weights->starts[group];

	if (nbuckets <= features->count * LINE_BUCKETS)
		for (uint32 i = 0; i < nbuckets + LINE_BUCKETS - 1; i += LINE_BUCKETS)
			__builtin_prefetch(buckets + i);
	else
		for (uint32 i = 0; i < features->count; i++)
			__builtin_prefetch(buckets + bucket_of(features->items[i], nbuckets));
}

float4
weights_score(const Weights *weights, uint32 group, const Features *features)
{
	typedef int32 Units __attribute__((vector_size(16)));
	const Bucket *buckets = weights->buckets + weights->starts[group];
	uint32 nbuckets = weights->starts[group + 1] - weights->starts[group];
	Units sums = {};

	if (nbuckets == 0)
		return 0;
	for (uint32 i = 0; i < features->count; i++)
	{
		Bucket bucket = buckets[bucket_of(features->items[i], nbuckets)];
		Units matches = (bucket ^ features->items[i]) >> WEIGHT_BITS == 0;

		sums += matches & (Units) (bucket << (32 - WEIGHT_BITS)) >> (32 - WEIGHT_BITS);
	}
	return (float4) (sums[0] + sums[1] + sums[2] + sums[3]) * UNIT;
}

static int
in_feature_order(const void *a, const void *b)
{
	return COMPARE(((const FeatureWeight *) a)->feature, ((const FeatureWeight *) b)->feature);
}

/* The least weight at which the groups together have no more than so many. */
float4
weights_cutoff(const FeatureWeights *learned, uint32 ngroups, size_t most)
{
	size_t counts[CUTOFF_STEPS] = {};
	size_t kept = 0;
	int step = CUTOFF_STEPS - 1;

	for (uint32 group = 0; group < ngroups; group++)
	{
		CHECK_FOR_INTERRUPTS();
		for (size_t i = 0; i < learned[group].count; i++)
			counts[(int) Min(fabsf(learned[group].items[i].weight) * CUTOFF_STEPS,
							 CUTOFF_STEPS - 1)]++;
	}
	while (step > 0 && (kept += counts[step]) <= most)
		step--;
	return Max((float4) (step + 1) / CUTOFF_STEPS, UNIT);
}

/* Leaves out what is lighter than "least". */
void
weights_write(LearnedWriter *writer, Str group, FeatureWeights *weights, float4 least)
{
	char *data = array_allocate(weights->count, VARINT_MAX_BYTES, 0);
	char *end = data;
	uint32 previous = 0;

	sort_array(weights->items, weights->count, sizeof(FeatureWeight), in_feature_order);
	for (size_t i = 0; i < weights->count; i++)
		if (fabsf(weights->items[i].weight) >= least)
		{
			end = varint_put(end, weights->items[i].feature - previous);
			end = varint_put(end, to_units(weights->items[i].weight) + MAX_UNITS);
			previous = weights->items[i].feature;
		}
	if (end > data)
		learned_write(writer, group, data, end - data);
	pfree(data);
}

FeatureWeights
weights_read(Str data)
{
	ByteCursor cursor = {(const uint8 *) data.data, (const uint8 *) data.data + data.len};
	FeatureWeights weights = {};
	uint32 feature = 0;

	while (cursor.at < cursor.end)
	{
		float4 units;

		feature += varint_get(&cursor);
		units = (float4) varint_get(&cursor) - MAX_UNITS;
		array_push(&weights, (FeatureWeight){feature, units * UNIT});
	}
	return weights;
}
