/*
 * search.h
 *	  Finds the rows of an index that may score best against a query.
 *
 * A row's bound is never below its true cosine, or inner product, and is exactly zero if it shares
 * no key with the query.  Bounds are sums of integers, so a row has the same one wherever it lies
 * and however it is found.  That lets a scan go on from a bound and a TID, holding nothing.
 */
#ifndef LEXSEM_INDEX_SEARCH_H
#define LEXSEM_INDEX_SEARCH_H

#include "core/top_k.h"
#include "index/contents.h"
#include "lexvec/probe.h"

typedef struct Search
{
	const Lexvec *query; /* NULL makes every row's bound -Infinity, as a NULL row's is */
	bool is_dot;

	bool positive; /* it wants the rows whose bounds are above zero, or else all the others */
	double floor;  /* rows with lower bounds are of no interest */
	Scored after;  /* nor are those up to this one */

	/* Takes each row that is wanted.  It may raise the floor. */
	void (*take)(struct Search *search, double bound, ItemPointer tid);

	/* These are search_index()'s own, and zeroed at first. */
	double query_norm;
	Probe probe; /* for the pending rows */
} Search;

static inline uint64
tid_to_id(ItemPointer tid)
{
	return (uint64) ItemPointerGetBlockNumberNoCheck(tid) << 16 |
		   ItemPointerGetOffsetNumberNoCheck(tid);
}

extern bool search_index(Search *search, Relation index);
extern bool search_segments(Search *search, Relation index, const Contents *contents);

#endif
