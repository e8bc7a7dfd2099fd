/*
 * vocabulary.h
 *	  Keeps a space's words, with their keys and counts, in lexsem.vocabulary.
 */
#ifndef LEXSEM_VOCABULARY_H
#define LEXSEM_VOCABULARY_H

#include "space/options.h"

#define VOCABULARY_COLUMNS                                                                         \
	COLUMNS({"space", COLUMN_TEXT}, {"word", COLUMN_TEXT}, {"key", COLUMN_INT4},                   \
			{"count", COLUMN_INT8}, {"documents", COLUMN_INT8}, {"merged", COLUMN_INT8})

#define DOCUMENT_COLUMNS                                                                           \
	COLUMNS({"space", COLUMN_TEXT}, {"id", COLUMN_TEXT}, {"key", COLUMN_INT4},                     \
			{"tokens", COLUMN_TEXT})

typedef struct WordCounts
{
	int64 count;
	int64 documents;
	int64 merged; /* what add_counts() gave it, as a word and as a context */
} WordCounts;

extern uint32 *vocabulary_add(Str space, SpaceOptions *options, const Strtab *words,
							  const WordCounts *changes);
extern uint32 *vocabulary_look_up(Str space, const Strtab *words);
extern void vocabulary_subtract(Str space, const uint32 *keys, const WordCounts *changes,
								uint32 nwords);
extern uint32 next_document_key(SpaceOptions *options);
extern void not_in_space(Str space, const char *detail) __attribute__((noreturn));

#endif
