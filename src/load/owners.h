/*
 * owners.h
 *	  Checks that a lexicon does not take or use the name of a synset that is closed to it.
 */
#ifndef LEXSEM_LOAD_OWNERS_H
#define LEXSEM_LOAD_OWNERS_H

#include "util/str.h"

/* Look-ups on behalf of one lexicon, which is about to write rows. */
typedef struct Owners Owners;

extern Owners *owners_open(Str lexicon);
extern void owners_close(Owners *owners);

extern bool owners_is_isolated(Owners *owners, Str lexicon);
extern bool owners_is_hidden(Owners *owners, Str lexicon);

extern bool require_shareable_synset(Owners *owners, Str synset);
extern void require_new_synset(Owners *owners, Str synset, bool is_generated);
extern void require_visible_synset(Owners *owners, Str synset);

#endif
