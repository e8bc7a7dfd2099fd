/*
 * logistic.h
 *	  Conditional logistic regression: learning to pick one of some options by binary features.
 *
 * Weights belong to owners.  An option has a few owners, which it may share with other options;
 * that is how a rare sense learns from its kin.
 */
#ifndef LEXSEM_LOGISTIC_H
#define LEXSEM_LOGISTIC_H

#include "core/array.h"

typedef struct Owner
{
	uint32 id;
	float4 scale;
} Owner;

/* With no starts, each option is its own one owner. */
typedef struct Owners
{
	uint32 count;
	uint32 *starts; /* by option */
	Owner *items;
} Owners;

typedef struct Option
{
	uint32 id;
	float4 offset; /* what speaks for it beside the features */
} Option;

typedef struct Lesson
{
	size_t features; /* where they start in Lessons */
	size_t options;
	uint32 nfeatures;
	uint32 noptions;
	uint32 answer; /* an index into its options */
} Lesson;

/* Zeroed, it is empty. */
typedef struct Lessons
{
	ARRAY_OF(Lesson) lessons;
	IdArray features; /* any number but NO_ID */
	ARRAY_OF(Option) options;
} Lessons;

typedef struct Schedule
{
	const char *phase;
	int epochs;
	float4 rate;
	float4 caution; /* the squared gradient that every weight starts with */
	float4 dropout; /* how often a feature is hidden */
	uint64 seed;
} Schedule;

typedef struct FeatureWeight
{
	uint32 feature;
	float4 weight;
} FeatureWeight;

typedef ARRAY_OF(FeatureWeight) FeatureWeights;

extern void lessons_add(Lessons *lessons, const uint32 *features, uint32 nfeatures,
						const Option *options, uint32 noptions, uint32 answer);
extern FeatureWeights *learn_weights(Lessons *lessons, const Owners *owners, Schedule schedule);
extern void softmax(float4 *scores, size_t count);

static inline const Owner *
option_owners(const Owners *owners, uint32 option, Owner *own, uint32 *count)
{
	*own = (Owner){option, 1};
	*count = owners->starts ? owners->starts[option + 1] - owners->starts[option] : 1;
	return owners->starts ? owners->items + owners->starts[option] : own;
}

#endif
