/*
 * algorithms.h
 *	  The table of classifiers.  Each turns labelled samples into rules.
 */
#ifndef LEXSEM_CLASSIFY_ALGORITHMS_H
#define LEXSEM_CLASSIFY_ALGORITHMS_H

#include "classify/samples.h"

typedef enum RuleKind
{
	RULES_ADDED, /* the weights of all that apply are added */
	RULES_LIST,  /* the first that applies decides */
	RULES_TREE   /* one that applies leads to the next, and one that does not to its branch */
} RuleKind;

/* A rule has a feature, and a logit for each label.  With NO_ID for a feature it always applies. */
typedef struct Rules
{
	RuleKind kind;
	uint32 nlabels;
	uint32 count;
	uint32 *features;
	float4 *weights;
	uint32 *branches;         /* for a tree: always a later rule */
	const uint32 *by_feature; /* for the others: a feature's rule, or NO_ID */
} Rules;

typedef struct Algorithm
{
	const char *name;
	RuleKind kind;

	/* Samples without a label are passed over. */
	void (*fit)(const Samples *samples, uint64 seed, Rules *rules);
} Algorithm;

extern const Algorithm *find_algorithm(Str name);
extern Rules fit_rules(const Algorithm *algorithm, const Samples *samples, uint64 seed);
extern void apply_rules(const Rules *rules, const uint32 *features, size_t count,
						float4 *probabilities);
extern uint32 strongest_label(const float4 *weights, uint32 nlabels, float4 *lead);

extern void reserve_rules(Rules *rules, size_t count);
extern float4 *add_rule(Rules *rules, uint32 feature);
extern void put_shares(float4 *weights, const uint32 *counts, uint32 nlabels);
extern void fit_decision_tree(const Samples *samples, uint64 seed, Rules *rules);

static inline float4 *
rule_weights(const Rules *rules, uint32 rule)
{
	return rules->weights + (size_t) rule * rules->nlabels;
}

#endif
