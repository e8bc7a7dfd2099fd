/*
 * fold.h
 *	  The forms in which words are compared.
 */
#ifndef LEXSEM_TEXT_FOLD_H
#define LEXSEM_TEXT_FOLD_H

#include "util/array.h"
#include "util/str.h"

/* Nothing longer is a word, before or after folding. */
#define MAX_WORD_BYTES 1000

typedef struct FoldBuffer
{
	char data[MAX_WORD_BYTES + 1];
} FoldBuffer;

extern Str fold_word(Str word, FoldBuffer *buffer);
extern Str remove_accents(Str key, FoldBuffer *buffer);
extern Str remove_separators(Str key, FoldBuffer *buffer);
extern bool is_apostrophe(int32 point);
extern Str spell_with_spaces(Str lemma, ByteArray *buffer);
extern Str spell_in_lower_case(Str lemma, ByteArray *buffer);

#endif
