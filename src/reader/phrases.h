/*
 * phrases.h
 *	  Finds the lemmas that take more of a text than one of the tokenizer's tokens.
 *
 * This is for the reader's own use.  Others call find_phrase() or read_phrase() in reader.h.
 */
#ifndef LEXSEM_READER_PHRASES_H
#define LEXSEM_READER_PHRASES_H

#include "reader/forms.h"

extern IdArray index_phrases(FormTable *table);
extern void note_phrase_start(const FormTable *table, Form *form, ProbeIndex *recorder);
extern bool forms_may_start_phrase(const FormTable *table, const Form *first, const Form *second);
extern bool extend_to_word(FormCache *cache, Str text, int earliest, FormSpan *span);
extern bool extend_to_phrase(FormCache *cache, Str text, int earliest, FormSpan *span);

/* Whether the next token follows the span without a space. */
static inline bool
touches_next_token(Str text, FormSpan span)
{
	return span.end + 1 < text.len && (uint8) text.data[span.end] > ' ' &&
		   (uint8) text.data[span.end + 1] > ' ';
}

/* A quick test, which is false for nearly every token that extend_to_word() leaves as it is. */
static inline bool
may_extend_to_word(Str text, FormSpan span)
{
	return touches_next_token(text, span) || span.form->takes_marks;
}

#endif
