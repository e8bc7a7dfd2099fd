/*
 * tagger.c
 *	  Finds a passage's parts of speech, from left to right.
 *
 * The input is a passage of tokens, and the output is a word class for each.  The model is a
 * maximum-entropy tagger (Ratnaparkhi 1996) that decides greedily.  For each class c that the
 * lexicon allows a token,
 *
 *		logit(c) = frequency_weight * log(the token's frequency in c) + the sum of weight(c, f)
 *
 * over the features f of the token and its neighbours.  A class that the caller gives overrules it.
 */
#include "postgres.h"

#include <math.h>

#include "tagger/tagger.h"

/* These were chosen on SemCor and the development sets; "make fit" fits them again. */
TUNED TaggerParameters tagger_parameters = {
	.frequency_weight = 0.7F,
	.stop_word_frequency = 30,
	.function_word_odds = -4,
	.phrase_odds = 4.5F,
	.light_phrase_odds = 2,
	.common_word_log_frequency = 6,
	.example_odds_weight = 0.3F,
	.learning_rate = 0.07F,
	.epsilon = 0.1F,
};

/*
 * Returns the id of the best option, and multiplies *probability by that option's.  If a label has
 * decided already, "answer" is that option's index, and the collector learns it; otherwise NO_ID.
 */
uint32
tagger_choose(const Tagger *tagger, const Features *features, ScoredOption *options, uint32 count,
			  uint32 answer, ExampleCollector *collector, float4 *probability)
{
	float4 scores[NUM_CHOICES];
	uint32 best = 0;

	if (answer != NO_ID)
	{
		for (uint32 i = 0; i < count && collector && collector->is_example; i++)
			options[i].offset *= tagger_parameters.example_odds_weight;
		if (collector)
			training_set_add(&collector->training_set, features->items, features->count, options,
							 count, answer);
		return options[answer].id;
	}
	for (uint32 i = 0; i < count; i++)
		weights_prefetch(&tagger->weights, options[i].id, features);
	for (uint32 i = 0; i < count; i++)
	{
		scores[i] = options[i].offset + weights_score(&tagger->weights, options[i].id, features);
		best = scores[i] > scores[best] ? i : best;
	}
	softmax(scores, count);
	*probability *= scores[best];
	return options[best].id;
}

static void
tag_features(const Passage *passage, const TaggedToken *token, bool by_word, Features *features)
{
	const Form *form = token->form;
	const TaggedToken *before = token_at(passage, token, -1);
	const TaggedToken *after = token_at(passage, token, 1);
	uint32 left = token_role(before);
	uint32 right = form_shape(after->form);
	uint32 inflection = form->hash == form->lemma_hash ? 0 : form->ending;

	features->count = 0;
	add_feature(features, TAG_PREVIOUS_WORD, before->form->hash);
	add_feature(features, TAG_NEXT_WORD, after->form->hash);
	add_feature(features, TAG_PREVIOUS_ROLE_NEXT_SHAPE, hash_pair(left, right));
	add_feature(features, TAG_PREVIOUS_TWO_ROLES,
				hash_pair(left, token_role(token_at(passage, token, -2))));
	add_feature(features, TAG_NEXT_TWO_SHAPES,
				hash_pair(right, form_shape(token_at(passage, token, 2)->form)));
	add_feature(features, TAG_PREVIOUS_ROLE_INFLECTION, hash_pair(left, inflection));
	add_feature(features, TAG_NEXT_SHAPE_CLASSES, hash_pair(right, form->classes));
	add_feature(features, TAG_PREVIOUS_TAG_AND_ENDING,
				hash_pair(before->tag, before->form->ending));
	add_feature(features, TAG_CAPITAL_ENDING, hash_pair(token->is_capital, form->ending));
	add_feature(features, TAG_PREVIOUS_ROLE_CLASSES, hash_pair(left, form->classes));
	if (by_word)
	{
		add_feature(features, TAG_WORD, form->hash);
		add_feature(features, TAG_WORD_PREVIOUS_ROLE, hash_pair(form->hash, left));
		add_feature(features, TAG_WORD_NEXT_SHAPE, hash_pair(form->hash, right));
		add_feature(features, TAG_WORD_SECOND_NEXT_SHAPE,
					hash_pair(form->hash, form_shape(token_at(passage, token, 2)->form)));
	}
}

/* Without a corpus, a frequent stop word gets its likeliest class, unless it is an auxiliary. */
static WordClass
guess_stop_word(const Passage *passage, const TaggedToken *token)
{
	const Form *form = token->lemmas;

	if (form->log_frequency[form->likeliest_class] < logf(tagger_parameters.stop_word_frequency))
		return CLASS_OTHER;
	for (int offset = 1; offset <= 2 && form->likeliest_class == CLASS_VERB; offset++)
		if (token_at(passage, token, offset)->form->likeliest_class == CLASS_VERB)
			return CLASS_OTHER;
	return form->likeliest_class;
}

static WordClass
choose_class(const Tagger *tagger, const Passage *passage, TaggedToken *token, WordClass given,
			 ExampleCollector *collector)
{
	const Form *form = token->lemmas;
	bool by_corpus = collector ? !collector->is_example : tagger->had_corpus;
	bool is_stop = token->form->is_stop;
	ScoredOption options[NUM_CLASSES];
	uint32 answer = NO_ID;
	uint32 count = 0;
	Features features;

	if (is_stop && !by_corpus)
		return guess_stop_word(passage, token);
	for (WordClass class = 0; class < NUM_CLASSES; class++)
	{
		if (form->classes & (1 << class))
			options[count] = (ScoredOption){class, form->log_frequency[class]};
		else if (class == CLASS_OTHER && by_corpus)
			options[count] =
				(ScoredOption){class, is_stop ? logf(tagger_parameters.stop_word_frequency)
											  : form->log_frequency[form->likeliest_class] +
													tagger_parameters.function_word_odds};
		else
			continue;
		options[count].offset *= tagger_parameters.frequency_weight;
		answer = class == given ? count : answer;
		count++;
	}
	tag_features(passage, token, by_corpus, &features);
	return tagger_choose(tagger, &features, options, count, answer, collector, &token->certainty);
}

static WordClass
tag_token(const Tagger *tagger, const Passage *passage, TaggedToken *token,
		  ExampleCollector *collector)
{
	const Form *form = token->lemmas;
	WordClass given = token->label ? token->label->class : UNKNOWN_CLASS;

	if (given != UNKNOWN_CLASS && !collector)
		return given;
	if (token->is_clitic)
		return CLASS_OTHER;

	/* An unknown word is most likely a name. */
	if (form->classes == 0)
		return form->is_stop || form->is_number ? CLASS_OTHER : CLASS_NOUN;
	if (form->classes == 1 << form->likeliest_class && !token->form->is_stop)
		return form->likeliest_class;
	return choose_class(tagger, passage, token, given, collector);
}

void
tag_tokens(const Tagger *tagger, Passage *passage, ExampleCollector *collector)
{
	for_each_token(token, passage)
		token->tag = tag_token(tagger, passage, token, collector);
}

/*
 * Reads the next passage, with its phrases and tags.  The labelled text and the collector may be
 * NULL.
 */
bool
read_tagged_passage(const Tagger *tagger, Passage *passage, const TaggedText *text,
					ExampleCollector *collector)
{
	if (!passage_read(passage))
		return false;
	if (text)
		attach_labels(passage, text);
	join_phrases(tagger, passage, collector);
	tag_tokens(tagger, passage, collector);
	return true;
}
