/*
 * phrases.c
 *	  Finds a text's phrases and acronyms: the lemmas that one folded token does not show.
 */
#include "postgres.h"

#include "lexicon/morphology.h"
#include "text/shape.h"

#define MAX_PHRASE_WORDS 12

/* How far from a word, in bytes, other letters tell whether the text is in capitals. */
#define CASE_REACH 4

/* The lemma that a key spells, perhaps with the point at "end", which then moves past that. */
static uint32
phrase_lemma(const Lexicon *lexicon, Str text, Str key, int *end)
{
	uint32 lemma = NO_ID;
	FoldBuffer buffer;

	if (*end < text.len && text.data[*end] == '.' && key.len < MAX_WORD_BYTES)
	{
		memcpy(buffer.data, key.data, key.len);
		buffer.data[key.len] = '.';
		lemma = likeliest_lemma(lexicon, (Str){buffer.data, key.len + 1}, ANY_POS);
		*end += lemma != NO_ID;
	}
	return lemma != NO_ID ? lemma : likeliest_lemma(lexicon, key, ANY_POS);
}

/* "the street" is nearly always a street; it takes a capital to make it the noun "the Street". */
static bool
is_article_and_word(const Lexicon *lexicon, Str first, const Tokenizer *second, uint32 phrase)
{
	const uint16 *frequency = lexicon->words[phrase].frequency;

	return lexicon->is_english && (str_equal(first, STR("the")) || str_equal(first, STR("a"))) &&
		   frequency[CLASS_ADJECTIVE] + frequency[CLASS_ADVERB] == 0 &&
		   is_ascii_space(second->gap.data[0]) && !starts_with_capital(second->token) &&
		   likeliest_lemma(lexicon, second->word, ANY_POS) != NO_ID;
}

/*
 * The longest lemma of several tokens that starts with the current one, or NO_ID.  If there is one,
 * the tokenizer moves to its end.  The text must have the lemma's own punctuation, as in
 * "St. Louis", and no other.  Stop words alone make no phrase.
 */
uint32
take_phrase(const Lexicon *lexicon, Tokenizer *tokenizer)
{
	bool only_stops = lemmatize_token(lexicon, tokenizer->word).is_stop;
	int start = (int) (tokenizer->token.data - tokenizer->text.data);
	Str key = tokenizer->word;
	uint32 phrase = NO_ID;
	FoldBuffer buffer;
	Tokenizer ahead;

	tokenizer_init(&ahead, tokenizer->text);
	ahead.offset = tokenizer->offset;
	for (int words = 1; words < MAX_PHRASE_WORDS; words++)
	{
		uint32 lemma;
		int end;

		if (!phrase_may_go_on(lexicon, key) || !tokenizer_next(&ahead) ||
			gap_ends_paragraph(ahead.gap))
			break;
		end = ahead.offset;
		key = fold_word(str_slice(ahead.text, start, end), &buffer);
		only_stops = only_stops && lemmatize_token(lexicon, ahead.word).is_stop;
		lemma = only_stops || key.len == 0 ? NO_ID : phrase_lemma(lexicon, ahead.text, key, &end);
		if (lemma != NO_ID &&
			!(words == 1 && is_article_and_word(lexicon, tokenizer->word, &ahead, lemma)))
		{
			phrase = lemma;
			tokenizer->offset = end;
			tokenizer->token.len = end - start;
		}
	}
	return phrase;
}

/* Whether a stop word's token is an acronym of the lexicon: "the US said", but not "CALL US". */
bool
stop_word_is_acronym(const Lexicon *lexicon, uint32 word, Str text, Str token)
{
	int start = (int) (token.data - text.data);
	bool among_capitals = false;
	bool among_small = false;
	const Sense *sense;

	if (token.len < 2 || !starts_with_capital(str_slice(token, 1, token.len)))
		return false;
	sense = likeliest_sense(lexicon, word, 'n');
	if (sense == NULL || !str_equal(token, strtab_string(&lexicon->spellings, sense->spelling)))
		return false;
	for (int i = Max(start - CASE_REACH, 0); i < Min(start + token.len + CASE_REACH, text.len); i++)
		if (i < start || i >= start + token.len)
		{
			among_capitals |= text.data[i] >= 'A' && text.data[i] <= 'Z';
			among_small |= text.data[i] >= 'a' && text.data[i] <= 'z';
		}
	return among_small || !among_capitals;
}
