/*
 * str.h
 *	  A string given by a pointer and a length.  It does not own its bytes, and need not end in NUL.
 */
#ifndef LEXSEM_UTIL_STR_H
#define LEXSEM_UTIL_STR_H

#include "utils/builtins.h"
#if __has_include("varatt.h")
#include "varatt.h"
#endif

/* A Str whose data is NULL stands for SQL's NULL. */
typedef struct Str
{
	const char *data;
	int len;
} Str;

#define NULL_STR ((Str) {NULL, 0})
#define STR(literal) ((Str) {"" literal, sizeof(literal) - 1})

/* The arguments of "%.*s". */
#define STR_ARGS(s) (s).len, (s).data

static inline Str
str_from_cstring(const char *string)
{
	return string ? (Str) {string, (int) strlen(string)} : NULL_STR;
}

/* The bytes of a text, synset or bytea value, detoasted if need be. */
static inline Str
str_from_datum(Datum datum)
{
	struct varlena *value = (struct varlena *) DatumGetPointer(datum);

	if (unlikely(VARATT_IS_EXTERNAL(value) || VARATT_IS_COMPRESSED(value)))
		value = pg_detoast_datum_packed(value);
	return (Str) {VARDATA_ANY(value), (int) VARSIZE_ANY_EXHDR(value)};
}

#define PG_GETARG_STR(n) (PG_ARGISNULL(n) ? NULL_STR : str_from_datum(PG_GETARG_DATUM(n)))

static inline Datum
str_to_datum(Str s)
{
	return PointerGetDatum(cstring_to_text_with_len(s.data, s.len));
}

/* Returns a palloc'd copy that ends in NUL, or NULL for NULL_STR. */
static inline char *
str_to_cstring(Str s)
{
	char *copy;

	if (s.data == NULL)
		return NULL;
	copy = palloc(s.len + 1);
	memcpy(copy, s.data, s.len);
	copy[s.len] = '\0';
	return copy;
}

static inline Str
str_copy(Str s)
{
	return (Str) {str_to_cstring(s), s.len};
}

static inline bool
str_equal(Str a, Str b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static inline int
str_compare(Str a, Str b)
{
	int order = memcmp(a.data, b.data, Min(a.len, b.len));

	return order != 0 ? order : a.len - b.len;
}

static inline Str
str_slice(Str s, int from, int to)
{
	Assert(0 <= from && from <= to && to <= s.len);
	return (Str) {s.data + from, to - from};
}

static inline bool
str_starts_with(Str s, Str prefix)
{
	return s.len >= prefix.len && memcmp(s.data, prefix.data, prefix.len) == 0;
}

static inline bool
str_ends_with(Str s, Str suffix)
{
	return s.len >= suffix.len && memcmp(s.data + s.len - suffix.len, suffix.data, suffix.len) == 0;
}

static inline bool
is_ascii_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool
is_ascii_letter(char c)
{
	return (uint8) ((c | 0x20) - 'a') < 26;
}

static inline bool
is_ascii_alnum(char c)
{
	return is_ascii_letter(c) || (uint8) (c - '0') < 10;
}

static inline bool
str_has_space(Str s)
{
	return memchr(s.data, ' ', s.len) != NULL;
}

static inline Str
str_trim(Str s)
{
	while (s.len > 0 && is_ascii_space(s.data[0]))
		s = str_slice(s, 1, s.len);
	while (s.len > 0 && is_ascii_space(s.data[s.len - 1]))
		s.len--;
	return s;
}

/*
 * Returns the part of *rest before the first separator, and advances *rest past that separator.  If
 * there is none, returns all of *rest and sets it to NULL_STR.
 */
static inline Str
str_split(Str *rest, char separator)
{
	Str head = *rest;
	const char *end = head.data ? memchr(head.data, separator, head.len) : NULL;

	if (end == NULL)
	{
		*rest = NULL_STR;
		return head;
	}
	*rest = str_slice(head, (int) (end - head.data) + 1, head.len);
	return (Str) {head.data, (int) (end - head.data)};
}

#endif
