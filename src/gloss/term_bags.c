/*
 * term_bags.c
 *	  Builds each term's bag.
 */
#include "postgres.h"

#include "gloss/term_bags.h"

/* Each of a synset's words has all the others in its bag, which must not grow with their square. */
#define MAX_TERMS_OF_SENSE 256

static void
fill_bag(const Signatures *signatures, uint32 term, Tally *bag)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;

	tally_reset(bag, term_count(signatures));
	tally_add(bag, term, signatures->idf[term]);
	if (term >= word_count(lexicon))
		return;
	for_each_member(s, lexicon->sense_starts, term)
	{
		Signature signature = synset_signature(signatures, lexicon->senses[s].synset);

		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < Min(signature.count, MAX_TERMS_OF_SENSE); i++)
		{
			uint32 other = signature.entries[i] >> PART_BITS;

			if (signature.entries[i] & OWN_PARTS)
				tally_add(bag, other, signatures->idf[other]);
		}
	}
}

static void
build_term_bags(void *view, Str scope)
{
	Tally bag = {};
	TermBags *bags = view;
	SparseBuilder builder = {};

	for (uint32 term = 0; term < term_count(bags->signatures); term++)
	{
		double squares = 0;

		fill_bag(bags->signatures, term, &bag);
		for (uint32 i = 0; i < bag.count; i++)
			squares += (double) bag.values[bag.ids[i]] * bag.values[bag.ids[i]];
		for (uint32 i = 0; i < bag.count && squares > 0; i++)
			sparse_put(&builder, bag.ids[i], (float4) (bag.values[bag.ids[i]] / sqrt(squares)));
		sparse_end_row(&builder);
	}
	bags->matrix = sparse_finish(&builder, term_count(bags->signatures));
}

static void
layout_term_bags(Layout *layout, void *view)
{
	sparse_layout(layout, &((TermBags *) view)->matrix);
}

const ImageKind term_bags_image = {
	.name = "term_bags",
	.view_size = sizeof(TermBags),
	.scoped = true,
	.parents = {&signatures_image},
	.build = build_term_bags,
	.layout = layout_term_bags,
};
