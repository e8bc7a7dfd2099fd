/*
 * identifiers.h
 *	  The other names by which a lexicon's synsets are known: sense keys, offsets and ILIs.
 */
#ifndef LEXSEM_LEXICON_IDENTIFIERS_H
#define LEXSEM_LEXICON_IDENTIFIERS_H

#include "lexicon/lexicon.h"

typedef struct IdentifiedSynset
{
	uint32 synset;
	uint32 precedence; /* of the lexicon whose row says so; the highest wins */
} IdentifiedSynset;

typedef struct Identifiers
{
	const Lexicon *lexicon;
	const struct Identifiers *base;

	Strtab names;                       /* in canonical form */
	LAYERED(IdentifiedSynset) meanings; /* by name */
	Strtab lenders;                     /* the other lexicons whose synsets its words name */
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
