/*
 * dot.h
 *	  Inner products, and other sums over the keys that two vectors share.
 *
 * The product of two float4s is exact in double, and every kernel adds its terms in key order.  The
 * result is therefore the same whichever kernel runs, and whichever vector comes first.
 */
#ifndef LEXSEM_LEXVEC_DOT_H
#define LEXSEM_LEXVEC_DOT_H

#include "lexvec/lexvec.h"

typedef enum Combination
{
	COMBINE_PRODUCT,
	COMBINE_OVERLAP /* the lesser magnitude, if the signs agree */
} Combination;

/* What a key that both vectors have adds to a sum. */
static inline double
combine(Combination combination, float4 x, float4 y)
{
	if (combination == COMBINE_PRODUCT)
		return (double) x * y;
	return (x < 0) == (y < 0) ? Min(fabsf(x), fabsf(y)) : 0;
}

extern double sum_shared_keys(const Lexvec *a, const Lexvec *b, Combination combination);

#endif
