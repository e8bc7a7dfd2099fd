/*
 * shape.c
 *	  What the way a text is written tells beside its words: capitals and punctuation.
 */
#include "postgres.h"

#include <utf8proc.h>

#include "mb/pg_wchar.h"

#include "text/shape.h"
#include "text/tokenizer.h"

#define DANDA 0x0964
#define HYPHEN 0x2010
#define EN_DASH 0x2013
#define IDEOGRAPHIC_FULL_STOP 0x3002

/* Takes the first character off the text.  The result is negative if the bytes are not UTF-8. */
static utf8proc_int32_t
take_character(Str *text)
{
	utf8proc_int32_t point = (uint8) text->data[0];
	int width = 1;

	if (IS_HIGHBIT_SET(point))
		width = (int) utf8proc_iterate((const utf8proc_uint8_t *) text->data, text->len, &point);
	*text = str_slice(*text, Max(width, 1), text->len);
	return point;
}

bool
starts_with_capital(Str word)
{
	utf8proc_int32_t point;

	if (word.len == 0 || !IS_HIGHBIT_SET(word.data[0]))
		return word.len > 0 && word.data[0] >= 'A' && word.data[0] <= 'Z';
	point = take_character(&word);
	return utf8proc_isupper(Max(point, 0));
}

/* Whether the token is an ending such as 's or n't, which the Penn Treebank's rules split off. */
bool
is_clitic(Str token)
{
	return (token.len > 1 && token.len < 4 && token.data[0] == '\'' && token.data[1] != '\'') ||
		   str_equal(token, STR("n't"));
}

/* The ASCII punctuation mark that plays the same part as the character, or zero if none does. */
static char
plain_mark(utf8proc_int32_t point)
{
	if (point <= ' ' || point == '_')
		return 0;
	if (point == '`' || point == '\'')
		return '"';
	if (point < 128)
		return (char) point;
	if (point == DANDA || point == IDEOGRAPHIC_FULL_STOP)
		return '.';
	switch (utf8proc_category(point))
	{
		case UTF8PROC_CATEGORY_PI:
		case UTF8PROC_CATEGORY_PF:
			return '"';
		case UTF8PROC_CATEGORY_PD:
			return '-';
		case UTF8PROC_CATEGORY_SC:
			return '$';
		case UTF8PROC_CATEGORY_PO:
			return ',';
		default:
			return 0;
	}
}

/* Takes the next punctuation mark off the gap between two tokens.  Zero if there is none. */
char
next_mark(Str *gap)
{
	char mark = 0;

	while (gap->len > 0 && mark == 0)
		mark = plain_mark(take_character(gap));
	return mark;
}

/* Whether the gap between two tokens holds a blank line. */
bool
gap_ends_paragraph(Str gap)
{
	(void) str_split(&gap, '\n');
	(void) str_split(&gap, '\n');
	return gap.data != NULL;
}

/*
 * Whether the gap is a hyphen or an en dash.  An apostrophe may stand beside it, as in nor'-east.
 */
bool
gap_is_hyphen(Str gap)
{
	utf8proc_int32_t point;

	gap = str_slice(gap, apostrophe_bytes(gap), gap.len);
	point = gap.len > 0 ? take_character(&gap) : 0;
	return (point == '-' || (point >= HYPHEN && point <= EN_DASH)) &&
		   gap.len == apostrophe_bytes(gap);
}

/* Counts characters as SQL's length() does. */
int
count_characters(Str text)
{
	int count = text.len;

	if (GetDatabaseEncoding() == PG_UTF8)
		for (int i = 0; i < text.len; i++)
			count -= ((uint8) text.data[i] & 0xC0) == 0x80;
	return count;
}
