/*
 * inflection.h
 *	  The spelling rules of regular English inflection, in both directions.
 */
#ifndef LEXSEM_LEXICON_INFLECTION_H
#define LEXSEM_LEXICON_INFLECTION_H

#include "lexicon/lexicon.h"
#include "text/fold.h"

#define CLASS_BIT(class) (1U << (class))
#define ALL_CLASSES (CLASS_BIT(NUM_CLASSES) - 1)

/* More than the rules can give for any one word. */
#define MAX_RESPELLINGS 32

/* A form of a lemma, or a lemma of a form: the first bytes of the given word, and a new ending. */
typedef struct Respelling
{
	int stem_len;
	int ending_len;
	char ending[8];
	uint32 classes;  /* a CLASS_BIT for each word class that inflects in this way */
	bool names_only; /* only proper names do, as in "the Kennedys" */
} Respelling;

/*
 * Both functions take a folded word and a set of CLASS_BITs, fill an array of MAX_RESPELLINGS and
 * return the count.  They use no lexicon, so their results need not be real words.
 */
extern int regular_forms(Str lemma, uint32 classes, Respelling *forms);
extern int regular_lemmas(Str form, uint32 classes, Respelling *lemmas);

/* Spells one such result out, given the same word.  It is empty if it would be too long. */
extern Str respell(Str word, const Respelling *respelling, FoldBuffer *buffer);

#endif
