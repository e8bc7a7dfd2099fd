/*
 * word_lists.h
 *	  The built-in lists of offensive words and of slang, for what wordnets leave unmarked.
 */
#ifndef LEXSEM_TONE_WORD_LISTS_H
#define LEXSEM_TONE_WORD_LISTS_H

#include "util/strtab.h"

/* How a folded word or phrase is listed, from the mildest to the worst. */
typedef enum Listing
{
	LISTED_NOT,
	LISTED_SLANG,     /* slang or archaic */
	LISTED_ALONE,     /* offensive by itself, but not within a phrase: "homo" */
	LISTED_OFFENSIVE, /* offensive within a phrase too, though it may have a harmless sense */
	LISTED_OBSCENE    /* offensive in every sense */
} Listing;

/*
 * A word list is a Strtab whose payloads are listings.  An entry keeps its first listing.  The
 * language is a code as main_language() gives it; most languages have no built-in words.
 */
extern void word_list_add_language(Strtab *list, Str language);
extern void word_list_add(Strtab *list, Str key, Listing listing);
extern void word_list_add_with_plural(Strtab *list, Str key, Listing listing);

/* The listing of exactly this entry. */
extern Listing word_list_find(const Strtab *list, Str key);

/* The worst listing of a folded text, of the words and phrases in it, and of their roots. */
extern Listing word_list_search(const Strtab *list, Str key);

#endif
