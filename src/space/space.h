/*
 * space.h
 *	  The image of a space's words and counts, and the weights that follow from them.
 *
 * The words that reach min_count are "kept".  They have the lowest ids, in the order of their keys,
 * so no answer depends on the order in which texts were counted.  The other words are here only for
 * lexsem.cooccurrences, and must not be shown to a role that cannot read lexsem.vocabulary.
 *
 * Contexts are numbered as in rows.h, but with a word's id plus one in place of its stored number.
 * Arrays "by context" are indexed by the context's number minus one.
 */
#ifndef LEXSEM_SPACE_SPACE_H
#define LEXSEM_SPACE_SPACE_H

#include "lexvec/lexvec.h"
#include "math/matrix.h"
#include "pg/arguments.h"
#include "space/options.h"
#include "space/segments.h"

/* All totals are over the words and contexts that reach min_count. */
typedef struct SpaceWord
{
	size_t first_stretch;
	uint32 nstretches;
	uint32 nkept_stretches; /* the later ones have only contexts that are not kept */
	double total;
	double idf;
} SpaceWord;

/* As lexsem.words shows them. */
typedef struct WordFrequency
{
	int64 count;
	int64 documents;
} WordFrequency;

/* A row is encoded in short runs of cells, so that one count can be found without decoding all. */
typedef struct Stretch
{
	size_t start;    /* in Space.cells; it ends where the next stretch starts */
	uint32 previous; /* the context of the cell before it */
} Stretch;

typedef struct SpaceContext
{
	double total;  /* zero if no word that is kept has it */
	double factor; /* for PPMI its smoothed total, for TF-IDF its IDF */
} SpaceContext;

typedef struct Space
{
	SpaceDefinition definition;
	Strtab names;
	SpaceWord *words;
	uint32 nkept;
	uint32 *keys;               /* by kept word, ascending; two words may share a key */
	WordFrequency *frequencies; /* likewise */
	uint32 ncontexts;           /* those that are kept */
	SpaceContext *contexts;
	uint32 *context_keys;
	double total;
	double smoothed_total;
	double shift; /* shifted PPMI's k */
	ARRAY_OF(Stretch) stretches;
	ByteArray cells; /* as row_encode() writes them, whatever min_count is */
} Space;

extern const ImageKind space_image;

extern uint32 space_find_word(const Space *space, CallSite *site, Str word);
extern void space_counts(const Space *space, uint32 word, CountRow *row);
extern void space_weights(const Space *space, Weighting weighting, uint32 word, CountRow *scratch,
						  EntryArray *weights);
extern double space_pmi(const Space *space, uint32 word, uint32 context);
extern Lexvec *space_vector(const Space *space, uint32 word, const uint32 *labels);
extern SparseMatrix space_matrix(const Space *space, Weighting weighting, const uint32 *labels);
extern void relabel_entries(EntryArray *entries, const uint32 *labels);
extern uint32 space_find_context_key(const Space *space, uint32 key);
extern EntryArray space_count_text(const Space *space, CallSite *site, Str text);

static inline uint32
space_size(const Space *space)
{
	return strtab_count(&space->names);
}

/* False for NO_ID. */
static inline bool
space_keeps(const Space *space, uint32 word)
{
	return word < space->nkept;
}

/* An image of the space that the first argument names. */
static inline const void *
space_argument(FunctionCallInfo fcinfo, CallSite *site, const ImageKind *kind)
{
	require_argument(fcinfo, 0, "space");
	return call_site_image(site, kind, PG_GETARG_STR(0));
}

#endif
