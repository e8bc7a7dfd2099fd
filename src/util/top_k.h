/*
 * top_k.h
 *	  Keeps the k highest scores of a stream.
 */
#ifndef LEXSEM_UTIL_TOP_K_H
#define LEXSEM_UTIL_TOP_K_H

#include "util/array.h"

typedef struct Scored
{
	double score;
	uint64 id;
} Scored;

/* Negative if a goes before b when their scores are equal. */
typedef int (*TieBreaker)(uint32 a, uint32 b, const void *argument);

typedef struct TopK
{
	size_t k;
	TieBreaker tie_breaker; /* if NULL, lower ids go first */
	const void *argument;
	double threshold; /* an item with a lower score cannot be among the best */
	ARRAY_OF(Scored) best;
} TopK;

extern TopK top_k_begin(size_t k, TieBreaker tie_breaker, const void *argument);
extern void top_k_admit(TopK *top, Scored candidate);
extern void top_k_sort(TopK *top);

static inline void
top_k_offer(TopK *top, double score, uint64 id)
{
	if (score >= top->threshold)
		top_k_admit(top, (Scored) {score, id});
}

#endif
