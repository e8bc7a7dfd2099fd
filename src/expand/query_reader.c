/*
 * query_reader.c
 *	  Reads web-search syntax.
 *
 * The operands are those that websearch_to_tsquery() finds.  Its parser cannot serve instead: it
 * tells neither where an operand lies nor whether it was quoted, and it fails on a row of dashes.
 * We also take typographic double quotes, which phones put in by themselves, for straight ones.
 */
#include "postgres.h"

#include <utf8proc.h>

#include "miscadmin.h"
#include "tsearch/ts_locale.h"
#include "tsearch/ts_utils.h"

#include "expand/query_reader.h"

typedef struct Character
{
	int width; /* zero at the end; a malformed byte is one character */
	bool is_space;
	bool is_quote;
} Character;

static inline Character
character_at(Str query, int at)
{
	utf8proc_int32_t point;
	utf8proc_category_t category;
	int width;

	CHECK_FOR_INTERRUPTS();
	if (at >= query.len)
		return (Character){0, false};
	if (!IS_HIGHBIT_SET(query.data[at]))
		return (Character){1, is_ascii_space(query.data[at]), query.data[at] == '"'};
	width =
		(int) utf8proc_iterate((const utf8proc_uint8_t *) query.data + at, query.len - at, &point);
	if (width < 1)
		return (Character){1, false};
	category = utf8proc_category(point);
	return (Character){width, category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP,
					   (point >= u'“' && point <= u'‟') || point == u'«' || point == u'»' ||
						   point == u'＂'};
}

static int
skip_spaces(Str query, int at)
{
	for (Character c = character_at(query, at); c.is_space; c = character_at(query, at))
		at += c.width;
	return at;
}

/* The database's locale says what a letter is, as it does for websearch_to_tsquery(). */
static bool
goes_on_word(Str character)
{
	char copy[MAX_MULTIBYTE_CHAR_LEN + 1] = {};
	char first = character.data[0];

	if (character.len == 1 && IS_HIGHBIT_SET(first))
		return false;
	memcpy(copy, character.data, character.len);
	return first == '-' || first == '_' || (first >= '0' && first <= '9') || t_isalpha(copy);
}

/* With nothing after it, "or" is a word. */
static bool
is_or(Str query, int at)
{
	Character next;

	if (query.len - at < 3 || pg_strncasecmp(query.data + at, "or", 2) != 0)
		return false;
	at += 2;
	next = character_at(query, at);
	return !goes_on_word(str_slice(query, at, at + next.width)) &&
		   skip_spaces(query, at + next.width) < query.len;
}

static int
end_of_word(Str query, int at)
{
	for (at += character_at(query, at).width; at < query.len;)
	{
		Character c = character_at(query, at);

		if (c.is_space || ISOPERATOR(query.data + at) || c.is_quote || query.data[at] == ':')
			break;
		at += c.width;
	}
	return at;
}

static int
end_of_quotation(Str query, int at)
{
	for (Character c = character_at(query, at); c.width > 0 && !c.is_quote;
		 c = character_at(query, at))
		at += c.width;
	return at;
}

Operands
read_query(Str query)
{
	Operands operands = {};
	Operand next = {};
	bool after_operand = false;

	for (int at = skip_spaces(query, 0); at < query.len; at = skip_spaces(query, at))
	{
		if (ISOPERATOR(query.data + at))
			at++;
		else if (after_operand)
		{
			after_operand = false;
			next = (Operand){.follows_or = is_or(query, at)};
			at += next.follows_or ? 2 : 0;
		}
		else if (query.data[at] == '-')
		{
			next.is_excluded = !next.is_excluded;
			at++;
		}
		else
		{
			Character first = character_at(query, at);
			int start = first.is_quote ? at + first.width : at;

			at = first.is_quote ? end_of_quotation(query, start) : end_of_word(query, start);
			next.is_quoted = first.is_quote;
			next.text = str_slice(query, start, at);
			array_push(&operands, next);
			at += first.is_quote ? character_at(query, at).width : 0;
			after_operand = true;
		}
	}
	return operands;
}
