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

typedef struct PendingWord
{
	uint32 key;
	WordCounts change;
} PendingWord;

/* Additions that are not written yet.  Common words recur in every batch, and are written once. */
typedef struct Vocabulary
{
	Str space;
	SpaceOptions *options;
	MemoryContext context;
	uint32 last_stored; /* higher keys have no row yet */
	Strtab words;
	ARRAY_OF(PendingWord) pending;
} Vocabulary;

/* The share of maintenance_work_mem that they may take. */
#define VOCABULARY_SHARE 0.25

extern void vocabulary_begin(Vocabulary *vocabulary, Str space, SpaceOptions *options);
extern uint32 *vocabulary_add(Vocabulary *vocabulary, const Strtab *words,
							  const WordCounts *changes);
extern void vocabulary_write(Vocabulary *vocabulary);
extern uint32 *vocabulary_look_up(Str space, const Strtab *words);
extern void vocabulary_subtract(Str space, const uint32 *keys, const WordCounts *changes,
								uint32 nwords);
extern uint32 next_document_key(SpaceOptions *options);
extern void not_in_space(Str space, const char *detail) __attribute__((noreturn));

#endif
