/*
 * scores.h
 *	  The integer arithmetic that gives a row the same bound in a segment as in the pending list.
 */
#ifndef LEXSEM_INDEX_SCORES_H
#define LEXSEM_INDEX_SCORES_H

#include "index/search.h"

/* A query's unit vector is scaled to this, and a product loses FACTOR_SHIFT bits. */
#define FACTOR_SCALE ((double) PG_INT32_MAX)
#define FACTOR_SHIFT 16

/* The score of a cosine of one. */
#define SCORE_SCALE (WEIGHT_SCALE * FACTOR_SCALE / (1 << FACTOR_SHIFT))

/* The query's side of a product.  The allowance makes up for all rounding. */
typedef struct Factor
{
	int64 scaled;
	int32 allowance;
} Factor;

static inline Factor
make_factor(float4 value, double norm)
{
	int64 scaled = (int64) (Max(-1.0, Min(value / norm, 1.0)) * FACTOR_SCALE);

	return (Factor){scaled, (int32) ((scaled < 0 ? -scaled : scaled) >> (FACTOR_SHIFT + 1)) + 3};
}

static inline int32
product(Factor factor, int16 weight)
{
	return (int32) (factor.scaled * weight >> FACTOR_SHIFT) + factor.allowance;
}

/* Gives the row to the search, if that wants it. */
static inline void
consider(Search *search, const IndexRow *row, int32 score)
{
	double bound = search->is_dot ? score / SCORE_SCALE * row->norm * search->query_norm
								  : Min(score / SCORE_SCALE, 1.0);
	ItemPointerData tid = row->tid;

	if (search->query == NULL || (row->flags & ROW_IS_NULL))
		bound = -INFINITY;
	if (!(row->flags & ROW_IS_DEAD) && (score > 0) == search->positive && bound >= search->floor &&
		(bound < search->after.score ||
		 (bound == search->after.score && tid_to_id(&tid) > search->after.id)))
		search->take(search, bound, &tid);
}

#endif
