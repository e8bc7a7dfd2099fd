/*
 * phrases.c
 *	  Finds a text's phrases and acronyms: the lemmas that one folded token does not show.
 */
#include "postgres.h"

#include "reader/phrases.h"
#include "text/shape.h"

#define MAX_PHRASE_WORDS 12

/* How far from a word, in bytes, other letters tell whether the text is in capitals. */
#define CASE_REACH 4

/* Of the punctuation before a lemma's first token, and of that after its last. */
#define MAX_MARK_BYTES 4

/* How many bytes from the offset on, in the step's direction, may be a lemma's punctuation. */
static inline int
count_marks(Str text, int offset, int step)
{
	int count = 0;

	for (; count < MAX_MARK_BYTES && offset >= 0 && offset < text.len; offset += step, count++)
		if (is_ascii_space(text.data[offset]) || is_ascii_alnum(text.data[offset]))
			break;
	return count;
}

/* The point does not start a word in "example.net" or in "so...net". */
static bool
mark_may_start_word(Str text, int offset)
{
	return offset == 0 ||
		   !(is_ascii_alnum(text.data[offset - 1]) || text.data[offset - 1] == text.data[offset]);
}

/*
 * Widens a span of the text, which folds to "bare", over the punctuation that makes it the longest
 * word with a lemma.  Returns that word, or NO_ID.
 */
static uint32
widen_span(const Lexicon *lexicon, Str text, Str bare, Str *span)
{
	int start = (int) (span->data - text.data);
	int end = start + span->len;
	int first = start - count_marks(text, start - 1, -1);
	int last = end + count_marks(text, end, 1);
	uint32 found = NO_ID;
	int longest = bare.len;

	if (last - first == span->len || !strtab_find(&lexicon->marked, bare))
		return NO_ID;
	for (int from = start; from >= first; from--)
		for (int to = end; to <= last && (from == start || mark_may_start_word(text, from)); to++)
		{
			FoldBuffer buffer;
			Str key = fold_word(str_slice(text, from, to), &buffer);
			uint32 word = key.len > longest ? strtab_id(&lexicon->keys, key) : NO_ID;

			if (word == NO_ID || lexicon->words[word].lemma == NO_ID ||
				strip_marks(key).len != bare.len)
				continue;
			found = word;
			longest = key.len;
			*span = str_slice(text, from, to);
		}
	return found;
}

/* Whether the marks that make a key of a token's bare word could be the sentence's own. */
static bool
adds_quote_or_stop(Str key, Str bare)
{
	return str_starts_with(key, bare) ? strchr(".!?'", key.data[bare.len]) != NULL
									  : key.data[0] == '\'';
}

/* A point is more likely a full stop, unless the token has a capital or is no word without it. */
static bool
may_be_abbreviation(const Lexicon *lexicon, const Tokenizer *tokenizer)
{
	TokenLemma lemma = lemmatize_token(lexicon, tokenizer->word);

	return !lemma.is_stop && (lemma.word == NO_ID || starts_with_capital(tokenizer->token));
}

static void
move_to_span(Tokenizer *tokenizer, Str span)
{
	tokenizer->gap.len = Max((int) (span.data - tokenizer->gap.data), 0);
	tokenizer->token = span;
	tokenizer->offset = (int) (span.data - tokenizer->text.data) + span.len;
}

/*
 * The lemma that the current token makes with the punctuation beside it, such as "C++" or ".NET",
 * or NO_ID.  If there is one, that becomes the token.  Callers that compare texts want no
 * abbreviations, since people write "Ltd." and "Ltd" alike.
 */
uint32
take_marks(const Lexicon *lexicon, Tokenizer *tokenizer, bool abbreviations)
{
	Str span = tokenizer->token;
	uint32 word = widen_span(lexicon, tokenizer->text, tokenizer->word, &span);

	if (word == NO_ID ||
		(adds_quote_or_stop(strtab_string(&lexicon->keys, word), tokenizer->word) &&
		 !(abbreviations && may_be_abbreviation(lexicon, tokenizer))))
		return NO_ID;
	move_to_span(tokenizer, span);
	tokenizer->word = strtab_string(&lexicon->keys, word);
	return lexicon->words[word].lemma;
}

/* The lemma that a span spells, which folds to the key.  It may be widened. */
static uint32
phrase_lemma(const Lexicon *lexicon, Str text, Str key, Str *span)
{
	uint32 word = widen_span(lexicon, text, key, span);

	return word != NO_ID ? lexicon->words[word].lemma : likeliest_lemma(lexicon, key, ANY_POS);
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
 * The longest lemma of several tokens that starts with the current one, or else what take_marks()
 * gives.  If there is one, the tokenizer moves to its end.  The text must have the lemma's own
 * punctuation, as in "St. Louis", and no other.  Stop words alone make no phrase, unless only
 * punctuation joins them, as in "AT&T".
 */
uint32
take_phrase(const Lexicon *lexicon, Tokenizer *tokenizer)
{
	bool only_stops = is_stop_token(lexicon, tokenizer->word);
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
		Str span;

		if (!phrase_may_go_on(lexicon, key) || !tokenizer_next(&ahead) ||
			gap_ends_paragraph(ahead.gap))
			break;
		span = str_slice(ahead.text, start, ahead.offset);
		key = fold_word(span, &buffer);
		only_stops = only_stops && is_stop_token(lexicon, ahead.word);
		if (key.len == 0 || (only_stops && str_has_space(key)))
			continue;
		lemma = phrase_lemma(lexicon, ahead.text, key, &span);
		if (lemma != NO_ID &&
			!(words == 1 && is_article_and_word(lexicon, tokenizer->word, &ahead, lemma)))
		{
			phrase = lemma;
			move_to_span(tokenizer, span);
		}
	}
	return phrase != NO_ID ? phrase : take_marks(lexicon, tokenizer, false);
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
