/*
 * shares.c
 *	  Trims a sum of weighted concepts to its strongest entries, and stores it.
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"

#include "concepts/shares.h"

/*
 * Moves the k heaviest entries to the front by quickselect; a full sort would take most of the
 * image's build time.  Ties go to the smaller key.
 */
static void
select_strongest(Share *shares, size_t count, size_t k, const ConceptKeys *keys)
{
	while (k > 0 && k < count)
	{
		size_t at = pg_prng_uint32(&pg_global_prng_state) * (uint64) count >> 32;
		Share pivot = shares[at];
		size_t stronger = 0;

		CHECK_FOR_INTERRUPTS();
		shares[at] = shares[count - 1];
		for (size_t i = 0; i < count - 1; i++)
		{
			Share share = shares[i];

			shares[i] = shares[stronger];
			shares[stronger] = share;
			stronger += share.weight > pivot.weight;
			if (share.weight == pivot.weight)
				stronger += *layered_get(*keys, share.id) < *layered_get(*keys, pivot.id);
		}
		shares[count - 1] = shares[stronger];
		shares[stronger] = pivot;
		if (k <= stronger)
			count = stronger;
		else
		{
			shares += stronger + 1;
			count -= stronger + 1;
			k -= stronger + 1;
		}
	}
}

void
share_sum_trim(ShareSum *sum, size_t pinned, size_t count, double length)
{
	Share *shares = sum->shares.items;
	float4 greatest = 0;
	uint64 squares = 0;
	double scale;

	if (sum->shares.count == 0)
		return;
	select_strongest(shares + pinned, sum->shares.count - pinned, count - pinned, sum->keys);
	count = sum->shares.count = Min(sum->shares.count, count);
	for (size_t i = 0; i < count; i++)
		greatest = Max(greatest, shares[i].weight);
	scale = 1.0 / greatest;
	for (size_t i = 0; i < count; i++)
		squares += to_fixed_point(shares[i].weight * scale * shares[i].weight * scale);
	scale *= length / sqrt((double) squares / FIXED_POINT_ONE);
	for (size_t i = 0; i < count; i++)
		shares[i].weight = (float4) (shares[i].weight * scale);
}

float4
share_sum_prune(ShareSum *sum, size_t count)
{
	float4 least = INFINITY;

	select_strongest(sum->shares.items, sum->shares.count, count, sum->keys);
	sum->shares.count = count;
	for (size_t i = 0; i < count; i++)
		least = Min(least, sum->shares.items[i].weight);
	return least;
}

void
share_lists_set(ShareLists *lists, uint32 list, ShareSum *sum)
{
	CHECK_FOR_INTERRUPTS();
	group_set(*lists, list, sum->shares.items, sum->shares.count);
	sum->shares.count = 0;
}
