/*
 * bags.c
 *	  Signatures as sparse vectors.
 */
#include "postgres.h"

#include "core/tally.h"
#include "gloss/bags.h"
#include "lexvec/lexvec.h"

static Tally in_hand;
static double in_hand_squares;

static inline float4
entry_weight(const Signatures *signatures, uint32 entry)
{
	return signatures->idf[entry >> PART_BITS] * (entry & OWN_PARTS ? 1 : 0.5F);
}

void
bag_take(const Signatures *signatures, uint32 synset)
{
	tally_reset(&in_hand, term_count(signatures));
	in_hand_squares = 0;
	for_each_member(i, signatures->entry_starts, synset)
	{
		float4 weight = entry_weight(signatures, signatures->entries[i]);

		tally_add(&in_hand, signatures->entries[i] >> PART_BITS, weight);
		in_hand_squares += (double) weight * weight;
	}
}

double
bag_cosine(const Signatures *signatures, uint32 synset)
{
	double dot = 0;
	double squares = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_member(i, signatures->entry_starts, synset)
	{
		double weight = entry_weight(signatures, signatures->entries[i]);

		dot += weight * in_hand.values[signatures->entries[i] >> PART_BITS];
		squares += weight * weight;
	}
	return cosine_from_dot(dot, in_hand_squares, squares);
}
