/*
 * fold.c
 *	  The forms in which words are compared.
 *
 * fold_word() gives a word's key.  Keys are stored in users' tables and models, so its results must
 * not change.  remove_accents() and remove_separators() simplify a key for a looser comparison, and
 * their results are never stored.
 */
#include "postgres.h"

#include <utf8proc.h>

#include "text/fold.h"
#include "util/strtab.h"

/* Unicode's NFKC_Casefold. */
#define FOLD_OPTIONS                                                                               \
	(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)

#define DEVANAGARI_CANDRABINDU 0x0901
#define DEVANAGARI_ANUSVARA 0x0902

/* The characters that people type for an apostrophe. */
bool
is_apostrophe(int32 point)
{
	return point == '\'' || point == '`' || point == 0x00B4 /* acute accent */ ||
		   point == 0x02BC /* modifier letter apostrophe */ || point == 0x2018 || point == 0x2019 ||
		   point == 0x201B /* single quotation marks */ || point == 0x2032 /* prime */ ||
		   point == 0xFF07 /* full-width apostrophe */;
}

/* This comes before normalization, which would make a space and a mark of the acute accent. */
static utf8proc_int32_t
straighten_apostrophe(utf8proc_int32_t point, void *unused)
{
	return is_apostrophe(point) ? '\'' : point;
}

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
		else if (c == '`')
			out[len++] = '\'';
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
	utf8proc_ssize_t len =
		utf8proc_decompose_custom((const utf8proc_uint8_t *) word.data, word.len, points,
								  MAX_WORD_BYTES, FOLD_OPTIONS, straighten_apostrophe, NULL);

	if (len < 0 || len > MAX_WORD_BYTES)
		return STR("");
	for (utf8proc_ssize_t i = 0; i < len; i++)
	{
		utf8proc_category_t category = utf8proc_category(points[i]);

		if (category == UTF8PROC_CATEGORY_PD || category == UTF8PROC_CATEGORY_ZS)
			points[i] = ' ';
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

/*
 * Whether writers may leave the character out.  Most combining marks do not qualify: Indic and
 * Thai vowel signs and Japanese voicing marks are part of the spelling.
 */
static bool
is_optional_mark(utf8proc_int32_t point)
{
	if (point == 0x0640 /* Arabic tatweel */ || point == 0x093C /* Devanagari nukta */)
		return true;
	return utf8proc_category(point) == UTF8PROC_CATEGORY_MN &&
		   (point < 0x0780 /* accents; Cyrillic, Hebrew, Arabic and Syriac marks */ ||
			(point >= 0x1AB0 && point <= 0x1AFF) || (point >= 0x1DC0 && point <= 0x1DFF));
}

/* The plain spelling of a letter that Unicode does not decompose, or NULL. */
static const char *
plain_letters(utf8proc_int32_t point)
{
	static const struct
	{
		utf8proc_int32_t point;
		const char *letters;
	} plain[] = {{u'æ', "ae"}, {u'œ', "oe"}, {u'ø', "o"}, {u'ł', "l"}, {u'đ', "d"},
				 {u'ð', "d"},  {u'þ', "th"}, {u'ħ', "h"}, {u'ı', "i"}, {u'ʻ', "'"}};

	for (size_t i = 0; i < lengthof(plain); i++)
		if (plain[i].point == point)
			return plain[i].letters;
	return NULL;
}

static Str
remove_unicode_accents(Str key, FoldBuffer *buffer)
{
	/* A character decomposes into fewer than two code points for each of its bytes. */
	utf8proc_int32_t points[2 * MAX_WORD_BYTES];
	utf8proc_int32_t kept[4 * MAX_WORD_BYTES + 1];
	utf8proc_ssize_t count =
		utf8proc_decompose((const utf8proc_uint8_t *) key.data, key.len, points, lengthof(points),
						   UTF8PROC_STABLE | UTF8PROC_DECOMPOSE);
	utf8proc_ssize_t len = 0;
	Str result;

	if (count < 0 || count > (utf8proc_ssize_t) lengthof(points))
		return key;
	for (utf8proc_ssize_t i = 0; i < count; i++)
	{
		const char *letters = plain_letters(points[i]);

		if (letters)
			while (*letters)
				kept[len++] = (uint8) *letters++;
		else if (!is_optional_mark(points[i]))
			kept[len++] = points[i] == DEVANAGARI_CANDRABINDU ? DEVANAGARI_ANUSVARA : points[i];
	}
	len = utf8proc_reencode(kept, len, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
	if (len < 0 || len > MAX_WORD_BYTES)
		return key;
	result = (Str){(const char *) kept, (int) len};
	return str_equal(result, key) ? key : fold_ascii(result, buffer->data);
}

static inline bool
is_ascii(Str key)
{
	uint64 bits = 0;
	int i = 0;

	for (; i + 8 <= key.len; i += 8)
		bits |= load_uint64(key.data + i);
	for (; i < key.len; i++)
		bits |= (uint8) key.data[i];
	return (bits & UINT64CONST(0x8080808080808080)) == 0;
}

/*
 * Removes accents and optional vowel marks from a folded word.  The result is the key itself if
 * there are none, and otherwise lies in the buffer, which may be the one that holds the key.
 */
Str
remove_accents(Str key, FoldBuffer *buffer)
{
	return is_ascii(key) ? key : remove_unicode_accents(key, buffer);
}

static inline bool
is_digit_at(Str key, int i)
{
	return i >= 0 && i < key.len && (uint8) (key.data[i] - '0') < 10;
}

/*
 * Removes spaces, which include folded hyphens, and points from a folded word.  Those that are part
 * of a number stay: "3.5" is not "35", "1-2" is not "12", and ".5" is not "5".  The result is the
 * key itself if nothing is removed, and otherwise lies in the buffer.
 */
Str
remove_separators(Str key, FoldBuffer *buffer)
{
	Str result = {buffer->data, 0};

	for (int i = 0; i < key.len; i++)
	{
		char c = key.data[i];

		if ((c != ' ' && c != '.') ||
			(is_digit_at(key, i + 1) && (result.len == 0 || is_digit_at(result, result.len - 1))))
			buffer->data[result.len++] = c;
	}
	return result.len == key.len ? key : result;
}

/*
 * Spells a lemma for display, with spaces for underscores.  The result replaces what the buffer
 * held.
 */
Str
spell_with_spaces(Str lemma, ByteArray *buffer)
{
	buffer->count = 0;
	array_reserve(buffer, (size_t) lemma.len + 1);
	for (int i = 0; i < lemma.len; i++)
		buffer->items[i] = (char) (lemma.data[i] == '_' ? ' ' : lemma.data[i]);
	return str_trim((Str){buffer->items, lemma.len});
}

/*
 * Lowers the case, but unlike folding changes nothing else.  The result replaces what the buffer
 * held.
 */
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
