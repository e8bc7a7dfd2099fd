/*
 * bags.c
 *	  Signatures as sparse vectors.
 */
#include "postgres.h"

#include "gloss/bags.h"
#include "lexvec/lexvec.h"
#include "util/tally.h"

static Tally in_hand;
static double in_hand_squares;

static inline float4
entry_weight(const Signatures *signatures, uint32 entry)
{
	return signatures->idf[entry >> PART_BITS] * (entry & OWN_PARTS ? 1 : 0.5F);
}

/* A synset that has no word in this lexicon has no signature here, but its definition can serve. */
static Signature
bag_entries(const Signatures *signatures, uint32 synset)
{
	Signature signature = synset_signature(signatures, synset);
	IdArray entries = {0};

	if (likely(signature.count > 0))
		return signature;
	for_each_member(i, signatures->sequence_starts, synset)
		if (!(signatures->sequences[i] & STOP_TERM))
			array_push(&entries, signatures->sequences[i] << PART_BITS | 1 << PART_DEFINITION);
	return (Signature){entries.items, (uint32) ids_sort_unique(entries.items, entries.count)};
}

void
bag_take(const Signatures *signatures, uint32 synset)
{
	Signature bag = bag_entries(signatures, synset);

	tally_reset(&in_hand, term_count(signatures));
	in_hand_squares = 0;
	for (uint32 i = 0; i < bag.count; i++)
	{
		float4 weight = entry_weight(signatures, bag.entries[i]);

		tally_add(&in_hand, bag.entries[i] >> PART_BITS, weight);
		in_hand_squares += (double) weight * weight;
	}
}

double
bag_cosine(const Signatures *signatures, uint32 synset)
{
	Signature bag = bag_entries(signatures, synset);
	double dot = 0;
	double squares = 0;

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < bag.count; i++)
	{
		double weight = entry_weight(signatures, bag.entries[i]);

		dot += weight * in_hand.values[bag.entries[i] >> PART_BITS];
		squares += weight * weight;
	}
	return cosine_from_dot(dot, in_hand_squares, squares);
}
