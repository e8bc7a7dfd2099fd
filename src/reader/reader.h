/*
 * reader.h
 *	  The one way to read a text: its tokens, their lemmas, and the phrases that start at them.
 *
 * Prepare a reader for a lexicon, start it on a text, and then call read_word() or read_phrase()
 * until they give NULL.  A caller that wants the punctuation too, or has to look ahead, takes a
 * passage at a time with read_passage().
 *
 * Classifiers and plain spaces depend on no lexicon.  A reader without one gives the tokenizer's
 * tokens, without forms, and only through read_word().
 */
#ifndef LEXSEM_READER_READER_H
#define LEXSEM_READER_READER_H

#include "reader/forms.h"
#include "text/tokenizer.h"

/* A passage ends with the first sentence that passes this many tokens, or else a quarter later. */
#define PASSAGE_TOKENS 4000

/* A token and its form last until the reader moves on to the next passage. */
typedef struct Token
{
	const Form *form; /* without its clitic ending, if it has one */
	Str key;          /* the whole token, folded; empty if it is too long to be a word */
	int start;        /* in bytes */
	int end;
	int ordinal; /* from one; punctuation is not counted */
	TokenKind kind;
	uint8 ending_bytes; /* the length of a clitic ending, such as the 's of "John's" */
	bool is_stop;       /* it is a stop word or a clitic, and tells nothing about the topic */
	bool is_clitic;     /* it leans on another word, as the l' of "l'eau" does */
	bool is_compound;   /* it is a lemma that the tokenizer alone would have split */
	bool starts_sentence;
	bool is_capital; /* it starts with a capital, but starts no sentence */
} Token;

typedef struct TextReader
{
	FormCache cache;
	ARRAY_OF(Token) tokens; /* the current passage */
	size_t next;            /* the first of them that read_word() has not passed */
	Token single;           /* a token that is in no passage */

	Tokenizer tokenizer;
	int offset; /* of the first byte that is in no token yet */
	int ordinal;
	bool at_sentence_start;
} TextReader;

extern void text_reader_prepare(TextReader *reader, const FormTable *table, MemoryContext context);
extern void text_reader_start(TextReader *reader, Str text);
extern bool read_passage(TextReader *reader);
extern bool find_phrase(TextReader *reader, const Token *first, int limit, Token *phrase);
extern const Token *read_phrase(TextReader *reader);
extern Token read_given_token(TextReader *reader, int start, int end);

static inline const Lexicon *
reader_lexicon(const TextReader *reader)
{
	return reader->cache.table->definitions->lexicon;
}

/* Starts a reader without a lexicon.  It need not be zeroed or prepared. */
static inline void
text_reader_start_plain(TextReader *reader, Str text)
{
	reader->cache.table = NULL;
	text_reader_start(reader, text);
}

/* The next token that is not punctuation, or NULL at the end of the text. */
static inline const Token *
read_word(TextReader *reader)
{
	Tokenizer *tokenizer = &reader->tokenizer;

	if (reader->cache.table == NULL)
	{
		if (!tokenizer_next(tokenizer))
			return NULL;
		reader->single = (Token) {NULL,
								  tokenizer->word,
								  tokenizer->offset - tokenizer->token.len,
								  tokenizer->offset,
								  ++reader->ordinal,
								  tokenizer->kind};
		return &reader->single;
	}
	while (reader->next < reader->tokens.count || read_passage(reader))
		if (reader->tokens.items[reader->next++].kind != TOKEN_PUNCTUATION)
			return &reader->tokens.items[reader->next - 1];
	return NULL;
}

/* The token as the text has it. */
static inline Str
token_text(const TextReader *reader, const Token *token)
{
	return str_slice(reader->tokenizer.text, token->start, token->end);
}

/* Whether a passage of so many tokens should end here. */
static inline bool
passage_is_full(const TextReader *reader, size_t ntokens)
{
	return ntokens >= PASSAGE_TOKENS &&
		   (reader->at_sentence_start || ntokens >= PASSAGE_TOKENS * 5 / 4);
}

#endif
