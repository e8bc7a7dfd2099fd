/*
 * logistic.h
 *	  Conditional logistic regression: learning to choose among options by binary features.
 *
 * Weights belong to groups.  An option has a few groups, which it may share with other options.
 * That is how a rare sense learns from the examples of related senses.
 */
#ifndef LEXSEM_MATH_LOGISTIC_H
#define LEXSEM_MATH_LOGISTIC_H

#include "util/array.h"

/* One of an option's groups, and the factor by which its weights count for that option. */
typedef struct WeightGroup
{
	uint32 id;
	float4 scale;
} WeightGroup;

/* The groups of every option.  If "starts" is NULL, each option has one group, with its own id. */
typedef struct WeightGroups
{
	uint32 count;
	uint32 *starts; /* by option */
	WeightGroup *items;
} WeightGroups;

typedef struct ScoredOption
{
	uint32 id;
	float4 offset; /* a fixed part of its score, such as a log prior */
} ScoredOption;

typedef struct TrainingExample
{
	size_t features; /* the offsets of its features and options in the TrainingSet */
	size_t options;
	uint32 nfeatures;
	uint32 noptions;
	uint32 answer; /* an index into its options */
} TrainingExample;

/* A zeroed TrainingSet is empty. */
typedef struct TrainingSet
{
	ARRAY_OF(TrainingExample) examples;
	IdArray features; /* any number but NO_ID */
	ARRAY_OF(ScoredOption) options;
} TrainingSet;

typedef struct TrainingSchedule
{
	const char *phase;
	int epochs;
	float4 rate;
	float4 epsilon; /* added to each weight's sum of squared gradients */
	float4 dropout; /* the probability that a feature is hidden */
	uint64 seed;
} TrainingSchedule;

typedef struct FeatureWeight
{
	uint32 feature;
	float4 weight;
} FeatureWeight;

typedef ARRAY_OF(FeatureWeight) FeatureWeights;

extern void training_set_add(TrainingSet *set, const uint32 *features, uint32 nfeatures,
							 const ScoredOption *options, uint32 noptions, uint32 answer);
extern FeatureWeights *learn_weights(TrainingSet *set, const WeightGroups *groups,
									 TrainingSchedule schedule);
extern void softmax(float4 *scores, size_t count);

/* Returns an option's groups and sets *count.  "own" is storage that the result may point to. */
static inline const WeightGroup *
option_groups(const WeightGroups *groups, uint32 option, WeightGroup *own, uint32 *count)
{
	*own = (WeightGroup) {option, 1};
	*count = groups->starts ? groups->starts[option + 1] - groups->starts[option] : 1;
	return groups->starts ? groups->items + groups->starts[option] : own;
}

#endif
