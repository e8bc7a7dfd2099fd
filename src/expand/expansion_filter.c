/*
 * expansion_filter.c
 *	  Decides whether a word may be added to a visitor's query.
 */
#include "postgres.h"

#include "expand/expansion_filter.h"
#include "tone/word_lists.h"

bool
filter_allows(const ExpansionFilter *filter, Str term, Str expansion, uint32 word,
			  bool is_form_of_term)
{
	const Tones *tones = filter->tones;
	bool is_offensive =
		word != NO_ID ? word_is_offensive(tones, word) : text_is_offensive(tones, expansion);

	if (is_offensive && !(is_form_of_term && text_is_offensive(tones, term)))
		return false;
	return !blocklist_has(filter->blocklist, term, expansion);
}

bool
filter_allows_stem(const ExpansionFilter *filter, Str stem)
{
	return word_list_find(&filter->tones->list, stem) < LISTED_OFFENSIVE;
}
