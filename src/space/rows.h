/*
 * rows.h
 *	  One word's counts, and their form as bytes.
 */
#ifndef LEXSEM_SPACE_ROWS_H
#define LEXSEM_SPACE_ROWS_H

#include "util/array.h"
#include "util/varint.h"

/*
 * A stored context is a document's key or a word's number.  In a directional space it is twice that
 * number for the word after, and one less for the word before.
 */
typedef struct Cell
{
	uint32 context;
	int64 count;
} Cell;

/* By ascending context. */
typedef ARRAY_OF(Cell) Row;

extern void row_encode(const Cell *cells, size_t count, uint32 previous, ByteArray *bytes);
extern void row_decode(ByteCursor bytes, uint32 previous, Row *row);
extern void row_add(const Row *a, const Row *b, Row *sum);
extern void counts_are_damaged(void) __attribute__((noreturn));

#endif
