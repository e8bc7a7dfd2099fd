/*
 * morphology.h
 *	  From a word as it is written to its lemmas.
 */
#ifndef LEXSEM_LEXICON_MORPHOLOGY_H
#define LEXSEM_LEXICON_MORPHOLOGY_H

#include "lexicon/lexicon.h"
#include "text/fold.h"

#define MAX_BASE_FORMS 32

/* A lemma, in one word class, of which a word can be a form. */
typedef struct BaseForm
{
	uint32 word;
	WordClass class;
	float4 likelihood; /* that the lemma takes the form that was looked up */
	bool is_inflected; /* an inflection was undone; a possessive ending does not count */
} BaseForm;

/* The items are sorted by class.  Within a class, the word itself comes first. */
typedef struct BaseForms
{
	int count;
	LookupStep step; /* the one that found them; meaningless if there are none */
	BaseForm items[MAX_BASE_FORMS];
} BaseForms;

/* A "key" is a word as fold_word() returns it. */
extern void find_base_forms(const Lexicon *lexicon, Str key, char pos, bool exact,
							BaseForms *forms);
extern Str without_possessive_ending(Str key);
extern uint32 choose_lemma(const Lexicon *lexicon, Str key, char pos);
extern uint32 likeliest_lemma(const Lexicon *lexicon, Str key, char pos);

static inline float4
lemma_frequency(const Lexicon *lexicon, BaseForm lemma)
{
	return lexicon_word(lexicon, lemma.word)->frequency[lemma.class];
}

#endif
