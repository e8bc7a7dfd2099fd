/*
 * scores.h
 *	  The integer arithmetic that gives a row the same bound in a segment as in the pending list.
 *
 * For a query q and a row v, each key that they share adds this to the row's score:
 *
 *	  (scaled * weight >> FACTOR_SHIFT) + allowance
 *
 * Here "scaled" is FACTOR_SCALE * q[key] / |q|, and "weight" is WEIGHT_SCALE * v[key] / |v|, both
 * as integers.  The allowance is at least the rounding error, so score / SCORE_SCALE is an upper
 * bound on the cosine.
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

/* The part of an allowance that does not depend on the value.  Over half a unit of it is spare. */
#define ALLOWANCE_BASE 3

/*
 * A row whose products add up to zero gets this score, since zero means that it shares no key.  The
 * bound of a negative score is raised by NEGATIVE_SCORE_MARGIN, so that it holds for that row too.
 */
#define CANCELLED_SCORE (-1)
#define NEGATIVE_SCORE_MARGIN 0.75

static inline int32
scale_value(float4 value, double norm)
{
	return (int32) (Max(-1.0, Min(value / norm, 1.0)) * FACTOR_SCALE);
}

static inline Factor
make_factor(int32 scaled)
{
	return (Factor) {scaled, (abs(scaled) >> (FACTOR_SHIFT + 1)) + ALLOWANCE_BASE};
}

static inline int32
score_product(Factor factor, int16 weight)
{
	return (int32) (factor.scaled * weight >> FACTOR_SHIFT) + factor.allowance;
}

/* Turns a row's score into a bound, and passes the row to search->take if the search wants it. */
static inline void
offer_row(Search *search, const IndexRow *row, int32 score)
{
	double cosine = (score < 0 ? score + NEGATIVE_SCORE_MARGIN : score) / SCORE_SCALE;
	double bound = search->is_dot ? cosine * row->norm * search->query_norm : Min(cosine, 1.0);
	ItemPointerData tid = row->tid;

	if (row->flags & ROW_IS_NULL)
	{
		bound = -INFINITY;
		search->has_met_null = true;
	}
	if (!(row->flags & ROW_IS_DEAD) && (score > 0) == search->positive && bound >= search->floor &&
		(bound < search->after.score ||
		 (bound == search->after.score && tid_to_id(&tid) > search->after.id)))
	{
		search->max_norm = Max(search->max_norm, row->norm);
		search->take(search, bound, &tid);
	}
}

#endif
