/*
 * tokenizer.c
 *	  Splits a text into tokens, by rules that need no lexicon.
 *
 * A token is a run of letters, digits and combining marks.  It also takes an apostrophe between
 * letters (don't), a point or comma between digits (3.14), and the signs of a name such as C++, F#
 * or AT&T.  A URL, a mail address or a handle is one token.  Anything else separates tokens.
 */
#include "postgres.h"

#include <utf8proc.h>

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

/* The most capitals on either side of an ampersand that joins them. */
#define MAX_INITIALS 2

#define STARTS_TOKEN (CHAR_LOWER | CHAR_DIGIT | CHAR_LETTER)

static const uint8 ascii_classes[256] = {
	['a' ... 'z'] = CHAR_LOWER, ['0' ... '9'] = CHAR_DIGIT, ['A' ... 'Z'] = CHAR_LETTER,
	['\''] = CHAR_APOSTROPHE,   ['`'] = CHAR_APOSTROPHE,    ['.'] = CHAR_POINT,
	[','] = CHAR_POINT,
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
			return point == 0x2018 || point == 0x2019 || point == 0xB4 ? CHAR_APOSTROPHE
																	   : CHAR_SEPARATOR;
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

/* The byte at the offset, or zero outside the text. */
static inline char
byte_at(Str text, int offset)
{
	return offset >= 0 && offset < text.len ? text.data[offset] : '\0';
}

/* Moves over letters, digits and the given ASCII characters, and then back over any of "final". */
static int
skip_run(Str text, int offset, const char *others, const char *final)
{
	int start = offset;
	int width;

	while ((classify(text, offset, &width) & (STARTS_TOKEN | CHAR_MARK)) ||
		   (byte_at(text, offset) != '\0' && strchr(others, text.data[offset])))
		offset += width;
	while (offset > start && strchr(final, text.data[offset - 1]))
		offset--;
	return offset;
}

/* Where the address ends that starts with the token from "start" to "end", or zero if none does. */
static int
find_address_end(Tokenizer *tokenizer, int start, int end)
{
	Str text = tokenizer->text;
	int at_sign;

	if (str_starts_with(str_slice(text, end, text.len), STR("://")) ||
		(end - start == 3 && text.data[end] == '.' &&
		 pg_strncasecmp(text.data + start, "www", 3) == 0))
		return skip_run(text, end, "-._~:/?#@!$&'()*+,;=%", ".,;:!?')");
	if (start < tokenizer->no_mail_before)
		return 0;
	at_sign = tokenizer->no_mail_before = skip_run(text, end, "._%+-", "");
	if (byte_at(text, at_sign) != '@' || !is_ascii_alnum(byte_at(text, at_sign + 1)))
		return 0;
	end = skip_run(text, at_sign + 1, ".-", ".-");
	return memchr(text.data + at_sign, '.', end - at_sign) ? end : 0;
}

/*
 * The signs of "C++" belong to any word, but a single one only to a short name, as in "C#" or "A+".
 */
static int
count_name_signs(Str text, int start, int end)
{
	char sign = text.data[end];
	int count = sign == '+' && byte_at(text, end + 1) == '+' ? 2 : 1;
	char next = byte_at(text, end + count);

	if ((sign != '+' && sign != '#') || !is_ascii_letter(text.data[end - 1]) || next == sign)
		return 0;
	if (count == 1)
		return end - start <= 2 && !is_ascii_alnum(next);
	return is_ascii_letter(next) ? 0 : 2;
}

static int
count_capitals(Str text, int offset)
{
	int count = 0;

	while (count <= MAX_INITIALS && (uint8) (byte_at(text, offset + count) - 'A') < 26)
		count++;
	return count;
}

/* How many more bytes belong to a token if it is the first half of a name such as "AT&T". */
static int
count_joined_initials(Str text, int start, int end)
{
	int count = count_capitals(text, end + 1);

	if (count_capitals(text, start) != end - start || Max(end - start, count) > MAX_INITIALS ||
		count == 0 || is_ascii_alnum(byte_at(text, end + 1 + count)))
		return 0;
	return 1 + count;
}

/* Extends a run of letters and digits over the punctuation that makes it an address or a name. */
static pg_noinline void
extend_token(Tokenizer *tokenizer, int *start, int *end)
{
	Str text = tokenizer->text;
	int address_end = 0;

	if (*start > tokenizer->offset && text.data[*start - 1] == '@' &&
		is_ascii_letter(text.data[*start]) && !is_ascii_alnum(byte_at(text, *start - 2)))
	{
		address_end = skip_run(text, *end, "_", "");
		(*start)--;
	}
	else if (byte_at(text, *end + 1) > ' ')
		address_end = find_address_end(tokenizer, *start, *end);

	if (address_end > 0)
	{
		tokenizer->kind = TOKEN_ADDRESS;
		*end = address_end;
	}
	else if (*end < text.len)
		*end += text.data[*end] == '&' ? count_joined_initials(text, *start, *end)
									   : count_name_signs(text, *start, *end);
}

/* For tokenizer_next(), which takes the easy tokens itself. */
bool
tokenizer_next_slowly(Tokenizer *tokenizer)
{
	Str text = tokenizer->text;
	int start = tokenizer->offset;
	int end;
	int width;
	int seen = 0;

	while (!(classify(text, start, &width) & STARTS_TOKEN))
	{
		if (start >= text.len)
			return false;
		start += width;
	}

	for (end = start;; end += width)
	{
		CharClass class;

		end = skip_small_letters(text, end);
		class = classify(text, end, &width);
		if (class == CHAR_SEPARATOR ||
			(class >= CHAR_APOSTROPHE && !joins(text, end, class, width)))
			break;
		seen |= (int) class;
	}

	tokenizer->kind = (uint8) (text.data[start] - '0') < 10 ? TOKEN_NUMBER : TOKEN_WORD;
	if ((end < text.len && text.data[end] != ' ') || byte_at(text, start - 1) == '@')
	{
		int length = end - start;

		extend_token(tokenizer, &start, &end);
		seen |= end - start > length ? CHAR_MARK : 0;
	}
	tokenizer->gap = str_slice(text, tokenizer->offset, start);
	tokenizer->token = str_slice(text, start, end);
	tokenizer->word = (seen & ~CHAR_DIGIT) == 0 && end - start <= MAX_WORD_BYTES
						  ? tokenizer->token
						  : fold_word(tokenizer->token, &tokenizer->buffer);
	tokenizer->offset = end;
	return true;
}

/* The text from the start of its first token to the end of its last.  Empty if it has no token. */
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

/* The length of the apostrophe that the text starts with, or zero. */
int
apostrophe_bytes(Str text)
{
	int width;

	return classify(text, 0, &width) == CHAR_APOSTROPHE ? width : 0;
}
