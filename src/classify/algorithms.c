/*
 * algorithms.c
 *	  Trains naive Bayes, decision lists and logistic regression, and applies any classifier.
 *
 * The input is the labelled samples of one word, each a set of binary features.  Every algorithm
 * turns them into rules: a feature, with one logit for each label.  With n(f, l) the number of
 * samples that have feature f and label l, and a the smoothing, the logits are:
 *
 *		naive Bayes     log((n(f, l) + a) / sum over g of (n(g, l) + a))
 *		decision list   log(n(f, l) + a)
 *		logistic        the weights that math/logistic.c learns
 *
 * Naive Bayes and logistic regression add up the logits of all the rules that apply.  A decision
 * list (Yarowsky, 1994) takes only the first.  In all three, the last rule has no feature, always
 * applies, and holds the labels' prior. decision_tree.c has the fourth algorithm.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"

#include "classify/algorithms.h"
#include "math/logistic.h"
#include "util/top_k.h"

/* These values were set, not fitted.  bench/fit_classifiers.py can fit them on Senseval-2. */
TUNED CountingParameters counting_parameters = {.smoothing = 0.1F, .min_split_gain = 2};
TUNED LogisticParameters logistic_parameters = {.rate = 0.1F, .epsilon = 0.01F, .dropout = 0.25F};

void
reserve_rules(Rules *rules, size_t count)
{
	rules->features = new_array(uint32, count);
	rules->weights = new_zeroed_array(float4, count * rules->nlabels);
}

/* Appends a rule, for which there must be room, and returns its weights.  They start at zero. */
float4 *
add_rule(Rules *rules, uint32 feature)
{
	CHECK_FOR_INTERRUPTS();
	rules->features[rules->count] = feature;
	return rule_weights(rules, rules->count++);
}

/* Logits whose softmax is each label's smoothed share of the counts. */
void
set_log_counts(float4 *weights, const uint32 *counts, uint32 nlabels)
{
	for (uint32 label = 0; label < nlabels; label++)
		weights[label] = logf((float4) counts[label] + counting_parameters.smoothing);
}

/* Returns the first label with the greatest weight. *margin is its lead over the runner-up. */
uint32
strongest_label(const float4 *weights, uint32 nlabels, float4 *margin)
{
	uint32 best = 0;
	float4 second = nlabels > 1 ? -INFINITY : weights[0];

	for (uint32 label = 1; label < nlabels; label++)
	{
		second = fmaxf(second, fminf(weights[label], weights[best]));
		best = weights[label] > weights[best] ? label : best;
	}
	*margin = weights[best] - second;
	return best;
}

static uint64
sum_counts(const uint32 *counts, uint32 count)
{
	uint64 sum = 0;

	for (uint32 i = 0; i < count; i++)
		sum += counts[i];
	return sum;
}

/* Multinomial naive Bayes: only the features that a sample has are evidence. */
static void
fit_naive_bayes(const Samples *samples, uint64 seed, Rules *rules)
{
	uint32 nfeatures = strtab_count(&samples->feature_names);
	uint32 *counts = count_features(samples);
	double *totals = new_zeroed_array(double, rules->nlabels);

	reserve_rules(rules, (size_t) nfeatures + 1);
	for (uint32 feature = 0; feature < nfeatures; feature++)
	{
		const uint32 *own = counts + (size_t) feature * rules->nlabels;

		if (sum_counts(own, rules->nlabels) == 0)
			continue;
		set_log_counts(add_rule(rules, feature), own, rules->nlabels);
		for (uint32 label = 0; label < rules->nlabels; label++)
			totals[label] += own[label] + counting_parameters.smoothing;
	}
	for (uint32 label = 0; label < rules->nlabels; label++)
	{
		float4 log_total = (float4) log(totals[label]);

		CHECK_FOR_INTERRUPTS();
		for (uint32 rule = 0; rule < rules->count; rule++)
			rule_weights(rules, rule)[label] -= log_total;
	}
	set_log_counts(add_rule(rules, NO_ID), count_labels(samples), rules->nlabels);
}

/*
 * Orders the features by the smoothed odds of their commonest label against all the others.  A
 * feature is left out unless one label has most of its samples.
 */
