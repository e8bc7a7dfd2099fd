/*
 * collocations.c
 *	  The features of a token's surroundings, and what they say for one of its senses.
 *
 * The model is multinomial logistic regression over the token's candidates.  A feature is the
 * hash of a kind and a value.  A sense's score is the sum, over its weight groups (see
 * collocations_image.c), of the group's scale times its weights for the token's features.
 */
#include "postgres.h"

#include "wsd/collocations.h"

/*
 * Stored weights know their features by these numbers.  Never change one, and never reuse one.  A
 * token's role is its tag or, for a function word, the word itself.
 */
typedef enum CollocationKind
{
	COLLOCATION_ENDING = 1,
	COLLOCATION_FORM = 2,
	COLLOCATION_LEMMA_BEFORE = 3,
	COLLOCATION_LEMMA_AFTER = 4,
	COLLOCATION_SECOND_LEMMA_BEFORE = 5,
	COLLOCATION_SECOND_LEMMA_AFTER = 6,
	COLLOCATION_TWO_LEMMAS_BEFORE = 7,
	COLLOCATION_LEMMAS_AROUND = 8,
	COLLOCATION_TWO_LEMMAS_AFTER = 9,
	COLLOCATION_TAG_BEFORE = 10,
	COLLOCATION_TAG_AFTER = 11,
	COLLOCATION_ROLES_AROUND = 12,
	COLLOCATION_TWO_ROLES_BEFORE = 13,
	COLLOCATION_TWO_ROLES_AFTER = 14,
	COLLOCATION_TWO_TAGS_AND_ROLE_AFTER = 15,
	COLLOCATION_CAPITAL = 16,
	COLLOCATION_VERB_BEFORE = 17,
	COLLOCATION_VERB_AFTER = 18,
	COLLOCATION_NOUN_BEFORE = 20, /* plus a NounFeature */
	COLLOCATION_NOUN_AFTER = 30,  /* plus a NounFeature */
} CollocationKind;

/* What is noted about the nearest noun on each side.  These numbers are stored too. */
typedef enum NounFeature
{
	NOUN_LEMMA = 0,
	NOUN_UNKNOWN = 1, /* it has no sense; the value tells whether it has a capital */
	NOUN_PARENT = 2,
	NOUN_MIDDLE = 3,
	NOUN_LEXNAME = 4
} NounFeature;

/* How many tokens away a noun or a verb is looked for.  Stored weights depend on it. */
#define REACH 6

static uint32
lemma_hash(const TaggedToken *token)
{
	return token->lemmas->lemma_hash;
}

/* The nearest token on one side that has a class, within the clause; or NULL. */
static const TaggedToken *
nearest_of_class(const Passage *passage, const TaggedToken *token, int side, WordClass class)
{
	for (int steps = 1; steps <= REACH; steps++)
	{
		const TaggedToken *other = token_at(passage, token, side * steps);

		if (other->form->mark && other->form->mark != '"')
			break;
		if (other->tag != class)
			continue;
		/* The last of several nouns is their head. */
		if (class != CLASS_NOUN || side < 0 || token_at(passage, other, 1)->tag != CLASS_NOUN)
			return other;
	}
	return NULL;
}

static void
add_noun(const Collocations *collocations, const Passage *passage, const TaggedToken *noun,
		 CollocationKind kind, Features *features)
{
	const NounClasses *classes;

	if (noun == NULL)
		return;
	add_feature(features, kind + NOUN_LEMMA, lemma_hash(noun));
	if (noun->count == 0)
	{
		add_feature(features, kind + NOUN_UNKNOWN, noun->is_capital);
		return;
	}
	classes = layered_get(collocations->noun_classes, token_candidates(passage, noun)->sense->word);
	add_feature(features, kind + NOUN_PARENT, classes->parent);
	add_feature(features, kind + NOUN_MIDDLE, classes->middle);
	add_feature(features, kind + NOUN_LEXNAME, classes->lexname);
}

static void
add_nearest(const Passage *passage, const TaggedToken *token, int side, WordClass class,
			CollocationKind kind, Features *features)
{
	const TaggedToken *other = nearest_of_class(passage, token, side, class);

	if (other)
		add_feature(features, kind, lemma_hash(other));
}

