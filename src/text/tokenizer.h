/*
 * tokenizer.h
 *	  Splits a text into tokens, by rules that need no lexicon.
 *
 * This is the first stage of reader/reader.h, which is what functions read texts with.
 */
#ifndef LEXSEM_TEXT_TOKENIZER_H
#define LEXSEM_TEXT_TOKENIZER_H

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "port/pg_bswap.h"

#include "text/fold.h"

typedef enum TokenKind : uint8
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

extern bool tokenizer_next_slowly(Tokenizer *tokenizer);
extern Str strip_marks(Str text);
extern int apostrophe_bytes(Str text);

/* The end of the run of small ASCII letters that starts at the offset. */
static inline int
skip_small_letters(Str text, int offset)
{
	const uint64 ones = UINT64CONST(0x0101010101010101);

	/* Testing eight bytes at once saves a mispredicted branch at the end of each word. */
	for (; offset <= text.len - 8; offset += 8)
	{
		uint64 bytes;
		uint64 others; /* the high bit of each byte, up to the first, that is no such letter */

		memcpy(&bytes, text.data + offset, sizeof(bytes));
		bytes = pg_bswap64(pg_hton64(bytes)); /* the first byte becomes the lowest */
		others =
			(bytes | ~(bytes + ones * (0x80 - 'a')) | (bytes + ones * (0x7F - 'z'))) & ones * 0x80;
		if (others != 0)
			return offset + pg_rightmost_one_pos64(others) / 8;
	}
	while (offset < text.len && (uint8) (text.data[offset] - 'a') < 26)
		offset++;
	return offset;
}

/* Moves to the next token, or returns false.  Most tokens are small letters between two spaces. */
static pg_attribute_always_inline bool
tokenizer_next(Tokenizer *tokenizer)
{
	Str text = tokenizer->text;
	int start = tokenizer->offset;
	int end;

	CHECK_FOR_INTERRUPTS();
	if (start >= text.len)
		return false;
	start += text.data[start] == ' ';
	end = skip_small_letters(text, start);
	if (end == start || end - start > MAX_WORD_BYTES || (end < text.len && text.data[end] != ' '))
		return tokenizer_next_slowly(tokenizer);
	tokenizer->kind = TOKEN_WORD;
	tokenizer->gap.data = text.data + tokenizer->offset;
	tokenizer->gap.len = start - tokenizer->offset;
	tokenizer->word.data = tokenizer->token.data = text.data + start;
	tokenizer->word.len = tokenizer->token.len = end - start;
	tokenizer->offset = end;
	return true;
}

#endif
