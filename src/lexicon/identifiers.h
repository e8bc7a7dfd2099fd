/*
 * identifiers.h
 *	  The other names by which a lexicon's synsets are known: sense keys, offsets and ILIs.
 */
#ifndef LEXSEM_LEXICON_IDENTIFIERS_H
#define LEXSEM_LEXICON_IDENTIFIERS_H

#include "lexicon/lexicon.h"

typedef struct Identifiers
{
	const Lexicon *lexicon;

	Strtab names; /* in canonical form; the payload is the synset */
} Identifiers;

extern const ImageKind identifiers_image;

extern Str canonical_identifier(Str name, ByteArray *buffer);
extern uint32 resolve_name(const Identifiers *identifiers, Str name);

/* WN-LMF's "in" stands for an ILI that is yet to be assigned. */
static inline bool
is_assigned_ili(Str ili)
{
	return ili.len > 0 && !str_equal(ili, STR("in"));
}

#endif
