/*
 * neighbours.h
 *	  The inverted image of a space's vectors, and the exact search in it.
 */
#ifndef LEXSEM_SPACE_NEIGHBOURS_H
#define LEXSEM_SPACE_NEIGHBOURS_H

#include "space/dense_rows.h"

/*
 * The posting lists.  Words that have a vector are renumbered, the longest vector first.  A common
 * context occurs with most of the first words, so its list starts with a dense head: a value, which
 * may be zero, for each of those words.  The rest of the list is a sparse tail.
 */
typedef struct Postings
{
	const Space *space;

	uint32 *lists;       /* by context: its list; contexts with equal keys share one */
	uint32 *head_starts; /* by context */
	float4 *heads;
	SparseMatrix tails; /* the rest of each list */
	uint32 *words;      /* by new number: the word's id */
	double *squares;    /* by new number: the sum of the vector's squares */
} Postings;

extern const ImageKind postings_image;

extern void postings_search(const Postings *postings, const Lexvec *query, TopK *top);
extern void find_neighbours(CallSite *site, Str name, uint32 word, bool may_use_embedding,
							TopK *top);

#endif
