/*
 * neighbours.h
 *	  The inverted image of a space's vectors, and the exact search in it.
 */
#ifndef LEXSEM_SPACE_NEIGHBOURS_H
#define LEXSEM_SPACE_NEIGHBOURS_H

#include "space/dense_rows.h"

/*
 * Words that have a vector are numbered anew, longest first.  A common context has most of the
 * first ones, so its list starts with a value for each of those, which may be zero.
 */
typedef struct Postings
{
	const Space *space;

	uint32 *lists;       /* by context: the first with its key, whose list they share */
	uint32 *head_starts; /* by context */
	float4 *heads;
	SparseMatrix tails; /* the rest of each list */
	uint32 *words;      /* by number */
	double *squares;    /* by number: as in the word's lexvec */
} Postings;

extern const ImageKind postings_image;

extern void postings_search(const Postings *postings, const Lexvec *query, TopK *top);
extern void find_neighbours(CallSite *site, Str name, uint32 word, bool may_use_embedding,
							TopK *top);

#endif
