/*
 * variants.h
 *	  The steps in which a word is looked up, and the index that each step needs.
 */
#ifndef LEXSEM_LEXICON_VARIANTS_H
#define LEXSEM_LEXICON_VARIANTS_H

#include "text/fold.h"
#include "util/layered.h"
#include "util/strtab.h"

/* Each step ignores what the steps before it ignore, and something more. */
typedef enum LookupStep
{
	LOOKUP_AS_TYPED,
	LOOKUP_WITHOUT_ACCENTS,
	LOOKUP_WITHOUT_SEPARATORS,
	NUM_LOOKUP_STEPS
} LookupStep;

/* No more words than this are found for one key. */
#define MAX_VARIANTS 32

/* The words that one step changes, under the keys that it makes of them. */
typedef struct VariantIndex
{
	Strtab keys;
	LAYERED_GROUPS(uint32) words; /* by key, in alphabetical order */
} VariantIndex;

/*
 * "indexes" and "base", which may be NULL, are arrays by LookupStep.  "words" holds the lexicon's
 * folded words.
 */
extern void build_variant_indexes(VariantIndex *indexes, const VariantIndex *base,
								  const Strtab *words);
extern void layout_variant_indexes(Layout *layout, VariantIndex *indexes, const VariantIndex *base);
extern int find_variants(const VariantIndex *indexes, const Strtab *words, LookupStep step, Str key,
						 uint32 *found);

#endif
