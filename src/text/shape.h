/*
 * shape.h
 *	  What the way a text is written tells beside its words: capitals and punctuation.
 */
#ifndef LEXSEM_TEXT_SHAPE_H
#define LEXSEM_TEXT_SHAPE_H

#include "util/str.h"

extern bool starts_with_capital(Str word);
extern bool is_clitic(Str token);
extern char next_mark(Str *gap);
extern bool gap_ends_paragraph(Str gap);
extern bool gap_is_hyphen(Str gap);
extern int count_characters(Str text);

/* Whether what next_mark() gave may end a sentence. */
static inline bool
mark_ends_sentence(char mark)
{
	return mark == '.' || mark == '!' || mark == '?';
}

#endif
