/*
 * logistic.c
 *	  Conditional logistic regression, trained by AdaGrad (Duchi, Hazan and Singer, 2011).
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "core/logistic.h"
#include "core/progress.h"

/* A smaller gradient is not worth the memory for its weights. */
#define LEAST_GRADIENT 0.01F

typedef struct Slot
{
	uint32 feature; /* NO_ID if it is free */
	float4 weight;
	float4 squares;
} Slot;

/* Each owner has a small hash table of its own, so that one lesson touches little memory. */
typedef struct OwnerState
{
	Slot *slots;
	uint32 size;
	uint32 used;
	uint64 lesson; /* the last that it was part of; the next two are from that */
	float4 score;
	float4 gradient;
} OwnerState;

typedef struct Learner
{
	const Owners *owners;
	Schedule schedule;
	OwnerState *states;
	uint64 lesson;
	IdArray features; /* of the current lesson */
	IdArray involved;
	ARRAY_OF(float4) scores;
} Learner;

void
lessons_add(Lessons *lessons, const uint32 *features, uint32 nfeatures, const Option *options,
			uint32 noptions, uint32 answer)
{
	array_push(&lessons->lessons, (Lesson){lessons->features.count, lessons->options.count,
										   nfeatures, noptions, answer});
	for (uint32 i = 0; i < nfeatures; i++)
		array_push(&lessons->features, features[i]);
	for (uint32 i = 0; i < noptions; i++)
		array_push(&lessons->options, options[i]);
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
owner_score(Learner *learner, uint32 owner)
{
	OwnerState *state = &learner->states[owner];

	if (state->lesson != learner->lesson)
	{
		state->lesson = learner->lesson;
		state->score = state->gradient = 0;
		array_push(&learner->involved, owner);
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
						sqrtf(slot->squares + learner->schedule.caution);
	}
}

static void
study(Learner *learner, const Lesson *lesson, const Option *options)
{
	float4 *scores;
	uint32 count;
	Owner own;

	learner->lesson++;
	learner->involved.count = 0;
	array_reserve(&learner->scores, lesson->noptions);
	scores = learner->scores.items;
	for (uint32 i = 0; i < lesson->noptions; i++)
	{
		const Owner *owners = option_owners(learner->owners, options[i].id, &own, &count);

		scores[i] = options[i].offset;
		for (uint32 j = 0; j < count; j++)
			scores[i] += owners[j].scale * owner_score(learner, owners[j].id);
	}
	softmax(scores, lesson->noptions);
	for (uint32 i = 0; i < lesson->noptions; i++)
	{
		const Owner *owners = option_owners(learner->owners, options[i].id, &own, &count);

		for (uint32 j = 0; j < count; j++)
			learner->states[owners[j].id].gradient +=
				owners[j].scale * ((float4) (i == lesson->answer) - scores[i]);
	}
	for (size_t i = 0; i < learner->involved.count; i++)
		if (fabsf(learner->states[learner->involved.items[i]].gradient) >= LEAST_GRADIENT)
			update_owner(learner, &learner->states[learner->involved.items[i]]);
}

static void
shuffle(Lessons *lessons, pg_prng_state *random)
{
	for (size_t i = lessons->lessons.count; i > 1; i--)
	{
		Lesson *other = &lessons->lessons.items[pg_prng_uint64_range(random, 0, i - 1)];
		Lesson last = lessons->lessons.items[i - 1];

		lessons->lessons.items[i - 1] = *other;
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

/* Each owner's weights, in no order.  It reports progress if the schedule names a phase. */
FeatureWeights *
learn_weights(Lessons *lessons, const Owners *owners, Schedule schedule)
{
	Learner learner = {owners, schedule, new_zeroed_array(OwnerState, owners->count)};
	FeatureWeights *weights = new_array(FeatureWeights, owners->count);
	pg_prng_state random;

	pg_prng_seed(&random, schedule.seed);
	if (schedule.phase)
		progress_phase(schedule.phase, (int64) lessons->lessons.count * schedule.epochs);
	for (int epoch = 0; epoch < schedule.epochs; epoch++)
	{
		shuffle(lessons, &random);
		for (size_t i = 0; i < lessons->lessons.count; i++)
		{
			const Lesson *lesson = &lessons->lessons.items[i];

			CHECK_FOR_INTERRUPTS();
			learner.features.count = 0;
			for (uint32 f = 0; f < lesson->nfeatures; f++)
				if (pg_prng_double(&random) >= schedule.dropout)
					array_push(&learner.features, lessons->features.items[lesson->features + f]);
			study(&learner, lesson, lessons->options.items + lesson->options);
			if (schedule.phase)
				progress_update((int64) learner.lesson);
		}
	}
	for (uint32 owner = 0; owner < owners->count; owner++)
		weights[owner] = take_weights(&learner.states[owner]);
	pfree(learner.states);
	return weights;
}
