/*
 * synset.h
 *	  The synset type: a name, stored as text is.
 *
 * No name holds a NUL, so a later format can announce its version by starting with one.
 */
#ifndef LEXSEM_TAXONOMY_SYNSET_H
#define LEXSEM_TAXONOMY_SYNSET_H

#include "util/str.h"

#define SYNSET_MAX_BYTES 2000

extern bool synset_name_fits(size_t len, Node *error_context);

#endif
