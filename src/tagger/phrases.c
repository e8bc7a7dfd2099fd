/*
 * phrases.c
 *	  Decides which of a passage's phrases are meant, and joins their words into single tokens.
 *
 * The reader finds the words that spell a phrase, but "go to" and "in the air" are often just their
 * words.  A logistic model like that of tagger.c chooses between the two readings.  Its log odds
 * start from how frequent the phrase is beside its rarest content word.
 */
#include "postgres.h"

#include <math.h>

#include "tagger/tagger.h"

static inline uint32
count_terms(const TaggedToken *first, const TaggedToken *last)
{
	return last->first_term + last->nterms - first->first_term;
}

static float4
phrase_odds(const TaggedToken *first, const TaggedToken *last, const Form *phrase)
{
	const TaggerParameters *parameters = &tagger_parameters;
	float4 rarest = parameters->common_word_log_frequency;

	for (const TaggedToken *token = first; token <= last; token++)
		if (!token->form->is_stop)
			rarest = Min(rarest, token->form->log_frequency[token->form->likeliest_class]);
	return (count_terms(first, last) > 1 ? parameters->phrase_odds
										 : parameters->light_phrase_odds) +
		   parameters->frequency_weight * (phrase->log_frequency[phrase->likeliest_class] - rarest);
}

/* A phrase of the user's own jargon does not occur by chance. */
static bool
is_jargon(const Lexicon *lexicon, const Form *phrase)
{
	for (uint32 b = 0; b < phrase->nbases; b++)
		for_each_in(sense, lexicon->senses, phrase->bases[b].word)
			if (sense_is_jargon(sense))
				return true;
	return false;
}

static bool
is_phrase(const Tagger *tagger, const Passage *passage, TaggedToken *first, const TaggedToken *last,
		  const Form *phrase, ExampleCollector *collector, float4 *probability)
{
	ScoredOption options[] = {{CHOICE_WORDS, 0}, {CHOICE_PHRASE, phrase_odds(first, last, phrase)}};
	const Form *before = token_at(passage, first, -1)->form;
	const Form *after = token_at(passage, last, 1)->form;
	uint32 kind = hash_pair(phrase->likeliest_class, Min(count_terms(first, last), 2));
	uint32 answer = NO_ID;
	Features features;

	if (is_jargon(reader_lexicon(passage->reader), phrase))
		return true;
	if (first->label && first->label->start == first->start)
		answer = first->label->end == last->end;
	for (const TaggedToken *token = first + 1; token <= last && answer == NO_ID; token++)
		if (token->label && token->label->start == token->start)
			answer = 0;

	features.count = 0;
	add_feature(&features, PHRASE_PREVIOUS_SHAPE, hash_pair(kind, form_shape(before)));
	add_feature(&features, PHRASE_NEXT_SHAPE, hash_pair(kind, form_shape(after)));
	add_feature(&features, PHRASE_LAST_SHAPE, hash_pair(kind, form_shape(last->form)));
	add_feature(&features, PHRASE_FIRST_SHAPE, hash_pair(kind, form_shape(first->form)));
	add_feature(&features, PHRASE_LAST_AND_NEXT_SHAPES,
				hash_pair(form_shape(last->form), form_shape(after)));
	add_feature(&features, PHRASE_HYPHEN,
				hash_pair(kind, passage->reader->tokenizer.text.data[first->end] == '-'));
	add_feature(&features, PHRASE_CAPITALS,
				hash_pair(kind, first->is_capital * 2 + last->is_capital));
	if (!collector || !collector->is_example)
	{
		add_feature(&features, PHRASE_LEMMA, phrase->lemma_hash);
		add_feature(&features, PHRASE_FORM, phrase->hash);
		add_feature(&features, PHRASE_LEMMA_NEXT_SHAPE,
					hash_pair(phrase->lemma_hash, form_shape(after)));
		add_feature(&features, PHRASE_LEMMA_PREVIOUS_SHAPE,
					hash_pair(phrase->lemma_hash, form_shape(before)));
		add_feature(&features, PHRASE_FIRST_LEMMA, hash_pair(kind, first->form->lemma_hash));
		add_feature(&features, PHRASE_FREQUENCY,
					hash_pair(kind, (int) phrase->log_frequency[phrase->likeliest_class]));
	}
	return tagger_choose(tagger, &features, options, lengthof(options), answer, collector,
						 probability) == CHOICE_PHRASE;
}

/* Makes one token of the words of each phrase.  The passage must come from passage_read(). */
void
join_phrases(const Tagger *tagger, Passage *passage, ExampleCollector *collector)
{
	TextReader *reader = passage->reader;
	TaggedToken *tokens = passage->tokens.items;
	size_t kept = 0;

	for (size_t i = 0; i < passage->tokens.count; i++)
	{
		TaggedToken token = tokens[i];
		size_t last = i;
		float4 certainty = token.certainty;
		Token phrase;

		if (token.source && find_phrase(reader, token.source, reader->tokenizer.text.len, &phrase))
			while (last + 1 < passage->tokens.count && tokens[last + 1].start < phrase.end)
				last++;
		if (last > i && is_phrase(tagger, passage, &tokens[i], &tokens[last], phrase.form,
								  collector, &certainty))
		{
			token.form = token.lemmas = phrase.form;
			token.is_clitic = false;
			token.start = phrase.start;
			token.end = phrase.end;
			token.term = phrase.form->lemma == NO_ID
							 ? NO_ID
							 : word_term(passage->signatures, phrase.form->lemma);
			token.nterms = count_terms(&token, &tokens[last]);
			tokens[last] = token; /* where the next token looks for its neighbour */
			i = last;
		}
		token.certainty = certainty;
		if (token.label && (token.label->start != token.start || token.label->end != token.end))
			token.label = NULL;
		tokens[kept++] = token;
	}
	passage->tokens.count = kept;
}
