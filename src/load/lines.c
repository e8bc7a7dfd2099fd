/*
 * lines.c
 *	  Reads a text file by lines and fields, and reports errors with the file's name and line.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"

#include "load/lines.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define EXCERPT_BYTES 60

void
malformed(Place place, const char *format, ...)
{
	char cause[512];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	ereport(ERROR,
			(errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
			 errmsg("file \"%s\", line %lld: %s", place.path, (long long) place.line, cause)));
	pg_unreachable();
}

/* Cuts a text to a length that suits an error message. */
Str
excerpt(Str text)
{
	return (Str){text.data, pg_mbcliplen(text.data, text.len, EXCERPT_BYTES)};
}

/* Parses a non-negative integer in base 10 or 16.  "what" describes it for the error message. */
int32
parse_count(Place place, Str digits, int base, const char *what)
{
	int64 value = digits.len > 0 ? 0 : -1;

	for (int i = 0; i < digits.len && value >= 0; i++)
	{
		char c = (char) (digits.data[i] | 0x20);
		int digit = digits.data[i] >= '0' && digits.data[i] <= '9' ? c - '0'
					: c >= 'a'                                     ? c - 'a' + 10
																   : base;

		value = digit < base && value * base + digit <= PG_INT32_MAX ? value * base + digit : -1;
	}
	if (value < 0)
		malformed(place, "expected %s, not \"%.*s\"", what, STR_ARGS(excerpt(digits)));
	return (int32) value;
}

/* The text must be UTF-8. */
Lines
lines_begin(const char *path, Str text)
{
	int valid = pg_encoding_verifymbstr(PG_UTF8, text.data, text.len);
	Lines lines = {{path, 0}, text, NULL_STR};

	if (valid < text.len)
	{
		for (Str before = {text.data, valid}; before.data; str_split(&before, '\n'))
			lines.place.line++;
		malformed(lines.place, "the text is not UTF-8 (byte 0x%02x)", (uint8) text.data[valid]);
	}
	if (str_starts_with(text, STR(BYTE_ORDER_MARK)))
		lines.rest = str_slice(text, sizeof(BYTE_ORDER_MARK) - 1, text.len);
	return lines;
}

/* Moves to the next line that is not blank, and trims its end.  Lines end in LF, CR or CRLF. */
bool
lines_next(Lines *lines)
{
	while (lines->rest.len > 0)
	{
		const char *start = lines->rest.data;
		int len = 0;
		int next;

		CHECK_FOR_INTERRUPTS();
		while (len < lines->rest.len && start[len] != '\n' && start[len] != '\r')
			len++;
		next = Min(len + 1, lines->rest.len);
		if (next < lines->rest.len && start[len] == '\r' && start[next] == '\n')
			next++;
		lines->rest = str_slice(lines->rest, next, lines->rest.len);
		lines->place.line++;

		while (len > 0 && is_ascii_space(start[len - 1]))
			len--;
		lines->line = (Str){start, len};
		if (len > 0)
			return true;
	}
	return false;
}

/* Returns the line's next field.  Fields are separated by white space. */
Str
lines_word(Lines *lines, const char *what)
{
	Str line = str_trim(lines->line);
	int len = 0;

	CHECK_FOR_INTERRUPTS();
	if (line.len == 0)
		malformed(lines->place, "expected %s, but the line ends; is the file cut off?", what);
	while (len < line.len && !is_ascii_space(line.data[len]))
		len++;
	lines->line = str_slice(line, len, line.len);
	return (Str){line.data, len};
}

int32
lines_number(Lines *lines, int base, const char *what)
{
	return parse_count(lines->place, lines_word(lines, what), base, what);
}
