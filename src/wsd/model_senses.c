/*
 * model_senses.c
 *	  Using a classifier whose labels are synsets' names to choose among a lexicon's senses.
 */
#include "postgres.h"

#include <math.h>

#include "wsd/model_senses.h"

/* Added to every probability, so that a sense that the model has never seen is still possible. */
#define UNSEEN_PROBABILITY 0.002F

/* The model sees no further, in tokens each way. */
#define REACH 100

/* NO_ID if the word has no such label. */
static uint32
find_label(const Classifier *classifier, uint32 word, const Taxonomy *taxonomy, uint32 synset)
{
	uint32 name = strtab_id(&classifier->texts, synset_name(taxonomy, synset));

	for (uint32 label = 0; word != NO_ID && label < classifier->entries.items[word].nlabels;
		 label++)
		if (classifier_labels(classifier, word)[label].name == name)
			return label;
	return NO_ID;
}

static uint32
find_word(const Classifier *classifier, const Lexicon *lexicon, const Sense *sense)
{
	return strtab_id(&classifier->words, folded_word(lexicon, sense->word));
}

/* With spaces between; empty if the model lacks the sense. */
Str
sense_telling_words(const Classifier *classifier, const Lexicon *lexicon, const Sense *sense)
{
	uint32 word = find_word(classifier, lexicon, sense);
	uint32 label = find_label(classifier, word, lexicon->taxonomy, sense->synset);

	return label == NO_ID ? STR("")
						  : strtab_string(&classifier->texts,
										  classifier_labels(classifier, word)[label].telling);
}

/* The token's sentence, with one item for each token. */
static Occurrence
token_occurrence(const Passage *passage, const TaggedToken *token, ByteArray *text)
{
	const TaggedToken *first = token;
	int64 position = 0;

	while (first > passage->tokens.items && token - first < REACH && !first->starts_sentence)
		first--;
	text->count = 0;
	for (const TaggedToken *next = first;
		 next < passage->tokens.items + passage->tokens.count && next - token <= REACH &&
		 (next <= token || !next->starts_sentence);
		 next++)
	{
		Str key = next->form->mark ? (Str){&next->form->mark, 1} : form_key(next->form);

		position += next <= token && key.len > 0;
		for (int i = 0; i < key.len; i++)
			array_push(text, key.data[i] == ' ' ? '_' : key.data[i]);
		array_push(text, ' ');
	}
	return (Occurrence){NULL_STR, {text->items, (int) text->count}, position};
}

/* Adds the log of the model's probability to each sense of the words that it knows. */
void
add_model_scores(const Classifier *classifier, Passage *passage)
{
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;
	ByteArray text = {};

	for_each_token(token, passage)
	{
		uint32 word = NO_ID;
		const float4 *probabilities;
		Occurrence occurrence;

		for_each_candidate(candidate, passage, token)
			word = word == NO_ID ? find_word(classifier, lexicon, candidate->sense) : word;
		if (word == NO_ID || token->count < 2 || token->form->key_len == 0)
			continue;
		occurrence = token_occurrence(passage, token, &text);
		probabilities = classify(classifier, word, &occurrence);
		for_each_candidate(candidate, passage, token)
		{
			uint32 label =
				find_label(classifier, word, lexicon->taxonomy, candidate->sense->synset);

			candidate->score +=
				logf(UNSEEN_PROBABILITY + (label == NO_ID ? 0 : probabilities[label]));
		}
	}
}
