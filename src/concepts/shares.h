/*
 * shares.h
 *	  Adds up the weights of numbered concepts, and keeps the strongest.
 */
#ifndef LEXSEM_CONCEPTS_SHARES_H
#define LEXSEM_CONCEPTS_SHARES_H

#include "util/array.h"

/* A concept with its weight in a vector. */
typedef struct Share
{
	uint32 id;     /* of a concept, or its key */
	float4 weight; /* positive */
} Share;

typedef ARRAY_OF(Share) Shares;

/* Many sparse vectors, stored one after another. */
typedef struct ShareLists
{
	IdArray starts;
	Shares shares;
} ShareLists;

/* A sparse vector that is being added up.  To empty it, set shares.count to zero. */
typedef struct ShareSum
{
	Shares shares;
	uint32 *places;     /* by concept: its index in "shares", if it is there */
	const uint32 *keys; /* by concept; they break ties */
} ShareSum;

static inline void
share_add(ShareSum *sum, uint32 id, double weight)
{
	uint32 place = sum->places[id];

	if (place < sum->shares.count && sum->shares.items[place].id == id)
		sum->shares.items[place].weight += (float4) weight;
	else
	{
		sum->places[id] = sum->shares.count;
		array_push(&sum->shares, (Share) {id, (float4) weight});
	}
}

static inline void
share_add_list(ShareSum *sum, const ShareLists *lists, uint32 list, double factor)
{
	for_each_member(i, lists->starts.items, list)
		share_add(sum, lists->shares.items[i].id, factor * lists->shares.items[i].weight);
}

/* Sums of fixed-point numbers are exact, so they do not depend on the order of the terms. */
#define FIXED_POINT_ONE 1048576.0

static inline uint64
to_fixed_point(double value)
{
	return (uint64) (int64) (value * FIXED_POINT_ONE + 1);
}

/*
 * Keeps the first "pinned" entries and the heaviest others, "count" in all, in no particular order.
 * Then scales the vector to the given length.  Nothing may be added afterwards.
 */
extern void share_sum_trim(ShareSum *sum, size_t pinned, size_t count, double length);

/*
 * Keeps the "count" heaviest entries of a sum that has more, and returns the least of their
 * weights. The sum must have been filled without share_add().
 */
extern float4 share_sum_prune(ShareSum *sum, size_t count);

/* Appends the sum as the next list, and empties the sum.  A zeroed ShareLists has no lists. */
extern void share_lists_append(ShareLists *lists, ShareSum *sum);

#endif
