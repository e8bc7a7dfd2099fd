/*
 * search.h
 *	  Finds the rows of an index that may score best against a query.
 *
 * A row's bound is never below its true cosine, or inner product.  It is zero if, and only if, the
 * row shares no key with the query.  Bounds are sums of integers, so a row has the same one
 *wherever it lies and however it is found.  That lets a scan go on from a bound and a TID, holding
 *nothing.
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

	bool positive; /* it wants the rows whose bounds are above zero, or else all the others */
	double floor;  /* rows with lower bounds are of no interest */
	Scored after;  /* nor are those up to this one */

	RowTaker take;

	/* These are set by search_index(), and zeroed at first. */
	double query_norm;
	double max_cosine_error;
	double max_norm;   /* of the rows that were taken */
	bool has_met_null; /* a search that is not positive meets every NULL row */
	size_t nrows;      /* about how many the index has */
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
