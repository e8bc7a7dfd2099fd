/*
 * concept_filter.c
 *	  Takes the offensive concepts out of a word's vector.
 *
 * Three kinds of concept are removed:
 *
 * 1.  Offensive words.
 *
 * 2.  Synsets that are offensive or are named after such a word, as the rooster's "cock.n.04" is.
 *
 * 3.  Harmless words that are slurs for this word.  "Paddy" may be a concept of "rice", but not of
 * "Irishman", because "Irishman" is in the signature of an offensive synset of "paddy".
 */
#include "postgres.h"

#include "concepts/concept_filter.h"

/* At most this many words of an offensive synset are examined, which keeps the work linear. */
#define MAX_SYNSET_WORDS 64

static void
mark_offensive(ConceptFilter *filter, uint32 concept)
{
	if (!*layered_get(filter->is_offensive, concept))
		*layered_edit(filter->is_offensive, concept) = true;
}

static int
in_id_order(const void *a, const void *b, void *argument)
{
	return COMPARE(*(const uint32 *) a, *(const uint32 *) b);
}

void
build_concept_filter(ConceptFilter *filter, const ConceptFilter *base, const Tones *tones)
{
	const Signatures *signatures = tones->signatures;
	const Taxonomy *taxonomy = signatures->links->taxonomy;
	IdSet terms = id_set_for_layer(base != NULL, term_count(signatures));
	IdSet synsets = id_set_for_layer(base && !has_new_listings(tones), synset_count(taxonomy));
	ARRAY_OF(Edge) rows = {}; /* from a term to a synset */

	layered_init(filter, base, is_offensive, signature_node_count(signatures));
	id_set_add_all(&terms, layered_changes(tones->is_offensive_term));
	for_each_id(term, &terms)
		if (term_is_offensive(tones, term))
			mark_offensive(filter, term_node(term));

	id_set_add_range(&synsets, signatures->ndocuments, synset_count(taxonomy));
	id_set_add_all(&synsets, layered_changes(tones->labels.synsets));
	for_each_id(synset, &synsets)
	{
		CHECK_FOR_INTERRUPTS();
		if (synset_is_offensive(tones, synset) ||
			text_is_offensive(tones, synset_name_word(taxonomy, synset)))
			mark_offensive(filter, synset_node(synset));
	}

	id_set_add_all(&synsets, groups_changes(signatures->entries));
	for_each_id(synset, &synsets)
		if (synset_is_offensive(tones, synset))
			for_each_in(entry, signatures->entries, synset)
				array_push(&rows, (Edge){*entry >> PART_BITS, synset});
	groups_init(filter, base, synsets, term_count(signatures));
	groups_merge(filter->synsets, rows, in_id_order, NULL);
}

void
layout_concept_filter(Layout *layout, ConceptFilter *filter, const ConceptFilter *base)
{
	layout_layered(layout, filter, base, is_offensive);
	layout_layered_groups(layout, filter, base, synsets);
}

void
concept_filter_apply(const ConceptFilter *filter, const Signatures *signatures, uint32 word,
					 ShareSum *sum)
{
	Shares *shares = &sum->shares;
	size_t kept = 1;

	for_each_in(synset, filter->synsets, word_term(signatures, word))
		for_first_in(member, signatures->definitions->lexicon->members, *synset, MAX_SYNSET_WORDS)
		{
			Share *slur = share_find(sum, term_node(word_term(signatures, member->word)));

			if (slur && member->word != word)
				slur->weight = 0;
		}
	for (size_t i = 1; i < shares->count; i++)
	{
		Share share = shares->items[i];

		if (share.weight > 0 && !*layered_get(filter->is_offensive, share.id))
			shares->items[kept++] = share;
	}
	shares->count = kept;
}
