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

typedef struct Variant
{
	uint32 key; /* in VariantIndex.keys */
	uint32 word;
} Variant;

/* Each function returns its argument itself if it has nothing to change. */
static Str (*const simplify[NUM_LOOKUP_STEPS])(Str key, FoldBuffer *buffer) = {
	[LOOKUP_WITHOUT_ACCENTS] = remove_accents,
	[LOOKUP_WITHOUT_SEPARATORS] = remove_separators,
};

void
build_variant_indexes(VariantIndex *indexes, const VariantIndex *base, const Strtab *words)
{
	ARRAY_OF(Variant) variants[NUM_LOOKUP_STEPS] = {};
	FoldBuffer buffers[NUM_LOOKUP_STEPS];

	for (LookupStep step = LOOKUP_WITHOUT_ACCENTS; step < NUM_LOOKUP_STEPS; step++)
		strtab_init_over(&indexes[step].keys, base ? &base[step].keys : NULL);
	for (uint32 id = words->first_id; id < strtab_count(words); id++)
	{
		Str word = strtab_string(words, id);
		Str key = word;

		CHECK_FOR_INTERRUPTS();
		for (LookupStep step = LOOKUP_WITHOUT_ACCENTS; step < NUM_LOOKUP_STEPS; step++)
		{
			key = simplify[step](key, &buffers[step]);
			if (key.data != word.data && key.len > 0)
				array_push(&variants[step], (Variant){strtab_add(&indexes[step].keys, key), id});
		}
	}
	for (LookupStep step = LOOKUP_WITHOUT_ACCENTS; step < NUM_LOOKUP_STEPS; step++)
	{
		groups_init(&indexes[step], base ? &base[step] : NULL, words,
					strtab_count(&indexes[step].keys));
		groups_merge(indexes[step].words, variants[step], strtab_compare_items, words);
	}
}

void
layout_variant_indexes(Layout *layout, VariantIndex *indexes, const VariantIndex *base)
{
	for (LookupStep step = LOOKUP_WITHOUT_ACCENTS; step < NUM_LOOKUP_STEPS; step++)
	{
		strtab_layout_over(layout, &indexes[step].keys, base ? &base[step].keys : NULL);
		layout_layered_groups(layout, &indexes[step], base ? &base[step] : NULL, words);
	}
}

/*
 * Fills an array of MAX_VARIANTS with the words that match a key at a later step than the first,
 * and returns their number.  Each step makes only its own change to the key, so the
 * caller removes the accents before it goes on to the next.
 */
int
find_variants(const VariantIndex *indexes, const Strtab *words, LookupStep step, Str key,
			  uint32 *found)
{
	const VariantIndex *index = &indexes[step];
	FoldBuffer buffer;
	Str simple = simplify[step](key, &buffer);
	uint32 id = strtab_id(&index->keys, simple);
	int count = 0;

	/* A key that has no separators was already sought among the words, by an earlier step. */
	if (step == LOOKUP_WITHOUT_ACCENTS || simple.data != key.data)
	{
		found[0] = strtab_id(words, simple);
		count = found[0] != NO_ID;
	}
	if (id != NO_ID)
		for_first_in(word, index->words, id, (uint32) (MAX_VARIANTS - count))
			found[count++] = *word;
	return count;
}
