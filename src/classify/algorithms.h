/*
 * algorithms.h
 *	  The table of classification algorithms.  Each turns labelled samples into rules.
 */
#ifndef LEXSEM_CLASSIFY_ALGORITHMS_H
#define LEXSEM_CLASSIFY_ALGORITHMS_H

#include "classify/samples.h"
#include "util/tuned.h"

/* For naive Bayes, decision lists and trees.  Stored models do not depend on either struct. */
typedef struct CountingParameters
{
	float4 smoothing;      /* added to every count */
	float4 min_split_gain; /* in nats over all of a node's samples; less is taken for chance */
} CountingParameters;

/* For logistic regression.  math/logistic.c explains the members. */
typedef struct LogisticParameters
{
	float4 rate;
	float4 epsilon;
	float4 dropout;
} LogisticParameters;

extern TUNED CountingParameters counting_parameters;
extern TUNED LogisticParameters logistic_parameters;

typedef enum RuleKind
{
	RULES_ADDITIVE, /* the weights of all that apply are added */
	RULES_LIST,     /* the first that applies decides */
	RULES_TREE      /* a test leads to the next rule if it holds, else to its branch */
} RuleKind;

/* A rule has a feature, and a logit for each label.  One whose feature is NO_ID always applies. */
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

	/* Ignores the samples that have no label. */
	void (*fit)(const Samples *samples, uint64 seed, Rules *rules);
} Algorithm;

extern const Algorithm *find_algorithm(Str name);
extern Rules fit_rules(const Algorithm *algorithm, const Samples *samples, uint64 seed);
extern void apply_rules(const Rules *rules, const uint32 *features, size_t count,
						float4 *probabilities);
extern uint32 strongest_label(const float4 *weights, uint32 nlabels, float4 *margin);

extern void reserve_rules(Rules *rules, size_t count);
extern float4 *add_rule(Rules *rules, uint32 feature);
extern void set_log_counts(float4 *weights, const uint32 *counts, uint32 nlabels);
extern void fit_decision_tree(const Samples *samples, uint64 seed, Rules *rules);

static inline float4 *
rule_weights(const Rules *rules, uint32 rule)
{
	return rules->weights + (size_t) rule * rules->nlabels;
}

#endif