void
collocation_features(const Collocations *collocations, const Passage *passage,
					 const TaggedToken *token, Features *features)
{
	const TaggedToken *left[] = {token_at(passage, token, -1), token_at(passage, token, -2)};
	const TaggedToken *right[] = {token_at(passage, token, 1), token_at(passage, token, 2),
								  token_at(passage, token, 3)};

	const Form *form = token->form;

	features->count = 0;
	add_feature(features, COLLOCATION_ENDING,
				form->word == token_candidates(passage, token)->sense->word ? 0 : form->ending);
	add_feature(features, COLLOCATION_FORM, form->hash);
	add_feature(features, COLLOCATION_LEMMA_BEFORE, lemma_hash(left[0]));
	add_feature(features, COLLOCATION_LEMMA_AFTER, lemma_hash(right[0]));
	add_feature(features, COLLOCATION_SECOND_LEMMA_BEFORE, lemma_hash(left[1]));
	add_feature(features, COLLOCATION_SECOND_LEMMA_AFTER, lemma_hash(right[1]));
	add_feature(features, COLLOCATION_TWO_LEMMAS_BEFORE,
				hash_pair(lemma_hash(left[1]), lemma_hash(left[0])));
	add_feature(features, COLLOCATION_LEMMAS_AROUND,
				hash_pair(lemma_hash(left[0]), lemma_hash(right[0])));
	add_feature(features, COLLOCATION_TWO_LEMMAS_AFTER,
				hash_pair(lemma_hash(right[0]), lemma_hash(right[1])));
	add_feature(features, COLLOCATION_TAG_BEFORE, left[0]->tag * 2 + left[0]->is_capital);
	add_feature(features, COLLOCATION_TAG_AFTER, right[0]->tag * 2 + right[0]->is_capital);
	add_feature(features, COLLOCATION_ROLES_AROUND,
				hash_pair(token_role(left[0]), token_role(right[0])));
	add_feature(features, COLLOCATION_TWO_ROLES_BEFORE,
				hash_pair(token_role(left[1]), token_role(left[0])));
	add_feature(features, COLLOCATION_TWO_ROLES_AFTER,
				hash_pair(token_role(right[0]), token_role(right[1])));
	add_feature(features, COLLOCATION_TWO_TAGS_AND_ROLE_AFTER,
				hash_pair(right[0]->tag * 8 + right[1]->tag, token_role(right[2])));
	if (token->is_capital)
		add_feature(features, COLLOCATION_CAPITAL, 0);
	add_nearest(passage, token, -1, CLASS_VERB, COLLOCATION_VERB_BEFORE, features);
	add_nearest(passage, token, 1, CLASS_VERB, COLLOCATION_VERB_AFTER, features);
	add_noun(collocations, passage, nearest_of_class(passage, token, -1, CLASS_NOUN),
			 COLLOCATION_NOUN_BEFORE, features);
	add_noun(collocations, passage, nearest_of_class(passage, token, 1, CLASS_NOUN),
			 COLLOCATION_NOUN_AFTER, features);
}

/* A weight group to look up, and the candidate whose score it adds to. */
typedef struct GroupLookup
{
	SenseCandidate *candidate;
	WeightGroup group;
} GroupLookup;

/*
 * Adds to the scores of the token's candidates that score at least "least".  Nearly every
 * look-up misses the cache, so each step is taken for all groups before the next.
 */
void
add_collocation_scores(const Collocations *collocations, const Passage *passage,
					   const TaggedToken *token, float4 least, float4 weight)
{
	const Weights *weights = &collocations->weights;
	GroupLookup lookups[MAX_CANDIDATES * MAX_WEIGHT_GROUPS];
	Features features;
	int contenders = 0;
	int count = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_candidate(candidate, passage, token)
	{
		if (candidate->score < least)
			continue;
		contenders++;
		for_each_in(group, collocations->groups, candidate->sense->id)
		{
			lookups[count++] = (GroupLookup){candidate, *group};
			__builtin_prefetch(&weights->starts[group->id]);
		}
	}
	if (contenders < 2)
		return;
	collocation_features(collocations, passage, token, &features);
	for (int i = 0; i < count; i++)
		weights_prefetch(weights, lookups[i].group.id, &features);
	for (int i = 0; i < count; i++)
		lookups[i].candidate->score += weight * lookups[i].group.scale *
									   weights_score(weights, lookups[i].group.id, &features);
}
