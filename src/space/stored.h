/*
 * stored.h
 *	  The image of a space's large tables, which small changes leave as it is.
 *
 * Only space.c reads it.  Its words and contexts are numbered as space.h says, but by the counts in
 * those tables alone.  The words under min_count follow the kept ones, in the order of their
 * numbers.
 */
#ifndef LEXSEM_SPACE_STORED_H
#define LEXSEM_SPACE_STORED_H

#include "image/image.h"
#include "space/options.h"
#include "space/rows.h"

/* A row is encoded in short runs of cells, so that one count can be found without decoding all. */
typedef struct Stretch
{
	size_t start;    /* in StoredSpace.cells; it ends where the next stretch starts */
	uint32 previous; /* the context of the cell before it */
} Stretch;

/* The stretches of a row, or of its beginning. */
typedef struct StretchRange
{
	size_t first;
	size_t count;
} StretchRange;

typedef struct StoredWord
{
	uint32 key;
	uint32 number;
	int64 count;
	int64 documents;
	int64 implied; /* the count that the pairs from add_counts() imply */
	size_t first_stretch;
	uint32 nstretches;
	uint32 nkept_stretches; /* the later ones have only contexts that are not kept */
} StoredWord;

/* The sum of a word's or a context's counts, and how many of them are not zero. */
typedef struct Margin
{
	int64 total;
	int64 cells;
} Margin;

typedef struct StoredSpace
{
	SpaceDefinition definition; /* the journal has later totals */
	Strtab names;
	StoredWord *words;
	uint32 nkept;
	uint32 last_number;
	uint32 *ids;      /* by number; NO_ID for a word that was deleted */
	uint32 ncontexts; /* those that are kept */
	bool has_merged;  /* some of the counts came from add_counts() */

	/* These are over the words and contexts that are kept. */
	Margin *word_margins;
	Margin *context_margins;

	ARRAY_OF(Stretch) stretches;
	ByteArray cells; /* as row_encode() writes them, whatever min_count is */
} StoredSpace;

extern const ImageKind stored_image;

extern void stored_row(const StoredSpace *stored, StretchRange range, CountRow *row);
extern int64 stored_count(const StoredSpace *stored, StretchRange range, uint32 context);

static inline bool
reaches_min_count(const SpaceOptions *options, const StoredWord *word)
{
	return Max(word->count, word->implied) >= Max(options->min_count, 1);
}

/* The order of the kept words. */
static inline int
compare_keys(uint32 key, Str word, uint32 other_key, Str other_word)
{
	return key != other_key ? COMPARE(key, other_key) : str_compare(word, other_word);
}

#endif