static void
fit_decision_list(const Samples *samples, uint64 seed, Rules *rules)
{
	uint32 nfeatures = strtab_count(&samples->feature_names);
	uint32 *counts = count_features(samples);
	TopK order = top_k_begin(Max(nfeatures, 1), strtab_compare_ids, &samples->feature_names);

	for (uint32 feature = 0; feature < nfeatures; feature++)
	{
		const uint32 *own = counts + (size_t) feature * rules->nlabels;
		uint64 rest = sum_counts(own, rules->nlabels);
		uint32 most = 0;

		CHECK_FOR_INTERRUPTS();
		for (uint32 label = 0; label < rules->nlabels; label++)
			most = Max(most, own[label]);
		rest -= most;
		if (most > rest)
			top_k_offer(&order,
						(most + counting_parameters.smoothing) /
							((double) rest + counting_parameters.smoothing),
						feature);
	}
	top_k_sort(&order);
	reserve_rules(rules, order.best.count + 1);
	for (size_t i = 0; i < order.best.count; i++)
		set_log_counts(add_rule(rules, order.best.items[i].id),
					   counts + order.best.items[i].id * rules->nlabels, rules->nlabels);
	set_log_counts(add_rule(rules, NO_ID), count_labels(samples), rules->nlabels);
}

/*
 * Training hides a share of the features (dropout), so that weak features get weight beside strong
 * ones.  Classifying sees them all, so the weights are scaled down by that share.
 */
static void
fit_logistic(const Samples *samples, uint64 seed, Rules *rules)
{
	uint32 nfeatures = strtab_count(&samples->feature_names);
	ScoredOption *options = new_array(ScoredOption, rules->nlabels);
	uint32 *numbers = new_id_array(nfeatures);
	float4 *prior = new_array(float4, rules->nlabels);
	TrainingSchedule schedule = {.epochs = 20,
								 .rate = logistic_parameters.rate,
								 .epsilon = logistic_parameters.epsilon,
								 .dropout = logistic_parameters.dropout,
								 .seed = seed};
	TrainingSet training_set = {};
	FeatureWeights *learned;

	set_log_counts(prior, count_labels(samples), rules->nlabels);
	for (uint32 label = 0; label < rules->nlabels; label++)
		options[label] = (ScoredOption){label, prior[label]};
	for_each_sample(sample, samples)
		if (sample->label != NO_ID)
			training_set_add(&training_set, sample_features(samples, sample), sample->nfeatures,
							 options, rules->nlabels, sample->label);
	learned = learn_weights(&training_set, &(WeightGroups){rules->nlabels}, schedule);

	reserve_rules(rules, (size_t) nfeatures + 1);
	for (uint32 label = 0; label < rules->nlabels; label++)
		for (size_t i = 0; i < learned[label].count; i++)
		{
			FeatureWeight entry = learned[label].items[i];

			if (numbers[entry.feature] == NO_ID)
			{
				numbers[entry.feature] = rules->count;
				add_rule(rules, entry.feature);
			}
			rule_weights(rules, numbers[entry.feature])[label] =
				entry.weight * (1 - schedule.dropout);
		}
	memcpy(add_rule(rules, NO_ID), prior, rules->nlabels * sizeof(float4));
}

static const Algorithm algorithms[] = {
	{"naive_bayes", RULES_ADDITIVE, fit_naive_bayes},
	{"decision_list", RULES_LIST, fit_decision_list},
	{"decision_tree", RULES_TREE, fit_decision_tree},
	{"logistic", RULES_ADDITIVE, fit_logistic},
};

const Algorithm *
find_algorithm(Str name)
{
	return &algorithms[parse_option("algorithm", name, algorithms)];
}

Rules
fit_rules(const Algorithm *algorithm, const Samples *samples, uint64 seed)
{
	Rules rules = {algorithm->kind, strtab_count(&samples->labels)};
	uint32 *by_feature = new_id_array(strtab_count(&samples->feature_names));

	algorithm->fit(samples, seed, &rules);
	for (uint32 rule = 0; rule < rules.count; rule++)
		if (rules.features[rule] != NO_ID)
			by_feature[rules.features[rule]] = rule;
	rules.by_feature = by_feature;
	return rules;
}

/* Sets each label's probability for a sample, whose feature ids must be sorted. */
void
apply_rules(const Rules *rules, const uint32 *features, size_t count, float4 *probabilities)
{
	uint32 rule = rules->kind == RULES_TREE ? 0 : rules->count - 1;

	CHECK_FOR_INTERRUPTS();
	while (rules->kind == RULES_TREE && rules->features[rule] != NO_ID)
		rule =
			has_feature(features, count, rules->features[rule]) ? rule + 1 : rules->branches[rule];
	for (size_t i = 0; i < count && rules->kind == RULES_LIST; i++)
		rule = Min(rule, rules->by_feature[features[i]]);
	memcpy(probabilities, rule_weights(rules, rule), rules->nlabels * sizeof(float4));

	for (size_t i = 0; i < count && rules->kind == RULES_ADDITIVE; i++)
		if ((rule = rules->by_feature[features[i]]) != NO_ID)
			for (uint32 label = 0; label < rules->nlabels; label++)
				probabilities[label] += rule_weights(rules, rule)[label];
	softmax(probabilities, rules->nlabels);
}
