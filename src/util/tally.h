/*
 * tally.h
 *	  A sparse vector that is spread out over an array, so that any entry is one load away.
 *
 * A tally is a static variable: its array is zeroed once for the backend, and then only where it
 * was used.  Its user must not call anything that may use the same tally.
 */
#ifndef LEXSEM_UTIL_TALLY_H
#define LEXSEM_UTIL_TALLY_H

#include "util/array.h"

typedef struct Tally
{
	float4 *values;
	uint32 *ids; /* of the values that are not zero, in the order of their arrival */
	uint32 size;
	uint32 count;
} Tally;

extern void tally_reset(Tally *tally, uint32 size);

/* The amount must not be negative. */
static inline void
tally_add(Tally *tally, uint32 id, float4 amount)
{
	tally->ids[tally->count] = id;
	tally->count += (tally->values[id] == 0) & (amount > 0);
	tally->values[id] += amount;
}

static inline void
tally_raise(Tally *tally, uint32 id, float4 value)
{
	if (value > tally->values[id])
	{
		tally->ids[tally->count] = id;
		tally->count += tally->values[id] == 0;
		tally->values[id] = value;
	}
}

#endif
