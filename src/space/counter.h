/*
 * counter.h
 *	  Adds up one word's counts in a dense array, and gives them back in order without sorting.
 */
#ifndef LEXSEM_SPACE_COUNTER_H
#define LEXSEM_SPACE_COUNTER_H

#include "port/pg_bitutils.h"

#include "space/rows.h"

/* The counts of one word, by the number of the context. */
typedef struct Counter
{
	int64 *counts;
	uint32 *touched;
	uint32 ntouched;

	/*
	 * A two-level bitmap, for reading the touched contexts in order: "summary" has a bit for each
	 * word of "bits".
	 */
	uint64 *bits;
	uint64 *summary;
	size_t nsummaries;
} Counter;

static inline Counter
counter_create(size_t ncontexts)
{
	size_t nsummaries = ncontexts / 4096 + 1;

	return (Counter) {new_zeroed_array(int64, ncontexts),
					  new_array(uint32, ncontexts + 1),
					  0,
					  new_zeroed_array(uint64, nsummaries * 64),
					  new_zeroed_array(uint64, nsummaries),
					  nsummaries};
}

static inline void
counter_add(Counter *counter, uint32 context, int64 weight)
{
	counter->touched[counter->ntouched] = context;
	counter->ntouched += counter->counts[context] == 0;
	counter->counts[context] += weight;
}

/* Moves the counts into the row, by ascending context. */
static inline void
counter_drain(Counter *counter, CountRow *row)
{
	CountCell *out;

	row->count = 0;
	array_reserve(row, counter->ntouched + 1);
	out = row->items;
	for (uint32 i = 0; i < counter->ntouched; i++)
	{
		uint32 context = counter->touched[i];

		counter->bits[context >> 6] |= UINT64CONST(1) << (context & 63);
		counter->summary[context >> 12] |= UINT64CONST(1) << (context >> 6 & 63);
	}
	for (size_t s = 0; s < counter->nsummaries; s++)
		for (; counter->summary[s] != 0; counter->summary[s] &= counter->summary[s] - 1)
		{
			size_t b = s * 64 + pg_rightmost_one_pos64(counter->summary[s]);

			for (uint64 bits = counter->bits[b]; bits != 0; bits &= bits - 1)
			{
				uint32 context = b * 64 + pg_rightmost_one_pos64(bits);

				*out++ = (CountCell) {context, counter->counts[context]};
				counter->counts[context] = 0;
			}
			counter->bits[b] = 0;
		}
	row->count = out - row->items;
	counter->ntouched = 0;
}

#endif
