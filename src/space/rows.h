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

extern void row_encode(const CountCell *cells, size_t count, uint32 previous, ByteArray *bytes);
extern void row_decode(ByteCursor bytes, uint32 previous, CountRow *row);
extern void row_add(const CountRow *a, const CountRow *b, CountRow *sum);
[[noreturn]] extern void counts_are_damaged(void);

#endif
