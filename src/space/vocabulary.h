/*
 * vocabulary.h
 *	  Keeps a space's words, with their keys and counts, in lexsem.vocabulary.
 *
 * A word has a number and a key.  Numbers are given in the order of first use, so they are small
 * and unique; the stored counts and texts use them, and users never see them.  The key names the
 * word in vectors.  It is a hash of the word, which two words may share.
 *
 * While a change goes to the journal, these functions put new words and counts there instead.
 *
 * Release 0.1.0 used the number as the key.  Its rows keep those keys, and their "number" is NULL.
 */
#ifndef LEXSEM_SPACE_VOCABULARY_H
#define LEXSEM_SPACE_VOCABULARY_H

#include "space/journal.h"

#define VOCABULARY_COLUMNS                                                                         \
	COLUMNS({"space", COLUMN_TEXT}, {"word", COLUMN_TEXT}, {"key", COLUMN_INT4},                   \
			{"count", COLUMN_INT8}, {"documents", COLUMN_INT8}, {"merged", COLUMN_INT8},           \
			{"number", COLUMN_INT4})

#define DOCUMENT_COLUMNS                                                                           \
	COLUMNS({"space", COLUMN_TEXT}, {"id", COLUMN_TEXT}, {"key", COLUMN_INT4},                     \
			{"tokens", COLUMN_TEXT})

#define DENSE_COLUMNS                                                                              \
	COLUMNS({"space", COLUMN_TEXT}, {"word", COLUMN_TEXT}, {"vector", COLUMN_FLOAT4_ARRAY})

typedef struct PendingWord
{
	uint32 number;
	WordCounts change;
} PendingWord;

/* Additions that are not written yet.  Common words recur in every batch, and are written once. */
typedef struct Vocabulary
{
	Str space;
	SpaceOptions *options;
	JournalWriter *journal;
	MemoryContext context;
	uint32 last_stored; /* higher numbers have no row yet */
	Strtab words;
	ARRAY_OF(PendingWord) pending;
	IdArray emptied; /* the numbers of words whose counts may have fallen to zero */
} Vocabulary;

/* The share of maintenance_work_mem that pending additions may take. */
#define VOCABULARY_SHARE 0.25

extern uint32 word_key(Str word);
extern void vocabulary_begin(Vocabulary *vocabulary, Str space, SpaceOptions *options,
							 JournalWriter *journal);
extern uint32 *vocabulary_add(Vocabulary *vocabulary, const Strtab *words,
							  const WordCounts *changes);
extern void vocabulary_write(Vocabulary *vocabulary);
extern uint32 *vocabulary_look_up(const Vocabulary *vocabulary, const Strtab *words, bool *is_old);
extern void vocabulary_subtract(Vocabulary *vocabulary, const uint32 *numbers,
								const WordCounts *changes, uint32 nwords);
extern void vocabulary_fold(Vocabulary *vocabulary, const Journal *journal);
extern void vocabulary_delete_emptied(Vocabulary *vocabulary);
extern uint32 next_document_key(SpaceOptions *options);
[[noreturn]] extern void not_in_space(Str space, const char *detail);

#endif
