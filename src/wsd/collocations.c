/*
 * collocations.c
 *	  The features of a token's surroundings, and what they say for one of its senses.
 *
 * The numbers of the features' kinds are part of LEARNED_FORMAT.
 */
#include "postgres.h"

#include "wsd/collocations.h"

/* How many tokens away a noun, a verb or a function word is looked for. */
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
		 uint32 kind, Features *features)
{
	const NounKinds *kinds;

	if (noun == NULL)
		return;
	add_feature(features, kind, lemma_hash(noun));
	if (noun->count == 0)
	{
		add_feature(features, kind + 1, noun->is_capital);
		return;
	}
	kinds = &collocations->kinds[token_candidates(passage, noun)->sense->word];
	add_feature(features, kind + 2, kinds->parent);
	add_feature(features, kind + 3, kinds->middle);
	add_feature(features, kind + 4, kinds->lexname);
}

static void
add_nearest(const Passage *passage, const TaggedToken *token, int side, WordClass class,
			uint32 kind, Features *features)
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
	add_feature(features, 1,
				form->word == token_candidates(passage, token)->sense->word ? 0 : form->ending);
	add_feature(features, 2, form->hash);
	add_feature(features, 3, lemma_hash(left[0]));
	add_feature(features, 4, lemma_hash(right[0]));
	add_feature(features, 5, lemma_hash(left[1]));
	add_feature(features, 6, lemma_hash(right[1]));
	add_feature(features, 7, hash_pair(lemma_hash(left[1]), lemma_hash(left[0])));
	add_feature(features, 8, hash_pair(lemma_hash(left[0]), lemma_hash(right[0])));
	add_feature(features, 9, hash_pair(lemma_hash(right[0]), lemma_hash(right[1])));
	add_feature(features, 10, left[0]->tag * 2 + left[0]->is_capital);
	add_feature(features, 11, right[0]->tag * 2 + right[0]->is_capital);
	add_feature(features, 12, hash_pair(token_role(left[0]), token_role(right[0])));
	add_feature(features, 13, hash_pair(token_role(left[1]), token_role(left[0])));
	add_feature(features, 14, hash_pair(token_role(right[0]), token_role(right[1])));
	add_feature(features, 15, hash_pair(right[0]->tag * 8 + right[1]->tag, token_role(right[2])));
	if (token->is_capital)
		add_feature(features, 16, 0);
	add_nearest(passage, token, -1, CLASS_VERB, 17, features);
	add_nearest(passage, token, 1, CLASS_VERB, 18, features);
	add_noun(collocations, passage, nearest_of_class(passage, token, -1, CLASS_NOUN), 20, features);
	add_noun(collocations, passage, nearest_of_class(passage, token, 1, CLASS_NOUN), 30, features);
}

/* One group's say in one candidate's score. */
typedef struct Say
{
	SenseCandidate *candidate;
	WeightGroup group;
} Say;

/*
 * Adds to the scores of the token's candidates that have at least the given one.  Nearly every
 * look-up misses the cache, so each step is taken for all groups before the next.
 */
void
add_collocation_scores(const Collocations *collocations, const Passage *passage,
					   const TaggedToken *token, float4 least, float4 weight)
{
	const Weights *weights = &collocations->weights;
	Say says[MAX_CANDIDATES * MAX_WEIGHT_GROUPS];
	Features features;
	int contenders = 0;
	int count = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_candidate(candidate, passage, token)
	{
		if (candidate->score < least)
			continue;
		contenders++;
		for_each_member(i, collocations->groups.starts,
						candidate->sense - collocations->lexicon->senses)
		{
			says[count++] = (Say){candidate, collocations->groups.items[i]};
			__builtin_prefetch(&weights->starts[collocations->groups.items[i].id]);
		}
	}
	if (contenders < 2)
		return;
	collocation_features(collocations, passage, token, &features);
	for (int i = 0; i < count; i++)
		weights_prefetch(weights, says[i].group.id, &features);
	for (int i = 0; i < count; i++)
		says[i].candidate->score +=
			weight * says[i].group.scale * weights_score(weights, says[i].group.id, &features);
}
