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
#include "tone/labels.h"

/* At most this many words of an offensive synset are examined, which keeps the work linear. */
#define MAX_SYNSET_WORDS 64

struct ConceptFilter
{
	const Lexicon *lexicon;
	bool *is_offensive; /* by concept */
	uint32 *slur_for;   /* by concept: the last word for which it was found a slur, or NO_ID */
	uint32 *starts;     /* by term: the offensive synsets whose signatures have it */
	ARRAY_OF(Edge) synsets;
};

ConceptFilter *
concept_filter_create(const Tones *tones)
{
	const Lexicon *lexicon = tones->signatures->definitions->lexicon;
	uint32 nterms = term_count(tones->signatures);
	uint32 nsynsets = synset_count(lexicon->taxonomy);
	ConceptFilter *filter = palloc0(sizeof(ConceptFilter));

	filter->lexicon = lexicon;
	filter->slur_for = new_id_array((size_t) nterms + nsynsets);
	filter->is_offensive = new_array(bool, (size_t) nterms + nsynsets);
	memcpy(filter->is_offensive, tones->is_offensive_term, nterms * sizeof(bool));
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		Signature signature = synset_signature(tones->signatures, synset);

		CHECK_FOR_INTERRUPTS();
		filter->is_offensive[nterms + synset] =
			tones->is_offensive_synset[synset] ||
			text_is_offensive(tones, synset_name_word(lexicon->taxonomy, synset));
		for (uint32 i = 0; i < signature.count && tones->is_offensive_synset[synset]; i++)
			array_push(&filter->synsets, (Edge){signature.entries[i] >> PART_BITS, synset});
	}
	filter->starts =
		array_group(filter->synsets.items, filter->synsets.count, sizeof(Edge), nterms);
	return filter;
}

void
concept_filter_apply(ConceptFilter *filter, uint32 word, Shares *shares)
{
	const Lexicon *lexicon = filter->lexicon;
	size_t kept = 1;

	for_each_member(i, filter->starts, word)
	{
		const uint32 *range = &lexicon->member_starts[filter->synsets.items[i].to];

		for (uint32 m = range[0]; m < Min(range[1], range[0] + MAX_SYNSET_WORDS); m++)
			filter->slur_for[lexicon->members[m].word] = word;
	}
	for (size_t i = 1; i < shares->count; i++)
	{
		Share share = shares->items[i];

		if (!filter->is_offensive[share.id] && filter->slur_for[share.id] != word)
			shares->items[kept++] = share;
	}
	shares->count = kept;
}
