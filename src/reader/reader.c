/*
 * reader.c
 *	  Reads a text against a lexicon.
 *
 * The tokenizer's tokens are corrected by what the lexicon knows:
 *
 * 1. Tokens and punctuation that spell one word become one token: "AT&T", "U.S.", "watch-dog".
 * 2. An apostrophe parts a token that is no word as a whole.  A short ending is a clitic, and stays
 *	  with its word ("John's").  Otherwise the start is one, and becomes a token ("l'eau").
 * 3. A stop word in capitals is a word after all if the lexicon spells one so: "the US said".
 * 4. The gaps between tokens give punctuation, and the lemmas that are symbols.
 *
 * A long text is read in passages, which keeps the memory constant.  Phrases are found on request,
 * since some callers always take them, some weigh them against their words, and some want none.
 */
#include "postgres.h"

#include "reader/phrases.h"
#include "reader/reader.h"
#include "text/shape.h"

/* Further punctuation marks in one gap are passed over. */
#define MAX_MARKS_IN_GAP 3

/* Symbols are looked for only in so many bytes at the start of a gap. */
#define SYMBOL_REACH 64

/* This is enough for an emoji that is made of several. */
#define MAX_SYMBOL_BYTES 32

#define MAX_ENDING_BYTES 2

/* How far from a word, in bytes, other letters tell whether the whole text is in capitals. */
#define CASE_REACH 4

/*
 * Makes the reader read against the table's lexicon, or against none if the table is NULL.  The
 * reader must be zeroed, or in use already.  It keeps its memory in the context from text to text.
 */
void
text_reader_prepare(TextReader *reader, const FormTable *table, MemoryContext context)
{
	MemoryContext caller;

	if (reader->cache.table == table)
		return;
	reader->cache.table = table;
	if (table == NULL)
		return;
	caller = MemoryContextSwitchTo(context);
	form_cache_reset(&reader->cache);
	array_reserve(&reader->tokens, 1);
	MemoryContextSwitchTo(caller);
}

/* NULL_STR is read as an empty text. */
void
text_reader_start(TextReader *reader, Str text)
{
	tokenizer_init(&reader->tokenizer, text.data ? text : STR(""));
	reader->tokens.count = reader->next = 0;
	reader->offset = reader->ordinal = 0;
	reader->at_sentence_start = true;
}

/* Whether a stop word is written as an acronym of the lexicon: "the US said", but not "CALL US". */
static bool
is_acronym(const Lexicon *lexicon, Str text, const Token *token, Str written)
{
	bool is_spelt_so = false;
	bool among_capitals = false;
	bool among_small = false;

	if (token->form->word == NO_ID || !starts_with_capital(str_slice(written, 1, written.len)))
		return false;
	for_each_in(sense, lexicon->senses, token->form->word)
		is_spelt_so |= sense->pos == 'n' &&
					   str_equal(written, strtab_string(&lexicon->spellings, sense->spelling));
	for (int i = Max(token->start - CASE_REACH, 0); i < Min(token->end + CASE_REACH, text.len); i++)
		if (i < token->start || i >= token->end)
		{
			among_capitals |= text.data[i] >= 'A' && text.data[i] <= 'Z';
			among_small |= text.data[i] >= 'a' && text.data[i] <= 'z';
		}
	return is_spelt_so && (among_small || !among_capitals);
}

static void
note_capitals(TextReader *reader, Token *token)
{
	Str text = reader->tokenizer.text;
	Str written = str_slice(text, token->start, token->end - token->ending_bytes);

	if (!starts_with_capital(written))
		return;
	token->is_capital = !reader->at_sentence_start;
	if (token->form->is_stop && is_acronym(reader_lexicon(reader), text, token, written))
		token->form = find_uncommon_form(&reader->cache, form_key(token->form), written);
}

