/*
 * variants.c
 *	  The steps in which a word is looked up, and the index that each step needs.
 *
 * Every step but the first simplifies a folded word further.  At a step, a key matches the words
 * that simplify to the same string as it does.  Most words do not change, and are found in the
 * lexicon's own table.  The step's index holds only the others.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "lexicon/variants.h"

/* Each function returns its argument itself if it has nothing to change. */
static Str (*const simplify[NUM_LOOKUP_STEPS])(Str key, FoldBuffer *buffer) = {
	[LOOKUP_WITHOUT_ACCENTS] = remove_accents,
	[LOOKUP_WITHOUT_SEPARATORS] = remove_separators,
};

#define for_each_later_step(step, last)                                                            \
	for (LookupStep step = LOOKUP_AS_TYPED + 1; (step) <= (last); (step)++)

static int
in_word_order(const void *a, const void *b, void *words)
{
	return strtab_compare_ids(((const Variant *) a)->word, ((const Variant *) b)->word, words);
}

void
build_variant_indexes(VariantIndex *indexes, const Strtab *words)
{
	ARRAY_OF(Variant) variants[NUM_LOOKUP_STEPS] = {0};
	FoldBuffer buffers[NUM_LOOKUP_STEPS];

	for_each_later_step(step, NUM_LOOKUP_STEPS - 1) strtab_init(&indexes[step].keys, 0);
	for (uint32 id = 0; id < strtab_count(words); id++)
	{
		Str word = strtab_string(words, id);
		Str key = word;

		CHECK_FOR_INTERRUPTS();
		for_each_later_step(step, NUM_LOOKUP_STEPS - 1)
		{
			key = simplify[step](key, &buffers[step]);
			if (key.data != word.data && key.len > 0)
				array_push(&variants[step], (Variant){strtab_add(&indexes[step].keys, key), id});
		}
	}
	for_each_later_step(step, NUM_LOOKUP_STEPS - 1)
	{
		VariantIndex *index = &indexes[step];
		uint32 nkeys = strtab_count(&index->keys);

		index->variants = variants[step].items;
		index->starts = array_group(index->variants, variants[step].count, sizeof(Variant), nkeys);
		for (uint32 key = 0; key < nkeys; key++)
			if (index->starts[key + 1] - index->starts[key] > 1)
				qsort_interruptible(index->variants + index->starts[key],
									index->starts[key + 1] - index->starts[key], sizeof(Variant),
									in_word_order, unconstify(Strtab *, words));
	}
}

void
layout_variant_indexes(Layout *layout, VariantIndex *indexes)
{
	for_each_later_step(step, NUM_LOOKUP_STEPS - 1)
	{
		VariantIndex *index = &indexes[step];

		strtab_layout(layout, &index->keys);
		layout_groups(layout, index->starts, index->variants, strtab_count(&index->keys));
	}
}

/* Fills an array of MAX_VARIANTS with the words that match a key at a step, and counts them. */
int
find_variants(const VariantIndex *indexes, const Strtab *words, LookupStep step, Str key,
			  uint32 *found)
{
	const VariantIndex *index = &indexes[step];
	FoldBuffer buffers[NUM_LOOKUP_STEPS];
	uint32 id;
	int count;

	for_each_later_step(earlier, step) key = simplify[earlier](key, &buffers[earlier]);
	found[0] = strtab_id(words, key);
	count = found[0] != NO_ID;
	id = step == LOOKUP_AS_TYPED ? NO_ID : strtab_id(&index->keys, key);
	if (id != NO_ID)
		for (uint32 i = index->starts[id]; i < index->starts[id + 1] && count < MAX_VARIANTS; i++)
			found[count++] = index->variants[i].word;
	return count;
}
