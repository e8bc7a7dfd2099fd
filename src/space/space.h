/*
 * space.h
 *	  The image of a space's words and counts, and the weights that follow from them.
 *
 * The words that reach min_count are "kept".  Their ids are in the order of their keys, so no
 * answer depends on the order in which texts were counted, nor on which of them are still in the
 * journal. Only space_any_row() and space_any_name() give the other words, which must not be shown
 * to a role that cannot read lexsem.vocabulary.
 *
 * Contexts are numbered as in rows.h, but with a word's id plus one in place of its stored number.
 * Arrays "by context" are indexed by the context's number minus one.
 */
#ifndef LEXSEM_SPACE_SPACE_H
#define LEXSEM_SPACE_SPACE_H

#include "lexvec/lexvec.h"
#include "math/matrix.h"
#include "pg/arguments.h"
#include "space/journal.h"
#include "space/stored.h"

/* All totals are over the words and contexts that reach min_count. */
typedef struct SpaceWord
{
	StretchRange stored; /* its stored counts with the contexts that were kept */
	uint32 first_patch;
	uint32 npatches;
	double total;
	double idf;
} SpaceWord;

/* As lexsem.words shows them. */
typedef struct WordFrequency
{
	int64 count;
	int64 documents;
} WordFrequency;

typedef struct SpaceContext
{
	double total;  /* zero if no word that is kept has it */
	double factor; /* for PPMI its smoothed total, for TF-IDF its IDF */
} SpaceContext;

typedef struct Space
{
	const StoredSpace *stored;

	SpaceDefinition definition;
	Strtab names; /* of the kept words */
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

	/* For space_row() and space_count().  In the two maps, zero stands for no context. */
	bool is_renumbered;  /* the journal has changed which contexts are kept */
	uint32 *from_stored; /* then, by kept context of the StoredSpace: its number here */
	uint32 *to_stored;   /* and the reverse */
	CountRow patches;    /* for each word, the cells to add to its stored counts */
} Space;

extern const ImageKind space_image;

extern uint32 space_find_word(const Space *space, CallSite *site, Str word);
extern void space_row(const Space *space, uint32 word, CountRow *row);
extern int64 space_count(const Space *space, uint32 word, uint32 context);
extern void space_any_row(const Space *space, const Journal *journal, Str word, CountRow *row);
extern Str space_any_name(const Space *space, const Journal *journal, uint32 stored_id);
extern void space_weights(const Space *space, Weighting weighting, uint32 word, CountRow *scratch,
						  EntryArray *weights);
extern double space_pmi(const Space *space, uint32 word, uint32 context);
extern Lexvec *space_vector(const Space *space, uint32 word, const uint32 *labels);
extern SparseMatrix space_matrix(const Space *space, Weighting weighting, const uint32 *labels);
extern void relabel_entries(EntryArray *entries, const uint32 *labels);
extern uint32 space_find_context_key(const Space *space, uint32 key);
extern EntryArray space_count_text(const Space *space, CallSite *site, Str text);

/* An image of the space that the first argument names. */
static inline const void *
space_argument(FunctionCallInfo fcinfo, CallSite *site, const ImageKind *kind)
{
	require_argument(fcinfo, 0, "space");
	return call_site_image(site, kind, PG_GETARG_STR(0));
}

#endif
