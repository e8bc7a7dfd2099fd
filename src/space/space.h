/*
 * space.h
 *	  The image of a space's words and counts, and the weights that follow from them.
 *
 * A word's id, and a context's, is its key less one.
 */
#ifndef LEXSEM_SPACE_H
#define LEXSEM_SPACE_H

#include "core/arguments.h"
#include "core/matrix.h"
#include "lexvec/lexvec.h"
#include "space/options.h"
#include "space/segments.h"

/* All totals are over the words and contexts that reach min_count. */
typedef struct SpaceWord
{
	size_t first_stretch; /* the next word's is its end */
	double total;
	double idf;
	bool is_kept; /* it reaches min_count */
} SpaceWord;

/* A row is cut into stretches, so that one count is found without decoding them all. */
typedef struct Stretch
{
	size_t start;    /* in Space.cells; the next one's is its end */
	uint32 previous; /* the context before its first */
} Stretch;

typedef struct SpaceContext
{
	double total;  /* zero if it does not reach min_count */
	double factor; /* for PPMI its smoothed total, for TF-IDF its IDF */
} SpaceContext;

typedef struct Space
{
	SpaceDefinition definition;
	Strtab names;
	SpaceWord *words;
	uint32 ncontexts;
	SpaceContext *contexts;
	double total;
	double smoothed_total;
	double shift; /* shifted PPMI's k */
	ARRAY_OF(Stretch) stretches;
	ByteArray cells; /* as row_encode() writes them, whatever min_count is */
} Space;

extern const ImageKind space_image;

extern uint32 space_find_word(const Space *space, CallSite *site, Str word);
extern void space_counts(const Space *space, uint32 word, Row *row);
extern void space_weights(const Space *space, Weighting weighting, uint32 word, Row *scratch,
						  EntryArray *weights);
extern double space_pmi(const Space *space, uint32 word, uint32 context);
extern Lexvec *space_vector(const Space *space, uint32 word);
extern SparseMatrix space_matrix(const Space *space, Weighting weighting);
extern EntryArray space_count_text(const Space *space, CallSite *site, Str text);

static inline uint32
space_size(const Space *space)
{
	return strtab_count(&space->names);
}

/* An image of the space that the first argument names. */
static inline const void *
space_argument(FunctionCallInfo fcinfo, CallSite *site, const ImageKind *kind)
{
	require_argument(fcinfo, 0, "space");
	return call_site_image(site, kind, PG_GETARG_STR(0));
}

#endif