/* Fills in what a token's place in the text tells. */
static pg_attribute_always_inline void
place_word(TextReader *reader, Token *token)
{
	if ((uint8) (reader->tokenizer.text.data[token->start] - 'a') >= 26)
		note_capitals(reader, token);
	token->ordinal = ++reader->ordinal;
	token->starts_sentence = reader->at_sentence_start;
	token->is_stop = token->is_clitic | token->form->is_stop;
	reader->at_sentence_start = false;
}

static inline void
add_word(TextReader *reader, const Token *token)
{
	array_push(&reader->tokens, *token);
	place_word(reader, &reader->tokens.items[reader->tokens.count - 1]);
	reader->offset = token->end;
}

/* A sentence starts after a full stop, even if quotes follow that. */
static Token
mark_token(TextReader *reader, char mark, int offset)
{
	if (mark != '"')
		reader->at_sentence_start = mark_ends_sentence(mark);
	return (Token){mark_form(&reader->cache, mark), STR(""),        offset, offset,
				   .kind = TOKEN_PUNCTUATION,       .is_stop = true};
}

/* Reads the punctuation up to the offset.  A hyphen is none, but a blank line is a full stop. */
static void
add_marks(TextReader *reader, int end)
{
	Str gap = str_slice(reader->tokenizer.text, reader->offset, end);
	Str rest = gap;
	char previous = 0;
	char mark;

	if (reader->ordinal == 0 || gap_is_hyphen(gap))
		return;
	for (int i = 0; i < MAX_MARKS_IN_GAP && (mark = next_mark(&rest)) != 0; i++, previous = mark)
		if (mark != previous)
			array_push(&reader->tokens, mark_token(reader, mark, end - rest.len - 1));
	if (gap.len > 1 && !reader->at_sentence_start && gap_ends_paragraph(gap))
		array_push(&reader->tokens, mark_token(reader, '.', end - 1));
}

/* The lexicon's longest symbol that starts at the offset; its form is NULL if there is none. */
static Token
find_symbol(TextReader *reader, int start, int limit)
{
	Str text = reader->tokenizer.text;
	Token symbol = {.start = start, .kind = TOKEN_SYMBOL};

	CHECK_FOR_INTERRUPTS();
	for (int end = start + 1;
		 end <= Min(limit, start + MAX_SYMBOL_BYTES) && !is_ascii_space(text.data[end - 1]); end++)
	{
		FoldBuffer buffer;
		Str key = fold_word(str_slice(text, start, end), &buffer);

		if (!strtab_find(&reader->cache.table->symbols, key))
			continue;
		symbol.form = find_form(&reader->cache, key);
		symbol.key = form_key(symbol.form);
		symbol.end = end;
	}
	return symbol;
}

static pg_noinline void
add_gap(TextReader *reader, int end)
{
	int reach = strtab_count(&reader->cache.table->symbols) > 0 ? SYMBOL_REACH : 0;
	int limit = Min(end, reader->offset + reach);

	for (int at = reader->offset; at < limit; at = Max(at + 1, reader->offset))
	{
		Token symbol = find_symbol(reader, at, end);

		if (symbol.form == NULL)
			continue;
		add_marks(reader, at);
		add_word(reader, &symbol);
	}
	add_marks(reader, end);
	reader->offset = end;
}

/* The offset of the token's first apostrophe, or of its last.  Sets the offset just after it. */
static int
find_apostrophe(Str text, const Token *token, bool last, int *after)
{
	int found = 0;

	for (int at = token->start + 1; at < token->end - token->ending_bytes && (last || !found); at++)
		if (apostrophe_bytes(str_slice(text, at, token->end)) > 0)
			found = at;
	*after = found + apostrophe_bytes(str_slice(text, found, token->end));
	return found;
}

static const Form *
form_of_span(TextReader *reader, int start, int end)
{
	FoldBuffer buffer;

	return find_form(&reader->cache,
					 fold_word(str_slice(reader->tokenizer.text, start, end), &buffer));
}

