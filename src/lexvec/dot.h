/*
 * dot.h
 *	  The inner product of two sparse vectors.
 *
 * The product of two float4s is exact in double, and every kernel adds the products in key order.
 * The result is therefore the same whichever kernel runs, and whichever vector comes first.
 */
#ifndef LEXSEM_DOT_H
#define LEXSEM_DOT_H

#include "lexvec/lexvec.h"

typedef struct ProbeSlot
{
	uint32 key;
	float4 value;
} ProbeSlot;

/* A vector made ready to meet many others: a hash table, behind a bitmap of finer hashes. */
typedef struct Probe
{
	uint32 *filter;
	ProbeSlot *slots;
	int filter_shift;
	uint32 slot_mask;
	size_t capacity;
} Probe;

extern double lexvec_dot(const Lexvec *a, const Lexvec *b);
extern void probe_prepare(Probe *probe, const Lexvec *v);
extern double probe_dot(const Probe *probe, const Lexvec *v);

/* One key's part of many inner products: for each vector that has it, its value times the weight.
 */
static inline void
add_scaled_postings(double *restrict dots, const uint32 *vectors, const float4 *values,
					size_t count, double weight)
{
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++)
		dots[vectors[i]] += weight * values[i];
}

#endif
