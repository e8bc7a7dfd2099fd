/*
 * search.h
 *	  Finds the rows of an index that may score best against a query.
 *
 * A search computes a "bound" for each row, which is never below the row's true cosine or inner
 * product.  The bound is zero if, and only if, the row shares no key with the query.  Bounds are
 * sums of integers (scores.h), so a row has the same bound wherever it is stored and however it is
 * found.  A scan can therefore continue after a given bound and TID without holding any lock.
 */
#ifndef LEXSEM_INDEX_SEARCH_H
#define LEXSEM_INDEX_SEARCH_H

#include "index/contents.h"
#include "util/top_k.h"

struct Search;

/* Takes a row that is wanted, while a page of the index is locked.  It may raise the floor. */
typedef void (*RowTaker)(struct Search *search, double bound, ItemPointer tid);

typedef struct Search
{
	const Lexvec *query; /* NULL counts as empty.  A NULL row's bound is -Infinity */
	bool is_dot;

	bool positive; /* true for the rows with bounds above zero, false for the others */
	double floor;  /* rows with lower bounds are skipped */
	Scored after;  /* so are this row and those that come before it */

	RowTaker take;

	/* These are set by search_index(), and zeroed at first. */
	double query_norm;
	double max_cosine_error;
	double max_norm;   /* of the rows that were taken */
	bool has_met_null; /* a search that is not positive meets every NULL row */
	size_t nrows;      /* the approximate number of rows in the index */
} Search;

/* The most by which the bound of a row that was taken exceeds its true score. */
static inline double
search_max_error(const Search *search)
{
	return search->max_cosine_error * (search->is_dot ? search->max_norm * search->query_norm : 1);
}

static inline uint64
tid_to_id(ItemPointer tid)
{
	return (uint64) ItemPointerGetBlockNumberNoCheck(tid) << 16 |
		   ItemPointerGetOffsetNumberNoCheck(tid);
}

extern bool search_index(Search *search, Relation index);
extern bool search_segments(Search *search, Relation index, const Contents *contents);

#endif
