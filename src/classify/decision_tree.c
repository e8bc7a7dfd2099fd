/*
 * decision_tree.c
 *	  Grows a binary decision tree by information gain, as in ID3 (Quinlan, 1986).
 *
 * Each node tests for the feature that most reduces the entropy of its samples' labels.  A node
 * becomes a leaf, with the smoothed counts of its labels, if the gain is too small.  There is no
 * pruning.  The nodes are stored as rules in preorder: the subtree of the samples that have the
 * feature follows its node at once, and "branches" points to the other subtree.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"

#include "classify/algorithms.h"

/* Most features are rare, so trees are deep and one-sided.  This limit bounds the training time. */
#define MAX_DEPTH 300

typedef struct TreeBuilder
{
	const Samples *samples;
	Rules *rules;
	uint32 *counts; /* by feature and label; zero between nodes */
	uint32 *totals; /* by feature; likewise */
	IdArray seen;
} TreeBuilder;

static inline double
x_log_x(double x)
{
	return x > 1 ? x * log(x) : 0;
}

/*
 * Returns the labels' entropy times the number of samples, summed over both sides of a split.
 * "labels" counts the node's samples by label, and "with" those that have the feature; if it is
 * NULL, the node is not split.
 */
static double
split_entropy(const uint32 *labels, const uint32 *with, uint32 nlabels)
{
	double sides[2] = {0, 0};
	double sum = 0;

	for (uint32 label = 0; label < nlabels; label++)
	{
		uint32 count = with ? with[label] : 0;

		sides[0] += count;
		sides[1] += labels[label] - count;
		sum += x_log_x(count) + x_log_x(labels[label] - count);
	}
	return x_log_x(sides[0]) + x_log_x(sides[1]) - sum;
}

static void
count_node(TreeBuilder *builder, const Sample **samples, size_t count)
{
	builder->seen.count = 0;
	for (size_t s = 0; s < count; s++)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < samples[s]->nfeatures; i++)
		{
			uint32 feature = sample_features(builder->samples, samples[s])[i];

			if (builder->totals[feature]++ == 0)
				array_push(&builder->seen, feature);
			builder->counts[(size_t) feature * builder->rules->nlabels + samples[s]->label]++;
		}
	}
}

/*
 * Returns the feature with the greatest gain, or NO_ID if no split is worth making.  A small node
 * cannot reach min_split_gain, so removing a quarter of its entropy is enough.  Ties go by name.
 */
static uint32
best_split(TreeBuilder *builder, const Sample **samples, size_t count, const uint32 *labels)
{
	uint32 nlabels = builder->rules->nlabels;
	double before = split_entropy(labels, NULL, nlabels);
	double least = before;
	uint32 best = NO_ID;

	if (before < 1e-9)
		return NO_ID;
	count_node(builder, samples, count);
	for (size_t i = 0; i < builder->seen.count; i++)
	{
		uint32 feature = builder->seen.items[i];
		uint32 *with = builder->counts + (size_t) feature * nlabels;
		double after = split_entropy(labels, with, nlabels);

		CHECK_FOR_INTERRUPTS();
		if (after < least - 1e-9 ||
			(after < least + 1e-9 && best != NO_ID &&
			 strtab_compare_ids(feature, best, &builder->samples->feature_names) < 0))
		{
			least = after;
			best = feature;
		}
		memset(with, 0, nlabels * sizeof(uint32));
		builder->totals[feature] = 0;
	}
	return before - least >= Min(counting_parameters.min_split_gain, before / 4) ? best : NO_ID;
}

static void
grow(TreeBuilder *builder, const Sample **samples, size_t count, int depth)
{
	Rules *rules = builder->rules;
	uint32 *labels = new_zeroed_array(uint32, rules->nlabels);
	uint32 rule = rules->count;
	uint32 feature;
	size_t with = 0;

	check_stack_depth();
	for (size_t i = 0; i < count; i++)
		labels[samples[i]->label]++;
	feature = depth < MAX_DEPTH ? best_split(builder, samples, count, labels) : NO_ID;
	set_log_counts(add_rule(rules, feature), labels, rules->nlabels);
	pfree(labels);
	if (feature == NO_ID)
		return;

	for (size_t i = 0; i < count; i++)
	{
		const Sample *sample = samples[i];

		if (has_feature(sample_features(builder->samples, sample), sample->nfeatures, feature))
		{
			samples[i] = samples[with];
			samples[with++] = sample;
		}
	}
	grow(builder, samples, with, depth + 1);
	rules->branches[rule] = rules->count;
	grow(builder, samples + with, count - with, depth + 1);
}

void
fit_decision_tree(const Samples *samples, uint64 seed, Rules *rules)
{
	size_t nfeatures = strtab_count(&samples->feature_names);
	TreeBuilder builder = {samples, rules, new_zeroed_array(uint32, nfeatures * rules->nlabels),
						   new_zeroed_array(uint32, nfeatures)};
	const Sample **labelled = new_array(const Sample *, samples->all.count);
	size_t count = 0;

	for_each_sample(sample, samples)
		if (sample->label != NO_ID)
			labelled[count++] = sample;
	reserve_rules(rules, 2 * count + 1);
	rules->branches = new_zeroed_array(uint32, 2 * count + 1);
	grow(&builder, labelled, count, 0);
}
