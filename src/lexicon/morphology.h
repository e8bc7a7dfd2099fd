/*
 * morphology.h
 *	  From a word as it is written to its lemmas and senses.
 */
#ifndef LEXSEM_LEXICON_MORPHOLOGY_H
#define LEXSEM_LEXICON_MORPHOLOGY_H

#include "lexicon/lexicon.h"
#include "text/fold.h"

#define MAX_BASE_FORMS 32

typedef struct BaseForm
{
	uint32 word;
	WordClass class;
	float4 likelihood; /* that the lemma takes the form that was looked up */
} BaseForm;

/* By class; within one, the word itself comes first. */
typedef struct BaseForms
{
	int count;
	LookupStep step; /* the one that found them; meaningless if there are none */
	BaseForm items[MAX_BASE_FORMS];
} BaseForms;

/* A "key" is a folded word; a "word" may be in any case and spelling. */
extern void find_base_forms(const Lexicon *lexicon, Str key, char pos, bool exact,
							BaseForms *forms);
extern Str without_possessive_ending(Str key);
extern uint32 choose_lemma(const Lexicon *lexicon, Str key, char pos);
extern uint32 likeliest_lemma(const Lexicon *lexicon, Str key, char pos);

#endif
