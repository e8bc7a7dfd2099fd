/*
 * logistic.c
 *	  Conditional logistic regression, trained by AdaGrad (Duchi, Hazan and Singer, 2011).
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "math/logistic.h"
#include "pg/progress.h"

/* A smaller gradient is not worth the memory for its weights. */
#define LEAST_GRADIENT 0.01F

typedef struct Slot
{
	uint32 feature; /* NO_ID if it is free */
	float4 weight;
	float4 squares;
} Slot;

/* Each group has a small hash table of its own, so that one example touches little memory. */
typedef struct OwnerState
{
	Slot *slots;
	uint32 size;
	uint32 used;
	uint64 example; /* the last that it was part of; the next two are from that */
	float4 score;
	float4 gradient;
} OwnerState;

typedef struct Learner
{
	const WeightGroups *groups;
	Schedule schedule;
	OwnerState *states;
	uint64 example;
	IdArray features; /* of the current example */
	IdArray involved;
	ARRAY_OF(float4) scores;
} Learner;

void
training_set_add(TrainingSet *set, const uint32 *features, uint32 nfeatures, const Option *options,
				 uint32 noptions, uint32 answer)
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

static inline Slot *
find_slot(const OwnerState *state, uint32 feature)
{
	uint32 at = (uint64) (feature * 0x9E3779B1U) * state->size >> 32;

	while (state->slots[at].feature != feature && state->slots[at].feature != NO_ID)
		at = (at + 1) & (state->size - 1);
	return &state->slots[at];
}

static void
make_room(OwnerState *state, size_t extra)
{
	OwnerState old = *state;

	if (3 * (state->used + extra) < 2 * (size_t) state->size)
		return;
	state->size = pg_nextpower2_32(3 * (state->used + extra) / 2 + 2);
	state->slots = new_array(Slot, state->size);
	for (uint32 i = 0; i < state->size; i++)
		state->slots[i] = (Slot){NO_ID, 0, 0};
	for (uint32 i = 0; i < old.size; i++)
		if (old.slots[i].feature != NO_ID)
			*find_slot(state, old.slots[i].feature) = old.slots[i];
	array_free(old.slots);
}

static float4
owner_score(Learner *learner, uint32 group)
{
	OwnerState *state = &learner->states[group];

	if (state->example != learner->example)
	{
		state->example = learner->example;
		state->score = state->gradient = 0;
		array_push(&learner->involved, group);
		for (size_t i = 0; i < learner->features.count && state->size > 0; i++)
			state->score += find_slot(state, learner->features.items[i])->weight;
	}
	return state->score;
}

static void
update_owner(const Learner *learner, OwnerState *state)
{
	make_room(state, learner->features.count);
	for (size_t i = 0; i < learner->features.count; i++)
	{
		Slot *slot = find_slot(state, learner->features.items[i]);

		state->used += slot->feature == NO_ID;
		slot->feature = learner->features.items[i];
		slot->squares += state->gradient * state->gradient;
		slot->weight += learner->schedule.rate * state->gradient /
						sqrtf(slot->squares + learner->schedule.epsilon);
	}
}

static void
study(Learner *learner, const TrainingExample *example, const Option *options)
{
	float4 *scores;
	uint32 count;
	WeightGroup own;

	learner->example++;
	learner->involved.count = 0;
	array_reserve(&learner->scores, example->noptions);
	scores = learner->scores.items;
	for (uint32 i = 0; i < example->noptions; i++)
	{
		const WeightGroup *groups = option_groups(learner->groups, options[i].id, &own, &count);

		scores[i] = options[i].offset;
		for (uint32 j = 0; j < count; j++)
			scores[i] += groups[j].scale * owner_score(learner, groups[j].id);
	}
	softmax(scores, example->noptions);
	for (uint32 i = 0; i < example->noptions; i++)
	{
		const WeightGroup *groups = option_groups(learner->groups, options[i].id, &own, &count);

		for (uint32 j = 0; j < count; j++)
			learner->states[groups[j].id].gradient +=
				groups[j].scale * ((float4) (i == example->answer) - scores[i]);
	}
	for (size_t i = 0; i < learner->involved.count; i++)
		if (fabsf(learner->states[learner->involved.items[i]].gradient) >= LEAST_GRADIENT)
			update_owner(learner, &learner->states[learner->involved.items[i]]);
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
take_weights(OwnerState *state)
{
	FeatureWeights weights = {0};

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < state->size; i++)
		if (state->slots[i].feature != NO_ID)
			array_push(&weights, (FeatureWeight){state->slots[i].feature, state->slots[i].weight});
	array_free(state->slots);
	return weights;
}

/* Each group's weights, in no order.  It reports progress if the schedule names a phase. */
FeatureWeights *
learn_weights(TrainingSet *set, const WeightGroups *groups, Schedule schedule)
{
	Learner learner = {groups, schedule, new_zeroed_array(OwnerState, groups->count)};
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
			learner.features.count = 0;
			for (uint32 f = 0; f < example->nfeatures; f++)
				if (pg_prng_double(&random) >= schedule.dropout)
					array_push(&learner.features, set->features.items[example->features + f]);
			study(&learner, example, set->options.items + example->options);
			if (schedule.phase)
				progress_update((int64) learner.example);
		}
	}
	for (uint32 group = 0; group < groups->count; group++)
		weights[group] = take_weights(&learner.states[group]);
	pfree(learner.states);
	return weights;
}
