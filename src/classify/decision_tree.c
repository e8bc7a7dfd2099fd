/*
 * decision_tree.c
 *	  Grows a binary decision tree by information gain.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"

#include "classify/algorithms.h"

/*
 * Most features are rare, so a tree leans far to one side.  This bounds the passes over the
 * data.
 */
#define MAX_DEPTH 300

/* In nats, over all of a node's samples; less is taken for chance, unless the split is perfect. */
#define LEAST_GAIN 2

typedef struct Grower
{
	const Samples *samples;
	Rules *rules;
	uint32 *counts; /* by feature and label; zero between nodes */
	uint32 *totals; /* by feature; likewise */
	IdArray seen;
} Grower;

static inline double
x_log_x(double x)
{
	return x > 1 ? x * log(x) : 0;
}

/* The entropy of the labels, times the number of samples, on both sides of a split together. */
static double
disorder(const uint32 *labels, const uint32 *with, uint32 nlabels)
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
count_node(Grower *grower, const Sample **samples, size_t count)
{
	grower->seen.count = 0;
	for (size_t s = 0; s < count; s++)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < samples[s]->nfeatures; i++)
		{
			uint32 feature = sample_features(grower->samples, samples[s])[i];

			if (grower->totals[feature]++ == 0)
				array_push(&grower->seen, feature);
			grower->counts[(size_t) feature * grower->rules->nlabels + samples[s]->label]++;
		}
	}
}

/* NO_ID if no split is worth making.  Of equal ones, the first by name is taken. */
static uint32
best_split(Grower *grower, const Sample **samples, size_t count, const uint32 *labels)
{
	uint32 nlabels = grower->rules->nlabels;
	double before = disorder(labels, NULL, nlabels);
	double least = before;
	uint32 best = NO_ID;

	if (before < 1e-9)
		return NO_ID;
	count_node(grower, samples, count);
	for (size_t i = 0; i < grower->seen.count; i++)
	{
		uint32 feature = grower->seen.items[i];
		uint32 *with = grower->counts + (size_t) feature * nlabels;
		double after = disorder(labels, with, nlabels);

		CHECK_FOR_INTERRUPTS();
		if (after < least - 1e-9 ||
			(after < least + 1e-9 && best != NO_ID &&
			 strtab_compare_ids(feature, best, &grower->samples->feature_names) < 0))
		{
			least = after;
			best = feature;
		}
		memset(with, 0, nlabels * sizeof(uint32));
		grower->totals[feature] = 0;
	}
	return before - least >= Min(LEAST_GAIN, before / 4) ? best : NO_ID;
}

static void
grow(Grower *grower, const Sample **samples, size_t count, int depth)
{
	Rules *rules = grower->rules;
	uint32 *labels = new_zeroed_array(uint32, rules->nlabels);
	uint32 rule = rules->count;
	uint32 feature;
	size_t with = 0;

	check_stack_depth();
	for (size_t i = 0; i < count; i++)
		labels[samples[i]->label]++;
	feature = depth < MAX_DEPTH ? best_split(grower, samples, count, labels) : NO_ID;
	put_shares(add_rule(rules, feature), labels, rules->nlabels);
	pfree(labels);
	if (feature == NO_ID)
		return;

	for (size_t i = 0; i < count; i++)
	{
		const Sample *sample = samples[i];

		if (has_feature(sample_features(grower->samples, sample), sample->nfeatures, feature))
		{
			samples[i] = samples[with];
			samples[with++] = sample;
		}
	}
	grow(grower, samples, with, depth + 1);
	rules->branches[rule] = rules->count;
	grow(grower, samples + with, count - with, depth + 1);
}

void
fit_decision_tree(const Samples *samples, uint64 seed, Rules *rules)
{
	size_t nfeatures = strtab_count(&samples->feature_names);
	Grower grower = {samples, rules, new_zeroed_array(uint32, nfeatures * rules->nlabels),
					 new_zeroed_array(uint32, nfeatures)};
	const Sample **labelled = new_array(const Sample *, samples->all.count);
	size_t count = 0;

	for_each_sample(sample, samples)
		if (sample->label != NO_ID)
			labelled[count++] = sample;
	reserve_rules(rules, 2 * count + 1);
	rules->branches = new_zeroed_array(uint32, 2 * count + 1);
	grow(&grower, labelled, count, 0);
}
