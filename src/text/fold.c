/*
 * fold.c
 *	  The form in which words are compared.
 */
#include "postgres.h"

#include <utf8proc.h>

#include "text/fold.h"

/* Unicode's NFKC_Casefold. */
#define FOLD_OPTIONS                                                                               \
	(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)

#define RIGHT_SINGLE_QUOTE 0x2019

/* Lowers the case, and turns each run of separators between words into one space. */
static Str
fold_ascii(Str word, char *out)
{
	int len = 0;

	for (int i = 0; i < word.len; i++)
	{
		char c = word.data[i];

		if (c >= 'A' && c <= 'Z')
			out[len++] = (char) (c - 'A' + 'a');
		else if (c != '-' && c != '_' && !is_ascii_space(c))
			out[len++] = c;
		else if (len > 0 && out[len - 1] != ' ')
			out[len++] = ' ';
	}
	return (Str){out, len > 0 && out[len - 1] == ' ' ? len - 1 : len};
}

static Str
fold_unicode(Str word, FoldBuffer *buffer)
{
	utf8proc_int32_t points[MAX_WORD_BYTES + 1];
	utf8proc_ssize_t len = utf8proc_decompose((const utf8proc_uint8_t *) word.data, word.len,
											  points, MAX_WORD_BYTES, FOLD_OPTIONS);

	if (len < 0 || len > MAX_WORD_BYTES)
		return STR("");
	for (utf8proc_ssize_t i = 0; i < len; i++)
	{
		utf8proc_category_t category = utf8proc_category(points[i]);

		if (category == UTF8PROC_CATEGORY_PD || category == UTF8PROC_CATEGORY_ZS)
			points[i] = ' ';
		else if (points[i] == RIGHT_SINGLE_QUOTE)
			points[i] = '\'';
	}
	len = utf8proc_reencode(points, len, FOLD_OPTIONS);
	if (len < 0 || len > MAX_WORD_BYTES)
		return STR("");
	return fold_ascii((Str){(const char *) points, (int) len}, buffer->data);
}

/*
 * Removes differences of case, of Unicode form, and between space, hyphen and underscore.  The
 * result is the word itself or lies in the buffer.  It is empty for what cannot be a word.
 */
Str
fold_word(Str word, FoldBuffer *buffer)
{
	bool plain = true;
	char bits = 0;

	if (word.len > MAX_WORD_BYTES)
		return STR("");
	for (int i = 0; i < word.len; i++)
	{
		plain &= (uint8) (word.data[i] - 'a') < 26;
		bits |= word.data[i];
	}
	if (plain)
		return word;
	return IS_HIGHBIT_SET(bits) ? fold_unicode(word, buffer) : fold_ascii(word, buffer->data);
}

/* A lemma as it is shown.  The result replaces what the buffer held. */
Str
spell_with_spaces(Str lemma, ByteArray *buffer)
{
	buffer->count = 0;
	array_reserve(buffer, (size_t) lemma.len + 1);
	for (int i = 0; i < lemma.len; i++)
		buffer->items[i] = (char) (lemma.data[i] == '_' ? ' ' : lemma.data[i]);
	return str_trim((Str){buffer->items, lemma.len});
}

/* Unlike folding, this keeps the spelling.  The result replaces what the buffer held. */
Str
spell_in_lower_case(Str lemma, ByteArray *buffer)
{
	buffer->count = 0;
	array_reserve(buffer, 2 * (size_t) lemma.len + 1);
	for (int i = 0; i < lemma.len;)
	{
		utf8proc_uint8_t *out = (utf8proc_uint8_t *) buffer->items + buffer->count;
		utf8proc_int32_t point;
		utf8proc_ssize_t width = 0;

		if (IS_HIGHBIT_SET(lemma.data[i]))
			width =
				utf8proc_iterate((const utf8proc_uint8_t *) lemma.data + i, lemma.len - i, &point);
		if (width > 0)
		{
			buffer->count += utf8proc_encode_char(utf8proc_tolower(point), out);
			i += (int) width;
		}
		else
			buffer->items[buffer->count++] = (char) pg_ascii_tolower(lemma.data[i++]);
	}
	return (Str){buffer->items, (int) buffer->count};
}
