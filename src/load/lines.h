/*
 * lines.h
 *	  Reads a text file by lines and fields, and reports errors with the file's name and line.
 */
#ifndef LEXSEM_LOAD_LINES_H
#define LEXSEM_LOAD_LINES_H

#include "util/str.h"

typedef struct Place
{
	const char *path;
	int64 line;
} Place;

typedef struct Lines
{
	Place place;
	Str rest; /* of the file */
	Str line; /* what is left of the current line */
} Lines;

[[noreturn]] extern void malformed(Place place, const char *format, ...) pg_attribute_printf(2, 3);
extern Str excerpt(Str text);
extern int32 parse_count(Place place, Str digits, int base, const char *what);

extern Lines lines_begin(const char *path, Str text);
extern bool lines_next(Lines *lines);
extern Str lines_word(Lines *lines, const char *what);
extern int32 lines_number(Lines *lines, int base, const char *what);

#endif
