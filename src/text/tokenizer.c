/*
 * tokenizer.c
 *	  Splits a text into words.
 *
 * A token is a run of letters, digits and combining marks.  An apostrophe between letters belongs
 * to it (don't), as does a point or comma between digits (3.14).  Anything else separates tokens.
 */
#include "postgres.h"

#include <utf8proc.h>

#include "miscadmin.h"

#include "text/tokenizer.h"

typedef enum CharClass
{
	CHAR_SEPARATOR = 0,
	CHAR_LOWER = 1, /* ASCII that folding leaves alone */
	CHAR_DIGIT = 2,
	CHAR_LETTER = 4,
	CHAR_MARK = 8, /* goes on a token, but starts none */
	CHAR_APOSTROPHE = 16,
	CHAR_POINT = 32
} CharClass;

#define STARTS_TOKEN (CHAR_LOWER | CHAR_DIGIT | CHAR_LETTER)

static const uint8 ascii_classes[256] = {
	['a' ... 'z'] = CHAR_LOWER, ['0' ... '9'] = CHAR_DIGIT, ['A' ... 'Z'] = CHAR_LETTER,
	['\''] = CHAR_APOSTROPHE,   ['.'] = CHAR_POINT,         [','] = CHAR_POINT,
};

static CharClass
classify_unicode(Str rest, int *width)
{
	utf8proc_int32_t point;

	CHECK_FOR_INTERRUPTS();
	*width = (int) utf8proc_iterate((const utf8proc_uint8_t *) rest.data, rest.len, &point);
	if (*width < 1)
	{
		*width = 1;
		return CHAR_SEPARATOR;
	}
	switch (utf8proc_category(point))
	{
		case UTF8PROC_CATEGORY_LU:
		case UTF8PROC_CATEGORY_LL:
		case UTF8PROC_CATEGORY_LT:
		case UTF8PROC_CATEGORY_LM:
		case UTF8PROC_CATEGORY_LO:
		case UTF8PROC_CATEGORY_ND:
		case UTF8PROC_CATEGORY_NL:
			return CHAR_LETTER;
		case UTF8PROC_CATEGORY_MN:
		case UTF8PROC_CATEGORY_MC:
		case UTF8PROC_CATEGORY_ME:
			return CHAR_MARK;
		case UTF8PROC_CATEGORY_CF: /* joiners and soft hyphens, but not the zero-width space */
			return point == 0x200B ? CHAR_SEPARATOR : CHAR_MARK;
		default:
			return point == 0x2019 ? CHAR_APOSTROPHE : CHAR_SEPARATOR;
	}
}

static inline CharClass
classify(Str text, int offset, int *width)
{
	*width = 1;
	if (offset >= text.len)
		return CHAR_SEPARATOR;
	if (likely(!IS_HIGHBIT_SET(text.data[offset])))
		return ascii_classes[(uint8) text.data[offset]];
	return classify_unicode(str_slice(text, offset, text.len), width);
}

/* Whether the apostrophe or point at the offset lies inside a token. */
static bool
joins(Str text, int offset, CharClass class, int width)
{
	CharClass next = classify(text, offset + width, &width);

	if (class == CHAR_POINT)
		return next == CHAR_DIGIT && ascii_classes[(uint8) text.data[offset - 1]] == CHAR_DIGIT;
	return (next & (CHAR_LOWER | CHAR_LETTER)) != 0;
}

bool
tokenizer_next(Tokenizer *tokenizer)
{
	Str text = tokenizer->text;
	int start = tokenizer->offset;
	int end;
	int width;
	int seen = 0;

	CHECK_FOR_INTERRUPTS();
	while (!(classify(text, start, &width) & STARTS_TOKEN))
	{
		if (start >= text.len)
			return false;
		start += width;
	}

	for (end = start;; end += width)
	{
		CharClass class;

		while (end < text.len && (uint8) (text.data[end] - 'a') < 26)
			end++;
		class = classify(text, end, &width);
		if (class == CHAR_SEPARATOR ||
			(class >= CHAR_APOSTROPHE && !joins(text, end, class, width)))
			break;
		seen |= (int) class;
	}

	tokenizer->gap = str_slice(text, tokenizer->offset, start);
	tokenizer->token = str_slice(text, start, end);
	tokenizer->word = (seen & ~CHAR_DIGIT) == 0 && end - start <= MAX_WORD_BYTES
						  ? tokenizer->token
						  : fold_word(tokenizer->token, &tokenizer->buffer);
	tokenizer->offset = end;
	return true;
}

/* Whether it holds a blank line. */
bool
gap_ends_paragraph(Str gap)
{
	(void) str_split(&gap, '\n');
	(void) str_split(&gap, '\n');
	return gap.data != NULL;
}

/* From its first token to its last.  Empty if it has none. */
Str
strip_marks(Str text)
{
	Tokenizer tokenizer;
	int start;
	int end;

	tokenizer_init(&tokenizer, text);
	if (!tokenizer_next(&tokenizer))
		return STR("");
	start = tokenizer.gap.len;
	do
		end = tokenizer.offset;
	while (tokenizer_next(&tokenizer));
	return str_slice(text, start, end);
}

/* As they are written.  False if the text has fewer. */
bool
first_two_tokens(Str text, Str *tokens)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	for (int i = 0; i < 2; i++)
	{
		if (!tokenizer_next(&tokenizer))
			return false;
		tokens[i] = tokenizer.token;
	}
	return true;
}
