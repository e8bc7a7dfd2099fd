/*
 * princeton.h
 *	  What the codes in Princeton's database files stand for, and how its glosses are punctuated.
 */
#ifndef LEXSEM_LOAD_PRINCETON_H
#define LEXSEM_LOAD_PRINCETON_H

#include "load/draft.h"

/* NULL_STR for a code that is not defined. */
extern Str princeton_relation(Str symbol);
extern Str princeton_lexname(int number);
extern Str princeton_frame(int number);

extern void split_gloss(Str gloss, DraftSynset *synset);

#endif
