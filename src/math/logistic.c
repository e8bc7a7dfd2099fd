/*
 * logistic.c
 *	  Trains conditional logistic regression by stochastic gradient descent.
 *
 * An example has binary features, some options, and the index of the right one.  An option's score
 * is its offset plus, for each of its weight groups, the group's scale times the sum of the group's
 * weights for the example's features.  The probabilities are the softmax of the scores, and
 * training maximizes the log probability of the right options.
 *
 * Each weight has its own step size, by AdaGrad (Duchi, Hazan and Singer, 2011):
 *
 *		weight += rate * gradient / sqrt(epsilon + the sum of its squared gradients so far)
 *
 * The only regularization is dropout, which hides each feature of an example at random.
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "math/logistic.h"
#include "pg/progress.h"

/* A group is not updated for a smaller gradient, which saves the memory for its new weights. */
#define MIN_GRADIENT 0.01F

typedef struct WeightSlot
{
	uint32 feature; /* NO_ID if it is free */
	float4 weight;
	float4 squares;
} WeightSlot;

/* Each group has a small hash table of its own, so that one example touches little memory. */
typedef struct GroupState
{
	WeightSlot *slots;
	uint32 size;
	uint32 used;
	uint64 example; /* the last example that used the group; the next two are for that one */
	float4 score;
	float4 gradient;
} GroupState;

typedef struct LogisticTrainer
{
	const WeightGroups *groups;
	TrainingSchedule schedule;
	GroupState *states;
	uint64 example;
	IdArray features; /* of the current example, after dropout */
	IdArray used_groups;
	ARRAY_OF(float4) scores;
} LogisticTrainer;

void
training_set_add(TrainingSet *set, const uint32 *features, uint32 nfeatures,
				 const ScoredOption *options, uint32 noptions, uint32 answer)
{
	array_push(&set->examples, (TrainingExample){set->features.count, set->options.count, nfeatures,
												 noptions, answer});
	for (uint32 i = 0; i < nfeatures; i++)
		array_push(&set->features, features[i]);
	for (uint32 i = 0; i < noptions; i++)
		array_push(&set->options, options[i]);
}

/* Turns logits into probabilities. */
void
softmax(float4 *scores, size_t count)
{
	float4 most = -INFINITY;
	float4 total = 0;

	for (size_t i = 0; i < count; i++)
		most = Max(most, scores[i]);
	for (size_t i = 0; i < count; i++)
		total += scores[i] = expf(scores[i] - most);
	for (size_t i = 0; i < count; i++)
		scores[i] /= total;
}

static inline WeightSlot *
find_slot(const GroupState *state, uint32 feature)
{
	uint32 at = (uint64) (feature * 0x9E3779B1U) * state->size >> 32;

	while (state->slots[at].feature != feature && state->slots[at].feature != NO_ID)
		at = (at + 1) & (state->size - 1);
	return &state->slots[at];
}

static void
make_room(GroupState *state, size_t extra)
{
	GroupState old = *state;

	if (3 * (state->used + extra) < 2 * (size_t) state->size)
		return;
	state->size = pg_nextpower2_32(3 * (state->used + extra) / 2 + 2);
	state->slots = new_array(WeightSlot, state->size);
	for (uint32 i = 0; i < state->size; i++)
		state->slots[i] = (WeightSlot){NO_ID, 0, 0};
	for (uint32 i = 0; i < old.size; i++)
		if (old.slots[i].feature != NO_ID)
			*find_slot(state, old.slots[i].feature) = old.slots[i];
	array_free(old.slots);
}

/*
 * Returns the sum of a group's weights for the current features.  It is computed once per example.
 */
static float4
group_score(LogisticTrainer *trainer, uint32 group)
{
	GroupState *state = &trainer->states[group];

	if (state->example != trainer->example)
	{
		state->example = trainer->example;
		state->score = state->gradient = 0;
		array_push(&trainer->used_groups, group);
		for (size_t i = 0; i < trainer->features.count && state->size > 0; i++)
			state->score += find_slot(state, trainer->features.items[i])->weight;
	}
	return state->score;
}

