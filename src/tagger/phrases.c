/*
 * phrases.c
 *	  Joins the words of a passage's phrases into single tokens.
 */
#include "postgres.h"

#include <math.h>

#include "tagger/tagger.h"

/* Shorter ones are mostly chance: "no-on" is not "noon". */
#define MIN_COMPOUND_BYTES 6

/* A phrase with one content word, such as "go to", is mostly just that word. */
static float4
phrase_odds(const TaggedToken *first, const TaggedToken *last, const Form *phrase)
{
	float4 rarest = INFINITY;

	for (const TaggedToken *token = first; token <= last; token++)
		if (!token->form->is_stop)
			rarest = Min(rarest, token->form->log_frequency[token->form->likeliest_class]);
	return (phrase->nparts > 1 ? 4.5F : 2) +
		   FREQUENCY_WEIGHT * (phrase->log_frequency[phrase->likeliest_class] - Min(rarest, 6));
}

/* Neither one word such as "R&D" nor a phrase of an extending lexicon's jargon comes by chance. */
static bool
is_surely_meant(const Lexicon *lexicon, const Form *phrase)
{
	for (uint32 i = 0; i < phrase->nbases; i++)
		if (lexicon->senses[lexicon->sense_starts[phrase->bases[i].word]].layer + 1U <
			strtab_count(&lexicon->layers))
			return true;
	return !str_has_space(form_key(phrase));
}

static bool
is_phrase(const Tagger *tagger, const Passage *passage, TaggedToken *first, const TaggedToken *last,
		  const Form *phrase, ExampleCollector *collector, float4 *probability)
{
	Option options[] = {{CHOICE_WORDS, 0}, {CHOICE_PHRASE, phrase_odds(first, last, phrase)}};
	const Form *before = token_at(passage, first, -1)->form;
	const Form *after = token_at(passage, last, 1)->form;
	uint32 kind = hash_pair(phrase->likeliest_class, Min(phrase->nparts, 2));
	uint32 answer = NO_ID;
	Features features;

	if (is_surely_meant(passage->signatures->definitions->lexicon, phrase))
		return true;
	if (first->label && first->label->start == first->start)
		answer = first->label->end == last->end;
	for (const TaggedToken *token = first + 1; token <= last && answer == NO_ID; token++)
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
	if (!collector || !collector->is_example)
	{
		add_feature(&features, 108, phrase->lemma_hash);
		add_feature(&features, 109, phrase->hash);
		add_feature(&features, 110, hash_pair(phrase->lemma_hash, form_shape(after)));
		add_feature(&features, 111, hash_pair(phrase->lemma_hash, form_shape(before)));
		add_feature(&features, 112, hash_pair(kind, first->form->lemma_hash));
		add_feature(&features, 113,
					hash_pair(kind, (int) phrase->log_frequency[phrase->likeliest_class]));
	}
	return tagger_choose(tagger, &features, options, lengthof(options), answer, collector,
						 probability) == CHOICE_PHRASE;
}

/* The form of a word that is spelt without the hyphen that the text has, or NULL. */
static const Form *
find_closed_compound(const Passage *passage, const TaggedToken *first, const TaggedToken **last,
					 Str *written)
{
	const TaggedToken *second = token_at(passage, first, 1);
	char closed[2 * MAX_WORD_BYTES];
	const Form *form;

	if (second->start != first->end + 1 || passage->text.data[first->end] != '-' ||
		second->form->mark)
		return NULL;
	memcpy(closed, form_key(first->form).data, first->form->key_len);
	memcpy(closed + first->form->key_len, form_key(second->form).data, second->form->key_len);
	if (first->form->key_len + second->form->key_len > MAX_WORD_BYTES || first->form->is_number)
		return NULL;
	form = find_form(passage->forms, (Str){closed, first->form->key_len + second->form->key_len});
	*last = second;
	*written = str_slice(passage->text, first->start, second->end);
	return form->classes && form->key_len >= MIN_COMPOUND_BYTES ? form : NULL;
}

/* The form of the longest lemma of several words that starts at the token, or NULL. */
static const Form *
find_phrase(const Passage *passage, const TaggedToken *first, const TaggedToken **last,
			Str *written)
{
	const TaggedToken *end = passage->tokens.items + passage->tokens.count;
	Tokenizer tokenizer;
	FoldBuffer buffer;

	tokenizer_init(&tokenizer, passage->text);
	tokenizer.offset = first->start;
	if (!tokenizer_next(&tokenizer) ||
		take_phrase(passage->signatures->definitions->lexicon, &tokenizer) == NO_ID)
		return NULL;
	*written = tokenizer.token;

	/* A dash parts words, though it folds away.  Last marks may be tokens of their own. */
	for (*last = first + 1;
		 *last < end && (*last)->form->mark != '-' && (*last)->end <= tokenizer.offset; (*last)++)
		if (!(*last)->form->mark &&
			strip_marks(str_slice(passage->text, (*last)->end, tokenizer.offset)).len == 0)
			return find_form(passage->forms, fold_word(tokenizer.token, &buffer));
	return NULL;
}

/* Past the token's own clitic, and past marks, which some phrases have. */
static const TaggedToken *
next_word(const Passage *passage, const TaggedToken *token)
{
	const TaggedToken *end = passage->tokens.items + passage->tokens.count;
	const TaggedToken *next = token + 1;

	while (next < end && (next->form->mark || next->ordinal == token->ordinal))
		next++;
	return next < end ? next : token;
}

/* Makes one token of the words of each phrase.  The passage must come from passage_read(). */
void
join_phrases(const Tagger *tagger, Passage *passage, ExampleCollector *collector)
{
	TaggedToken *tokens = passage->tokens.items;
	size_t kept = 0;

	for (size_t i = 0; i < passage->tokens.count; i++)
	{
		TaggedToken token = tokens[i];
		bool is_ending =
			token.is_clitic && token_at(passage, &tokens[i], 1)->ordinal != token.ordinal;
		const Form *phrase = NULL;
		Str written = NULL_STR;
		const TaggedToken *last;

		if (!is_ending && !token.form->mark &&
			may_start_phrase(&tagger->forms, token.form, next_word(passage, &tokens[i])->form))
			phrase = find_phrase(passage, &tokens[i], &last, &written);
		if (phrase == NULL)
			phrase = find_closed_compound(passage, &tokens[i], &last, &written);
		else if (!is_phrase(tagger, passage, &tokens[i], last, phrase, collector, &token.certainty))
			phrase = NULL;
		if (phrase)
		{
			token.form = token.lemmas = phrase;
			token.is_clitic = false;
			token.start = (int) (written.data - passage->text.data);
			token.end = token.start + written.len;
			tokens[last - tokens] = token; /* where the next token looks for its neighbour */
			i = last - tokens;
		}
		if (token.label && (token.label->start != token.start || token.label->end != token.end))
			token.label = NULL;
		tokens[kept++] = token;
	}
	passage->tokens.count = kept;
}
