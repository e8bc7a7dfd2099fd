/*
 * rows.h
 *	  One word's counts, and their form as bytes.
 */
#ifndef LEXSEM_SPACE_ROWS_H
#define LEXSEM_SPACE_ROWS_H

#include "util/array.h"
#include "util/varint.h"

/*
 * One context of a word, and its count.  The context is a document's key or a word's number n.  In
 * a directional space it is 2n - 1 if that word comes before, and 2n if it comes after.
 */
typedef struct CountCell
{
	uint32 context;
	int64 count;
} CountCell;

/* By ascending context. */
typedef ARRAY_OF(CountCell) CountRow;

/* Called for each word that has counts, in ascending order of their numbers. */
typedef void (*RowVisitor)(void *state, uint32 word, const CountRow *row);

/* Puts a number's sign in its lowest bit, so that its varint is short. */
static inline uint64
zigzag_encode(int64 value)
{
	return (uint64) value << 1 ^ (uint64) (value >> 63);
}

static inline int64
zigzag_decode(uint64 value)
{
	return (int64) (value >> 1 ^ -(value & 1));
}

extern void row_encode(const CountCell *cells, size_t count, uint32 previous, ByteArray *bytes);
extern void row_append(ByteCursor bytes, uint32 previous, CountRow *row);
extern int64 row_find(ByteCursor bytes, uint32 previous, uint32 context);
extern void row_add(const CountRow *a, const CountRow *b, CountRow *sum);
extern void row_patch(CountRow *row, const CountRow *patch);
extern void row_normalize(CountRow *row);
[[noreturn]] extern void counts_are_damaged(void);

/* Like row_append(), but replaces what the row held. */
static inline void
row_decode(ByteCursor bytes, uint32 previous, CountRow *row)
{
	row->count = 0;
	row_append(bytes, previous, row);
}

#endif