/* Adds a token that has an apostrophe, and is no word of the lexicon as it stands. */
static pg_noinline void
add_word_with_clitics(TextReader *reader, Token token)
{
	Str text = reader->tokenizer.text;
	bool is_english = reader_lexicon(reader)->is_english;
	int after;
	int at = find_apostrophe(text, &token, true, &after);
	Token clitic;

	/* In "l'or" the short side is the start, and "ain't" has no word "ain". */
	if (at > 0 && token.end - after <= MAX_ENDING_BYTES && (is_english || at > token.start + 1) &&
		!str_ends_with(token.key, STR("n't")))
	{
		token.form = form_of_span(reader, token.start, at);
		token.ending_bytes = token.end - at;
	}
	at = find_apostrophe(text, &token, false, &after);
	if (at > 0 && token.form->lemma == NO_ID)
	{
		const Form *rest = form_of_span(reader, after, token.end - token.ending_bytes);

		/* In English, such a token is more often a name: "O'Hare" is no hare. */
		if (!is_english || (rest->nbases > 0 && rest->key_len > MAX_ENDING_BYTES &&
							!starts_with_capital(str_slice(text, after, token.end))))
		{
			clitic = (Token){form_of_span(reader, token.start, at), NULL_STR, token.start, at,
							 .is_clitic = true};
			clitic.key = form_key(clitic.form);
			add_word(reader, &clitic);
			token.form = rest;
			token.key = form_key(form_of_span(reader, after, token.end));
			token.start = after;
		}
	}
	add_word(reader, &token);
}

/*
 * Takes up to FORMS_PER_BATCH of the tokenizer's tokens, with their forms, and returns their
 * number.
 */
static int
read_batch(TextReader *reader, FormSpan *spans, TokenKind *kinds)
{
	Tokenizer *tokenizer = &reader->tokenizer;
	Str keys[FORMS_PER_BATCH];
	char folded[2 * MAX_WORD_BYTES]; /* for the keys that differ from their tokens */
	int used = 0;
	int count = 0;

	for (; count < FORMS_PER_BATCH && used <= MAX_WORD_BYTES && tokenizer_next(tokenizer); count++)
	{
		keys[count].data = tokenizer->word.data;
		keys[count].len = tokenizer->word.len;
		if (tokenizer->word.data != tokenizer->token.data)
		{
			keys[count].data = memcpy(folded + used, tokenizer->word.data, tokenizer->word.len);
			used += tokenizer->word.len;
		}
		spans[count].start = tokenizer->offset - tokenizer->token.len;
		spans[count].end = tokenizer->offset;
		kinds[count] = tokenizer->kind;
	}
	find_forms(&reader->cache, keys, spans, count);
	return count;
}

/* Adds a token and the gap before it.  If the passage is full, it returns false instead. */
static pg_attribute_always_inline bool
add_token(TextReader *reader, FormSpan span, TokenKind kind)
{
	Str text = reader->tokenizer.text;
	bool is_compound = false;
	Token *token;

	if (unlikely(may_extend_to_word(text, span)) && kind != TOKEN_ADDRESS)
	{
		FormSpan word = span;

		is_compound = extend_to_word(&reader->cache, text, reader->offset, &word);
		span = word;
	}
	if (span.start > reader->offset + (text.data[reader->offset] == ' '))
		add_gap(reader, span.start);
	if (unlikely(passage_is_full(reader, reader->tokens.count)))
	{
		reader->offset = span.start;
		return false;
	}
	array_reserve(&reader->tokens, 1);
	token = &reader->tokens.items[reader->tokens.count++];
	*token = (Token){span.form, form_key(span.form), span.start,
					 span.end,  .kind = kind,        .is_compound = is_compound};
	if (unlikely(span.form->has_clitic) && !is_compound && kind != TOKEN_ADDRESS)
		add_word_with_clitics(reader, reader->tokens.items[--reader->tokens.count]);
	else
		place_word(reader, token);
	reader->offset = span.end;
	return true;
}

