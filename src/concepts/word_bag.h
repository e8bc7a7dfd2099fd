/*
 * word_bag.h
 *	  Counts the lemmas and phrases of a text.
 */
#ifndef LEXSEM_CONCEPTS_WORD_BAG_H
#define LEXSEM_CONCEPTS_WORD_BAG_H

#include "concepts/word_concepts.h"

typedef struct WordCount
{
	uint32 count;
	uint32 nshares;
	const Share *shares; /* the word's vector; NULL if the lexicon lacks it */

	/* For a word that it lacks. */
	Share own; /* its only concept */
	Str token; /* its first use, in the text */
} WordCount;

/* In the order of their first use, and without stop words. */
typedef ARRAY_OF(WordCount) WordBag;

/* Remembers what tokens are, from one text to the next. */
typedef struct BagReader
{
	const WordConcepts *image;
	TextReader text;
} BagReader;

/* Call this for each text.  The reader must lie in the site's cache, and is returned. */
extern BagReader *bag_reader_use(BagReader *reader, CallSite *site, Str lexicon);
extern WordBag count_words(BagReader *reader, Str text);

#endif
