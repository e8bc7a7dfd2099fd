/*
 * blocklist.h
 *	  The image of the rows of lexsem.blocked_expansions that hold for one lexicon.
 *
 * No other image descends from it, so an edit of that table rebuilds nothing else.
 */
#ifndef LEXSEM_EXPAND_BLOCKLIST_H
#define LEXSEM_EXPAND_BLOCKLIST_H

#include "lexicon/lexicon.h"

typedef struct Blocklist
{
	const Lexicon *lexicon;

	Strtab words; /* the rows' terms and expansions, folded, and their lemmas */
	Strtab pairs; /* the bytes of two of those ids; the term's is NO_ID for every term */
} Blocklist;

extern const ImageKind blocklist_image;

/* Both are words or phrases as they are written. */
extern bool blocklist_has(const Blocklist *blocklist, Str term, Str expansion);

#endif