static void
update_group(const LogisticTrainer *trainer, GroupState *state)
{
	make_room(state, trainer->features.count);
	for (size_t i = 0; i < trainer->features.count; i++)
	{
		WeightSlot *slot = find_slot(state, trainer->features.items[i]);

		state->used += slot->feature == NO_ID;
		slot->feature = trainer->features.items[i];
		slot->squares += state->gradient * state->gradient;
		slot->weight += trainer->schedule.rate * state->gradient /
						sqrtf(slot->squares + trainer->schedule.epsilon);
	}
}

/* Takes one gradient step on one example. */
static void
train_on_example(LogisticTrainer *trainer, const TrainingExample *example,
				 const ScoredOption *options)
{
	float4 *scores;
	uint32 count;
	WeightGroup own;

	trainer->example++;
	trainer->used_groups.count = 0;
	array_reserve(&trainer->scores, example->noptions);
	scores = trainer->scores.items;
	for (uint32 i = 0; i < example->noptions; i++)
	{
		const WeightGroup *groups = option_groups(trainer->groups, options[i].id, &own, &count);

		scores[i] = options[i].offset;
		for (uint32 j = 0; j < count; j++)
			scores[i] += groups[j].scale * group_score(trainer, groups[j].id);
	}
	softmax(scores, example->noptions);
	for (uint32 i = 0; i < example->noptions; i++)
	{
		const WeightGroup *groups = option_groups(trainer->groups, options[i].id, &own, &count);

		for (uint32 j = 0; j < count; j++)
			trainer->states[groups[j].id].gradient +=
				groups[j].scale * ((float4) (i == example->answer) - scores[i]);
	}
	for (size_t i = 0; i < trainer->used_groups.count; i++)
		if (fabsf(trainer->states[trainer->used_groups.items[i]].gradient) >= MIN_GRADIENT)
			update_group(trainer, &trainer->states[trainer->used_groups.items[i]]);
}

static void
shuffle(TrainingSet *set, pg_prng_state *random)
{
	for (size_t i = set->examples.count; i > 1; i--)
	{
		TrainingExample *other = &set->examples.items[pg_prng_uint64_range(random, 0, i - 1)];
		TrainingExample last = set->examples.items[i - 1];

		set->examples.items[i - 1] = *other;
		*other = last;
	}
}

static FeatureWeights
take_weights(GroupState *state)
{
	FeatureWeights weights = {};

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < state->size; i++)
		if (state->slots[i].feature != NO_ID)
			array_push(&weights, (FeatureWeight){state->slots[i].feature, state->slots[i].weight});
	array_free(state->slots);
	return weights;
}

/* Returns each group's weights, in no order.  Reports progress if the schedule names a phase. */
FeatureWeights *
learn_weights(TrainingSet *set, const WeightGroups *groups, TrainingSchedule schedule)
{
	LogisticTrainer trainer = {groups, schedule, new_zeroed_array(GroupState, groups->count)};
	FeatureWeights *weights = new_array(FeatureWeights, groups->count);
	pg_prng_state random;

	pg_prng_seed(&random, schedule.seed);
	if (schedule.phase)
		progress_phase(schedule.phase, (int64) set->examples.count * schedule.epochs);
	for (int epoch = 0; epoch < schedule.epochs; epoch++)
	{
		shuffle(set, &random);
		for (size_t i = 0; i < set->examples.count; i++)
		{
			const TrainingExample *example = &set->examples.items[i];

			CHECK_FOR_INTERRUPTS();
			trainer.features.count = 0;
			for (uint32 f = 0; f < example->nfeatures; f++)
				if (pg_prng_double(&random) >= schedule.dropout)
					array_push(&trainer.features, set->features.items[example->features + f]);
			train_on_example(&trainer, example, set->options.items + example->options);
			if (schedule.phase)
				progress_update((int64) trainer.example);
		}
	}
	for (uint32 group = 0; group < groups->count; group++)
		weights[group] = take_weights(&trainer.states[group]);
	pfree(trainer.states);
	return weights;
}
