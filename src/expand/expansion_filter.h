/*
 * expansion_filter.h
 *	  Decides whether a word may be added to a visitor's query.
 *
 * Whatever adds words to a search asks here, wherever they came from.  A caller that takes them
 * from a lexicon should also pass over the senses that sense_tone() finds offensive or informal.
 */
#ifndef LEXSEM_EXPAND_EXPANSION_FILTER_H
#define LEXSEM_EXPAND_EXPANSION_FILTER_H

#include "expand/blocklist.h"
#include "tone/tones.h"

/* Two images of one lexicon, which may be empty. */
typedef struct ExpansionFilter
{
	const Tones *tones;
	const Blocklist *blocklist;
} ExpansionFilter;

/*
 * False if the expansion is offensive, or blocked for the typed term.  "word" is its id in the
 * lexicon, which saves a look-up, or NO_ID.  A term that is offensive itself may have its own
 * forms.
 */
extern bool filter_allows(const ExpansionFilter *filter, Str term, Str expansion, uint32 word,
						  bool is_form_of_term);

/* False if searching for this stem alone would find an offensive word, as that of "cocked" does. */
extern bool filter_allows_stem(const ExpansionFilter *filter, Str stem);

#endif
