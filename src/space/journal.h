/*
 * journal.h
 *	  A space's recent small changes, which are kept in lexsem.space_journal.
 *
 * A word's true counts are those in lexsem.vocabulary and lexsem.count_blocks plus those here.
 */
#ifndef LEXSEM_SPACE_JOURNAL_H
#define LEXSEM_SPACE_JOURNAL_H

#include "image/image.h"
#include "space/options.h"
#include "space/rows.h"

typedef struct WordCounts
{
	int64 count;
	int64 documents;
	int64 merged; /* what add_counts() gave it, as a word and as a context */
} WordCounts;

/* All that the journal says about one word.  The word may have been deleted since. */
typedef struct JournalWord
{
	uint32 number;
	uint32 new_word; /* its id in Journal.new_words, or NO_ID */
	uint32 last_row; /* in Journal.rows, or NO_ID */
	WordCounts change;
} JournalWord;

/* What one change added to one word's row of counts. */
typedef struct JournalRow
{
	size_t start; /* in Journal.cells */
	uint32 len;
	uint32 previous; /* the same word's previous row, or NO_ID */
} JournalRow;

typedef struct Journal
{
	Strtab numbers; /* the bytes of the words' numbers, in the order of "words" */
	ARRAY_OF(JournalWord) words;
	Strtab new_words; /* those that lexsem.vocabulary does not have; the payload is the number */
	ARRAY_OF(JournalRow) rows;
	ByteArray cells;
} Journal;

extern const ImageKind journal_image;

extern void journal_read(Str space, Journal *journal);
extern void journal_read_totals(Str space, SpaceOptions *options);
extern const JournalWord *journal_find(const Journal *journal, uint32 number);
extern const JournalWord *journal_find_new(const Journal *journal, Str word);
extern void journal_cells(const Journal *journal, const JournalWord *word, CountRow *row);

/* Collects what one call adds to the journal. */
typedef struct JournalWriter
{
	Str space;
	bool is_open;        /* false once the call has turned to the large tables */
	bool was_cleared;    /* the call has deleted the earlier changes */
	int64 last_change;   /* the number of the last change before this call, or zero */
	int64 bytes;         /* the size of the earlier changes */
	int32 earlier_calls; /* how many of them this transaction made */
	ByteArray entries;   /* this call's, which are not in the table yet */
} JournalWriter;

extern void journal_begin(JournalWriter *writer, Str space, SpaceOptions *options);
extern bool journal_has_room(const JournalWriter *writer, size_t cells);
extern void journal_look_up(const JournalWriter *writer, const Strtab *words, uint32 *numbers);
extern void journal_add_word(JournalWriter *writer, Str word, uint32 key, uint32 number);
extern void journal_delete_word(JournalWriter *writer, uint32 number);
extern void journal_add_frequency(JournalWriter *writer, uint32 number, WordCounts change,
								  int sign);
extern void journal_add_row(void *writer, uint32 number, const CountRow *row);
extern void journal_read_latest(const JournalWriter *writer, Journal *journal);
extern void journal_clear(JournalWriter *writer);
extern void journal_end(JournalWriter *writer, const SpaceOptions *options);
extern void journal_drop(Str space);

#endif
