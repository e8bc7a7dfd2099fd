/*
 * tokenizer.h
 *	  Splits a text into tokens, by rules that need no lexicon.
 *
 * This is the first stage of reader/reader.h, which is what functions read texts with.
 */
#ifndef LEXSEM_TEXT_TOKENIZER_H
#define LEXSEM_TEXT_TOKENIZER_H

#include "text/fold.h"

typedef enum TokenKind
{
	TOKEN_WORD,
	TOKEN_NUMBER,  /* it starts with a digit */
	TOKEN_ADDRESS, /* a URL, a mail address or a handle */

	/* Only the reader makes these. */
	TOKEN_SYMBOL, /* a lemma without letters or digits, such as "+" */
	TOKEN_PUNCTUATION
} TokenKind;

typedef struct Tokenizer
{
	Str text;
	int offset;         /* where the search for the next token starts */
	int no_mail_before; /* no mail address starts before this offset */

	/* The current token.  These last until the next one is read. */
	TokenKind kind;
	Str token; /* as written */
	Str word;  /* folded; empty if the token is too long to be a word */
	Str gap;   /* what lies between it and the token before */
	FoldBuffer buffer;
} Tokenizer;

static inline void
tokenizer_init(Tokenizer *tokenizer, Str text)
{
	tokenizer->text = text;
	tokenizer->offset = 0;
	tokenizer->no_mail_before = 0;
}

extern bool tokenizer_next(Tokenizer *tokenizer);
extern Str strip_marks(Str text);
extern int apostrophe_bytes(Str text);

#endif
