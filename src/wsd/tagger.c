/*
 * tagger.c
 *	  Finds a passage's phrases and parts of speech, from left to right.
 *
 * The lexicon's frequencies give each choice its odds, and a logistic model corrects them by the
 * neighbouring tokens.  A label overrules both.
 */
#include "postgres.h"

#include <math.h>

#include "wsd/tagger.h"

/* A stop word is taken for a content word if the lexicon has counted it more often than this. */
#define STOP_WORD_FREQUENCY 30

/*
 * What the log of a frequency is worth; and its share of that in examples, which favour the
 * rare.
 */
#define FREQUENCY_WEIGHT 0.7F
#define EXAMPLE_ODDS_WEIGHT 0.3F

/* The log odds that any other word is a function word. */
#define FUNCTION_WORD_ODDS (-4.0F)

/* Shorter ones are mostly chance: "no-on" is not "noon". */
#define MIN_COMPOUND_BYTES 6

static inline uint32
form_shape(const Form *form)
{
	return form->is_stop || form->is_number ? form->hash
											: form->classes << 3 | form->likeliest_class;
}

/*
 * Multiplies the probability by that of the choice; "answer" is an index into the options, or
 * NO_ID.
 */
static uint32
choose(const Tagger *tagger, const Features *features, Option *options, uint32 count, uint32 answer,
	   Teacher *teacher, float4 *probability)
{
	float4 scores[NUM_CHOICES];
	uint32 best = 0;

	if (answer != NO_ID)
	{
		for (uint32 i = 0; i < count && teacher && teacher->is_example; i++)
			options[i].offset *= EXAMPLE_ODDS_WEIGHT;
		if (teacher)
			lessons_add(&teacher->lessons, features->items, features->count, options, count,
						answer);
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

/* A phrase with one content word, such as "go to", is mostly just that word. */
static float4
phrase_odds(const Token *first, const Token *last, const Form *phrase)
{
	float4 rarest = INFINITY;

	for (const Token *token = first; token <= last; token++)
		if (!token->form->is_stop)
			rarest = Min(rarest, token->form->log_frequency[token->form->likeliest_class]);
	return (phrase->nparts > 1 ? 4.5F : 2) +
		   FREQUENCY_WEIGHT * (phrase->log_frequency[phrase->likeliest_class] - Min(rarest, 6));
}

static bool
is_phrase(const Tagger *tagger, const Passage *passage, Token *first, const Token *last,
		  const Form *phrase, Teacher *teacher, float4 *probability)
{
	Option options[] = {{CHOICE_WORDS, 0}, {CHOICE_PHRASE, phrase_odds(first, last, phrase)}};
	const Form *before = token_at(passage, first, -1)->form;
	const Form *after = token_at(passage, last, 1)->form;
	uint32 kind = hash_pair(phrase->likeliest_class, Min(phrase->nparts, 2));
	uint32 answer = NO_ID;
	Features features;

	if (first->label && first->label->start == first->start)
		answer = first->label->end == last->end;
	for (const Token *token = first + 1; token <= last && answer == NO_ID; token++)
		if (token->label && token->label->start == token->start)
			answer = 0;

	features.count = 0;
	add_feature(&features, 101, hash_pair(kind, form_shape(before)));
	add_feature(&features, 102, hash_pair(kind, form_shape(after)));
	add_feature(&features, 103, hash_pair(kind, form_shape(last->form)));
	add_feature(&features, 104, hash_pair(kind, form_shape(first->form)));
	add_feature(&features, 105, hash_pair(form_shape(last->form), form_shape(after)));
	add_feature(&features, 106, hash_pair(kind, passage->text.data[first->end] == '-'));
	add_feature(&features, 107, hash_pair(kind, first->is_capital * 2 + last->is_capital));
	if (!teacher || !teacher->is_example)
	{
		add_feature(&features, 108, phrase->lemma_hash);
		add_feature(&features, 109, phrase->hash);
		add_feature(&features, 110, hash_pair(phrase->lemma_hash, form_shape(after)));
		add_feature(&features, 111, hash_pair(phrase->lemma_hash, form_shape(before)));
		add_feature(&features, 112, hash_pair(kind, first->form->lemma_hash));
		add_feature(&features, 113,
					hash_pair(kind, (int) phrase->log_frequency[phrase->likeliest_class]));
	}
	return choose(tagger, &features, options, lengthof(options), answer, teacher, probability) ==
		   CHOICE_PHRASE;
}

/* The form of a word that is spelt without the hyphen that the text has, or NULL. */
static const Form *
find_closed_compound(const Passage *passage, const Token *first, const Token **last)
{
	const Token *second = token_at(passage, first, 1);
	char closed[2 * MAX_WORD_BYTES];
	const Form *form;

	if (second->start != first->end + 1 || passage->text.data[first->end] != '-' ||
		second->form->mark)
		return NULL;
	memcpy(closed, first->form->key.data, first->form->key.len);
	memcpy(closed + first->form->key.len, second->form->key.data, second->form->key.len);
	if (first->form->key.len + second->form->key.len > MAX_WORD_BYTES || first->form->is_number)
		return NULL;
	form = find_form(passage->forms, (Str){closed, first->form->key.len + second->form->key.len});
	*last = second;
	return form->classes && form->key.len >= MIN_COMPOUND_BYTES ? form : NULL;
}

/* The form of the longest lemma of several words that starts at the token, or NULL. */
static const Form *
find_phrase(const Passage *passage, const Token *first, const Token **last)
{
	const Token *end = passage->tokens.items + passage->tokens.count;
	Tokenizer tokenizer;
	FoldBuffer buffer;

	tokenizer_init(&tokenizer, passage->text);
	tokenizer.offset = first->start;
	if (!tokenizer_next(&tokenizer) ||
		take_phrase(passage->forms->signatures->definitions->lexicon, &tokenizer) == NO_ID)
		return NULL;
	for (*last = first; *last < end && !(*last)->form->mark; (*last)++)
		if ((*last)->end == tokenizer.offset)
			return find_form(passage->forms, fold_word(tokenizer.token, &buffer));
	return NULL;
}

/* Makes one token of the words of each phrase.  The passage must come from passage_read(). */
void
join_phrases(const Tagger *tagger, Passage *passage, Teacher *teacher)
{
	Token *tokens = passage->tokens.items;
	size_t kept = 0;

	for (size_t i = 0; i < passage->tokens.count; i++)
	{
		Token token = tokens[i];
		const Form *phrase = NULL;
		const Token *last;

		if (!token.is_clitic && may_start_phrase(tagger->phrase_filter, token.form,
												 token_at(passage, &tokens[i], 1)->form))
			phrase = find_phrase(passage, &tokens[i], &last);
		if (phrase == NULL)
			phrase = find_closed_compound(passage, &tokens[i], &last);
		else if (!is_phrase(tagger, passage, &tokens[i], last, phrase, teacher, &token.certainty))
			phrase = NULL;
		if (phrase)
		{
			token.form = token.lemmas = phrase;
			token.end = last->end;
			tokens[last - tokens] = token; /* where the next token looks for its neighbour */
			i = last - tokens;
		}
		if (token.label && (token.label->start != token.start || token.label->end != token.end))
			token.label = NULL;
		tokens[kept++] = token;
	}
	passage->tokens.count = kept;
}

static void
tag_features(const Passage *passage, const Token *token, bool by_word, Features *features)
{
	const Form *form = token->form;
	const Token *before = token_at(passage, token, -1);
	const Token *after = token_at(passage, token, 1);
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
guess_stop_word(const Passage *passage, const Token *token)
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
choose_class(const Tagger *tagger, const Passage *passage, Token *token, WordClass given,
			 Teacher *teacher)
{
	const Form *form = token->lemmas;
	bool by_corpus = teacher ? !teacher->is_example : tagger->had_corpus;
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
	return choose(tagger, &features, options, count, answer, teacher, &token->certainty);
}

static WordClass
tag_token(const Tagger *tagger, const Passage *passage, Token *token, Teacher *teacher)
{
	const Form *form = token->lemmas;
	WordClass given = token->label ? token->label->class : UNKNOWN_CLASS;

	if (given != UNKNOWN_CLASS && !teacher)
		return given;
	if (token->is_clitic)
		return CLASS_OTHER;

	/* An unknown word is most likely a name. */
	if (form->classes == 0)
		return form->is_stop || form->is_number ? CLASS_OTHER : CLASS_NOUN;
	if (form->classes == 1 << form->likeliest_class && !token->form->is_stop)
		return form->likeliest_class;
	return choose_class(tagger, passage, token, given, teacher);
}

void
tag_tokens(const Tagger *tagger, Passage *passage, Teacher *teacher)
{
	for_each_token(token, passage)
		token->tag = tag_token(tagger, passage, token, teacher);
}

/* The next passage, with its phrases and tags.  The text's labels and the teacher may be NULL. */
bool
read_tagged_passage(const Tagger *tagger, Passage *passage, Forms *forms, TextReader *reader,
					const TaggedText *text, Teacher *teacher)
{
	if (!passage_read(passage, forms, reader))
		return false;
	if (text)
		attach_labels(passage, text);
	join_phrases(tagger, passage, teacher);
	tag_tokens(tagger, passage, teacher);
	return true;
}
