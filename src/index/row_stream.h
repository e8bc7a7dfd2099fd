/*
 * row_stream.h
 *	  Reads the rows of an index in descending order of their score bounds, as far as needed.
 */
#ifndef LEXSEM_INDEX_ROW_STREAM_H
#define LEXSEM_INDEX_ROW_STREAM_H

#include "nodes/tidbitmap.h"

#include "index/search.h"
#include "index/spool.h"

/* An ordered stream's first search is for this many rows, and each later one for more. */
#define FIRST_BATCH_ROWS 16
#define BATCH_GROWTH 16

/* It makes at least this many such searches before it reads all remaining rows at once. */
#define MIN_BATCHES 4

/* A row's TID, and in the lowest bit whether the executor must test the scan's conditions on it. */
typedef uint64 RowRef;

typedef struct StreamRow
{
	RowRef ref;
	double bound;     /* neither this row nor any later one scores more */
	bool is_exact;    /* the bound is the row's score: it shares no key, or is NULL */
	bool beats_later; /* it is certain to score more than every later row */
} StreamRow;

typedef struct RowStream
{
	Search search; /* must be first; the caller sets its query and is_dot */

	/* The caller sets these too, and zeroes the rest. */
	Relation index;
	MemoryContext context; /* the stream resets it before each search */
	bool is_ordered;       /* if not, rows come in any order, with infinite bounds */
	double floor;          /* rows with lower bounds are left out */
	bool has_conditions;
	double sure_radius; /* a row within this cosine distance of the query meets all conditions */

	int stage;
	bool is_done;
	int nbatches;
	TopK batch;
	size_t next; /* in the batch */
	bool is_spooling;
	Spool spool;
	StreamRow spooled; /* what all rows of the spool have in common */
	TIDBitmap *bitmap;
	int64 bitmap_rows;
} RowStream;

extern bool row_stream_next(RowStream *stream, StreamRow *row);
extern int64 row_stream_fill_bitmap(RowStream *stream, TIDBitmap *bitmap);
extern void row_stream_end(RowStream *stream);

static inline ItemPointerData
row_ref_tid(RowRef ref)
{
	ItemPointerData tid;

	ItemPointerSet(&tid, ref >> 17, ref >> 1 & 0xFFFF);
	return tid;
}

static inline bool
row_ref_needs_recheck(RowRef ref)
{
	return (ref & 1) != 0;
}

#endif
