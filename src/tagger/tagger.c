/*
 * tagger.c
 *	  Finds a passage's parts of speech, from left to right.
 *
 * The lexicon's frequencies give each choice its odds, and a logistic model corrects them by the
 * neighbouring tokens.  A label overrules both.
 */
#include "postgres.h"

#include <math.h>

#include "tagger/tagger.h"

/* A stop word is taken for a content word if the lexicon has counted it more often than this. */
#define STOP_WORD_FREQUENCY 30

/* The share of their odds that choices have in examples, which favour the rare. */
#define EXAMPLE_ODDS_WEIGHT 0.3F

/* The log odds that any other word is a function word. */
#define FUNCTION_WORD_ODDS (-4.0F)

/*
 * Multiplies the probability by that of the choice; "answer" is an index into the options, or
 * NO_ID.
 */
uint32
tagger_choose(const Tagger *tagger, const Features *features, Option *options, uint32 count,
			  uint32 answer, ExampleCollector *collector, float4 *probability)
{
	float4 scores[NUM_CHOICES];
	uint32 best = 0;

	if (answer != NO_ID)
	{
		for (uint32 i = 0; i < count && collector && collector->is_example; i++)
			options[i].offset *= EXAMPLE_ODDS_WEIGHT;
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
	add_feature(features, 1, before->form->hash);
	add_feature(features, 2, after->form->hash);
	add_feature(features, 3, hash_pair(left, right));
	add_feature(features, 4, hash_pair(left, token_role(token_at(passage, token, -2))));
	add_feature(features, 5, hash_pair(right, form_shape(token_at(passage, token, 2)->form)));
	add_feature(features, 6, hash_pair(left, inflection));
	add_feature(features, 7, hash_pair(right, form->classes));
	add_feature(features, 8, hash_pair(before->tag, before->form->ending));
	add_feature(features, 9, hash_pair(token->is_capital, form->ending));
	add_feature(features, 13, hash_pair(left, form->classes));
	if (by_word)
	{
		add_feature(features, 10, form->hash);
		add_feature(features, 11, hash_pair(form->hash, left));
		add_feature(features, 12, hash_pair(form->hash, right));
		add_feature(features, 14,
					hash_pair(form->hash, form_shape(token_at(passage, token, 2)->form)));
	}
}

/* For want of a corpus: a frequent stop word is what it likeliest is, but for an auxiliary. */
static WordClass
guess_stop_word(const Passage *passage, const TaggedToken *token)
{
	const Form *form = token->lemmas;

	if (form->log_frequency[form->likeliest_class] < logf(STOP_WORD_FREQUENCY))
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
	Option options[NUM_CLASSES];
	uint32 answer = NO_ID;
	uint32 count = 0;
	Features features;

	if (is_stop && !by_corpus)
		return guess_stop_word(passage, token);
	for (WordClass class = 0; class < NUM_CLASSES; class ++)
	{
		if (form->classes & (1 << class))
			options[count] = (Option){class, form->log_frequency[class]};
		else if (class == CLASS_OTHER && by_corpus)
			options[count] = (Option){class, is_stop ? logf(STOP_WORD_FREQUENCY)
													 : form->log_frequency[form->likeliest_class] +
														   FUNCTION_WORD_ODDS};
		else
			continue;
		options[count].offset *= FREQUENCY_WEIGHT;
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
	if (token->is_acronym && token->form->is_stop)
		return CLASS_NOUN;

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
	{
		token->tag = tag_token(tagger, passage, token, collector);
		token->term = token->form->term;
		token->nterms = token->form->nparts;
	}
}

/* The next passage, with its phrases and tags.  The text's labels and the collector may be NULL. */
bool
read_tagged_passage(const Tagger *tagger, Passage *passage, Forms *forms, TextReader *reader,
					const TaggedText *text, ExampleCollector *collector)
{
	if (!passage_read(passage, forms, reader))
		return false;
	if (text)
		attach_labels(passage, text);
	join_phrases(tagger, passage, collector);
	tag_tokens(tagger, passage, collector);
	return true;
}
