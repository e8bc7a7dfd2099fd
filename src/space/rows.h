/*
 * rows.h
 *	  One word's counts, and their form as bytes.
 */
#ifndef LEXSEM_ROWS_H
#define LEXSEM_ROWS_H

#include "core/array.h"
#include "core/varint.h"

typedef struct Cell
{
	uint32 context; /* its key */
	int64 count;
} Cell;

/* By ascending context. */
typedef ARRAY_OF(Cell) Row;

extern void row_encode(const Cell *cells, size_t count, uint32 previous, ByteArray *bytes);
extern void row_decode(ByteCursor bytes, uint32 previous, Row *row);
extern void row_add(const Row *a, const Row *b, Row *sum);
extern void counts_are_damaged(void) __attribute__((noreturn));

#endif
