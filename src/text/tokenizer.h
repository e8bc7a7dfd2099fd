/*
 * tokenizer.h
 *	  Splits a text into words.
 */
#ifndef LEXSEM_TEXT_TOKENIZER_H
#define LEXSEM_TEXT_TOKENIZER_H

#include "text/fold.h"

typedef struct Tokenizer
{
	Str text;
	int offset;

	/* The current token; these last until the next one. */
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
}

extern bool tokenizer_next(Tokenizer *tokenizer);
extern Str strip_marks(Str text);
extern bool first_two_tokens(Str text, Str *tokens);
extern bool gap_ends_paragraph(Str gap);

#endif
