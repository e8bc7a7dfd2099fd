/*
 * term_bags.c
 *	  Builds each term's bag.
 */
#include "postgres.h"

#include <math.h>

#include "gloss/term_bags.h"

/* Each of a synset's words has all the others in its bag, which must not grow with their square. */
#define MAX_TERMS_OF_SENSE 256

static void
fill_bag(const Signatures *signatures, uint32 term, Tally *bag)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;

	tally_reset(bag, term_count(signatures));
	tally_add(bag, term, term_idf(signatures, term));
	for_each_in(sense, lexicon->senses, term_word(signatures, term))
	{
		Signature signature = synset_signature(signatures, sense->synset);

		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < Min(signature.count, MAX_TERMS_OF_SENSE); i++)
		{
			uint32 other = signature.entries[i] >> PART_BITS;

			if (signature.entries[i] & OWN_PARTS)
				tally_add(bag, other, term_idf(signatures, other));
		}
	}
}

static void
build_term_bags(void *view, const ImageScope *scope)
{
	TermBags *bags = view;
	const Signatures *signatures = bags->signatures;
	IdSet terms = id_set_for_layer(bags->base != NULL, term_count(signatures));
	ARRAY_OF(BagItem) items = {};
	Tally bag = {};

	groups_init(bags, bags->base, by_term, term_count(signatures));
	id_set_add_range(&terms, signatures->nweighed, term_count(signatures));
	for_each_id(synset, groups_changes(signatures->own_entries))
		for_each_in(member, signatures->definitions->lexicon->members, synset)
			id_set_add(&terms, word_term(signatures, member->word));
	for_each_id(term, &terms)
	{
		double squares = 0;

		fill_bag(signatures, term, &bag);
		for (uint32 i = 0; i < bag.count; i++)
			squares += (double) bag.values[bag.ids[i]] * bag.values[bag.ids[i]];
		items.count = 0;
		for (uint32 i = 0; i < bag.count && squares > 0; i++)
			array_push(&items,
					   (BagItem){bag.ids[i], (float4) (bag.values[bag.ids[i]] / sqrt(squares))});
		group_set(bags->by_term, term, items.items, items.count);
	}
}

static void
layout_term_bags(Layout *layout, void *view)
{
	TermBags *bags = view;

	layout_layered_groups(layout, bags, bags->base, by_term);
}

const ImageKind term_bags_image = {
	.name = "term_bags",
	.view_size = sizeof(TermBags),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&signatures_image},
	.build = build_term_bags,
	.layout = layout_term_bags,
};
