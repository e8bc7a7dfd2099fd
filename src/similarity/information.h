/*
 * information.h
 *	  The image of each synset's information content under one set of counts.
 */
#ifndef LEXSEM_SIMILARITY_INFORMATION_H
#define LEXSEM_SIMILARITY_INFORMATION_H

#include "taxonomy/taxonomy.h"

/* The scope for the counts that the lexicons' tag counts give. */
#define DEFAULT_IC "default"

typedef struct Information
{
	const Taxonomy *taxonomy;

	double *content; /* by node; Infinity where the count is zero */
} Information;

extern const ImageKind information_image;

extern double *accumulate_counts(const Taxonomy *taxonomy, const double *own);

#endif
