/*
 * overlap.c
 *	  gloss_overlap() and the measure "lesk": the extended gloss overlap of two synsets.
 *
 * Each side is a synset's definition and those of its neighbours.  The longest phrase that both
 * have scores the square of its length and is struck out, until none is left (Banerjee and
 * Pedersen, 2003).  A phrase stays within one definition, and neither starts nor ends with a stop
 * word.  Unlike lesk.c, this compares sequences of words, and has no context.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "gloss/overlap.h"
#include "taxonomy/homes.h"

/* Marks the ends of definitions, and what has been struck out.  They match nothing. */
#define GAP_IN_A NO_ID
#define GAP_IN_B (NO_ID - 1)

typedef struct GlossPair
{
	IdArray a;
	IdArray b;
	uint32 *first; /* by hash: the first place in b that may still hold such a term */
	uint32 *next;  /* by place in b */
	uint32 mask;
} GlossPair;

static void
append_definition(const Signatures *signatures, uint32 synset, uint32 gap, IdArray *text)
{
	for_each_in(term, signatures->sequences, synset)
		array_push(text, *term);
	array_push(text, gap);
}

static bool
is_followed(const Links *links, Link link, const IdArray *relations)
{
	if (relations == NULL)
		return !link.backward;
	for (size_t i = 0; i < relations->count; i++)
		if (link_is(links, link, relations->items[i]))
			return true;
	return false;
}

static IdArray
extended_gloss(const Signatures *signatures, uint32 synset, const IdArray *relations, uint32 gap)
{
	const Links *links = signatures->links;
	uint32 previous = synset;
	IdArray text = {};

	array_reserve(&text, 128);
	append_definition(signatures, synset, gap, &text);
	for_each_in(link, links->from, synset)
	{
		if (link->target != previous && link->target != synset &&
			is_followed(links, *link, relations))
		{
			append_definition(signatures, link->target, gap, &text);
			previous = link->target;
		}
	}
	return text;
}

static void
index_terms(GlossPair *pair)
{
	pair->mask = pg_nextpower2_32(Min(2 * pair->b.count, 1U << 30)) - 1;
	pair->first = new_id_array(pair->mask + 1);
	pair->next = new_array(uint32, pair->b.count);
	for (size_t j = pair->b.count; j-- > 0;)
	{
		uint32 term = pair->b.items[j];

		if (term & STOP_TERM)
			continue;
		pair->next[j] = pair->first[term & pair->mask];
		pair->first[term & pair->mask] = j;
	}
}

/* The length of the longest shared phrase.  Both places must hold the same content word. */
static inline uint32
phrase_length(const uint32 *a, const uint32 *b)
{
	uint32 length = 1;

	for (uint32 k = 1; a[k] == b[k]; k++)
		if (!(a[k] & STOP_TERM))
			length = k + 1;
	return length;
}

/*
 * Strikes out the phrases of the wanted length, from left to right, and adds up their scores.
 * Returns a bound on the length of those that are left.
 */
static uint32
strike_phrases(GlossPair *pair, uint32 wanted, int64 *score)
{
	uint32 *a = pair->a.items;
	uint32 *b = pair->b.items;
	uint32 longest = 0;

	for (size_t i = 0; i < pair->a.count; i++)
	{
		uint32 *link = &pair->first[a[i] & pair->mask];

		CHECK_FOR_INTERRUPTS();
		while (!(a[i] & STOP_TERM) && *link != NO_ID)
		{
			uint32 j = *link;
			uint32 length = a[i] == b[j] ? phrase_length(a + i, b + j) : 0;

			CHECK_FOR_INTERRUPTS();
			if (length == wanted)
			{
				*score += (int64) length * length;
				for (uint32 k = 0; k < length; k++)
				{
					a[i + k] = GAP_IN_A;
					b[j + k] = GAP_IN_B;
				}
			}
			else
				longest = Max(longest, length);
			if (b[j] == GAP_IN_B)
				*link = pair->next[j];
			else
				link = &pair->next[j];
		}
	}
	return longest;
}

/* "relations" holds the types to follow; NULL follows all. */
int64
gloss_overlap(const Signatures *signatures, uint32 a, uint32 b, const IdArray *relations)
{
	const Taxonomy *taxonomy = signatures->links->taxonomy;
	bool swap = str_compare(synset_name(taxonomy, a), synset_name(taxonomy, b)) > 0;
	int64 score = 0;

	/* Ties between phrases are settled from the left, so the order of the sides must be fixed. */
	GlossPair pair = {extended_gloss(signatures, swap ? b : a, relations, GAP_IN_A),
					  extended_gloss(signatures, swap ? a : b, relations, GAP_IN_B)};

	index_terms(&pair);
	for (uint32 length = NO_ID; length > 0;)
		length = strike_phrases(&pair, length, &score);

	pfree(pair.a.items);
	pfree(pair.b.items);
	pfree(pair.first);
	pfree(pair.next);
	return score;
}

/* (a, b[, relations]) */
PG_FUNCTION_INFO_V1(lexsem_gloss_overlap);
Datum
lexsem_gloss_overlap(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	HomePair pair = pair_at_home(site, call_site_cache(site, sizeof(Homes)), PG_GETARG_STR(0),
								 PG_GETARG_STR(1));
	const Links *links = call_site_image(site, &links_image, pair.lexicon);
	bool follow_all = !argument_is_given(fcinfo, 2);
	StrArray names = follow_all ? (StrArray){} : array_to_strs(PG_GETARG_DATUM(2));
	IdArray relations = {};

	for (size_t i = 0; i < names.count; i++)
		array_push(&relations, relation_argument(links, names.items[i]));
	if (pair.lexicon.data == NULL)
		PG_RETURN_NULL();
	PG_RETURN_FLOAT8((double) gloss_overlap(call_site_image(site, &signatures_image, pair.lexicon),
											pair.a.id, pair.b.id, follow_all ? NULL : &relations));
}
