/*
 * shares.h
 *	  Adds up the weights of numbered concepts, and keeps the strongest.
 */
#ifndef LEXSEM_CONCEPTS_SHARES_H
#define LEXSEM_CONCEPTS_SHARES_H

#include "util/layered.h"

/* A concept with its weight in a vector. */
typedef struct Share
{
	uint32 id;     /* of a concept, or its key */
	float4 weight; /* positive */
} Share;

typedef ARRAY_OF(Share) Shares;

/* A sparse vector for each id. */
typedef LAYERED_GROUPS(Share) ShareLists;

typedef LAYERED(uint32) ConceptKeys;

/* A sparse vector that is being added up.  To empty it, set shares.count to zero. */
typedef struct ShareSum
{
	Shares shares;
	uint32 *places;          /* by concept: its index in "shares", if it is there */
	const ConceptKeys *keys; /* by concept; they break ties */
} ShareSum;

/* Returns NULL if the sum lacks the concept. */
static inline Share *
share_find(const ShareSum *sum, uint32 id)
{
	uint32 place = sum->places[id];

	return place < sum->shares.count && sum->shares.items[place].id == id
			   ? &sum->shares.items[place]
			   : NULL;
}

static inline void
share_add(ShareSum *sum, uint32 id, double weight)
{
	Share *share = share_find(sum, id);

	if (share)
		share->weight += (float4) weight;
	else
	{
		sum->places[id] = sum->shares.count;
		array_push(&sum->shares, (Share) {id, (float4) weight});
	}
}

static inline void
share_add_list(ShareSum *sum, const ShareLists *lists, uint32 list, double factor)
{
	for_each_in(share, *lists, list)
		share_add(sum, share->id, factor * share->weight);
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

/* Stores the sum as one of the lists, and empties it. */
extern void share_lists_set(ShareLists *lists, uint32 list, ShareSum *sum);

#endif
