/*
 * logistic.h
 *	  Conditional logistic regression: learning to pick one of some options by binary features.
 *
 * Weights belong to groups.  An option has a few groups, which it may share with other options;
 * that is how a rare sense learns from its kin.
 */
#ifndef LEXSEM_MATH_LOGISTIC_H
#define LEXSEM_MATH_LOGISTIC_H

#include "util/array.h"

typedef struct WeightGroup
{
	uint32 id;
	float4 scale;
} WeightGroup;

/* With no starts, each option is its own one group. */
typedef struct WeightGroups
{
	uint32 count;
	uint32 *starts; /* by option */
	WeightGroup *items;
} WeightGroups;

typedef struct Option
{
	uint32 id;
	float4 offset; /* what speaks for it beside the features */
} Option;

typedef struct TrainingExample
{
	size_t features; /* where they start in TrainingSet */
	size_t options;
	uint32 nfeatures;
	uint32 noptions;
	uint32 answer; /* an index into its options */
} TrainingExample;

/* Zeroed, it is empty. */
typedef struct TrainingSet
{
	ARRAY_OF(TrainingExample) examples;
	IdArray features; /* any number but NO_ID */
	ARRAY_OF(Option) options;
} TrainingSet;

typedef struct Schedule
{
	const char *phase;
	int epochs;
	float4 rate;
	float4 epsilon; /* the squared gradient that every weight starts with */
	float4 dropout; /* how often a feature is hidden */
	uint64 seed;
} Schedule;

typedef struct FeatureWeight
{
	uint32 feature;
	float4 weight;
} FeatureWeight;

typedef ARRAY_OF(FeatureWeight) FeatureWeights;

extern void training_set_add(TrainingSet *set, const uint32 *features, uint32 nfeatures,
							 const Option *options, uint32 noptions, uint32 answer);
extern FeatureWeights *learn_weights(TrainingSet *set, const WeightGroups *groups,
									 Schedule schedule);
extern void softmax(float4 *scores, size_t count);

static inline const WeightGroup *
option_groups(const WeightGroups *groups, uint32 option, WeightGroup *own, uint32 *count)
{
	*own = (WeightGroup){option, 1};
	*count = groups->starts ? groups->starts[option + 1] - groups->starts[option] : 1;
	return groups->starts ? groups->items + groups->starts[option] : own;
}

#endif