/* Replaces the reader's tokens by those of the next passage.  Returns false at the end. */
bool
read_passage(TextReader *reader)
{
	Str text = reader->tokenizer.text;
	FormSpan spans[FORMS_PER_BATCH];
	TokenKind kinds[FORMS_PER_BATCH];
	int count;

	reader->tokens.count = reader->next = 0;
	if (reader->offset == text.len)
		return false;
	form_cache_trim(&reader->cache);
	tokenizer_init(&reader->tokenizer, text);
	reader->tokenizer.offset = reader->offset;
	while ((count = read_batch(reader, spans, kinds)) > 0)
	{
		/* A token that starts before the offset has become part of a compound. */
		for (int i = 0; i < count; i++)
			if (spans[i].start >= reader->offset && !add_token(reader, spans[i], kinds[i]))
				return true;
	}
	if (reader->offset < text.len)
		add_gap(reader, text.len);
	return reader->tokens.count > 0;
}

/* Whether the tokenizer alone gives this token, so that the phrase filter knows its form. */
static inline bool
is_simple(const Token *token)
{
	return !token->is_compound && token->ending_bytes == 0 && !token->is_clitic;
}

/*
 * Finds the longest lemma that starts at a token of the current passage, takes further ones, and
 * ends by the offset "limit".  Describes it as one token, and returns false if there is none.
 */
bool
find_phrase(TextReader *reader, const Token *first, int limit, Token *phrase)
{
	const Token *end = reader->tokens.items + reader->tokens.count;
	const Token *next = first + 1;
	FormSpan span = {first->form, first->start, first->end};

	if (!first->form->starts_phrase && is_simple(first))
		return false;
	while (next < end && next->kind == TOKEN_PUNCTUATION)
		next++;
	if (next == end || first->kind >= TOKEN_ADDRESS ||
		(is_simple(first) && is_simple(next) &&
		 !forms_may_start_phrase(reader->cache.table, first->form, next->form)) ||
		!extend_to_phrase(&reader->cache, str_slice(reader->tokenizer.text, 0, limit),
						  first > reader->tokens.items ? first[-1].start : 0, &span) ||
		span.end <= next->start)
		return false;

	/* It must end where a token does, and within the passage. */
	while (next + 1 < end && next[1].start < span.end)
		next++;
	if (next->end > span.end || (next + 1 == end && span.end > reader->offset))
		return false;
	*phrase = *first;
	phrase->form = span.form;
	phrase->key = form_key(span.form);
	phrase->start = span.start;
	phrase->end = span.end;
	phrase->ending_bytes = 0;
	phrase->is_stop = phrase->is_clitic = false;
	phrase->is_compound = true;
	return true;
}

/* Like read_word(), but it takes the longest phrase wherever there is one. */
const Token *
read_phrase(TextReader *reader)
{
	const Token *token = read_word(reader);

	if (token == NULL || !find_phrase(reader, token, reader->tokenizer.text.len, &reader->single))
		return token;
	while (reader->next < reader->tokens.count &&
		   reader->tokens.items[reader->next].start < reader->single.end)
		reader->next++;
	return &reader->single;
}

/*
 * Describes the next token of a text that the caller has split itself.  It may be a phrase or
 * punctuation.  Trim the reader's cache between passages.
 */
Token
read_given_token(TextReader *reader, int start, int end)
{
	Str written = str_slice(reader->tokenizer.text, start, end);
	Str bare = strip_marks(written);
	Token token = {form_of_span(reader, start, end), NULL_STR, start, end,
				   .is_clitic = is_clitic(written)};

	if (bare.len == 0 && token.form->nbases == 0)
	{
		char mark = next_mark(&written);

		return mark_token(reader, mark ? mark : '"', start);
	}

	/* Punctuation before a word counts only if the lexicon spells the word with it. */
	if (token.form->word == NO_ID && bare.len > 0 && bare.data > written.data)
		token.form = form_of_span(reader, start + (int) (bare.data - written.data), end);
	token.key = form_key(token.form);
	place_word(reader, &token);
	return token;
}
