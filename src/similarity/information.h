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

	double *content; /* by node_position(); Infinity where the count is zero */
} Information;

extern const ImageKind information_image;

extern double *accumulate_counts(const Taxonomy *taxonomy, const double *own);

/* In an array by node, the virtual roots follow the synsets. */
static inline uint32
node_position(const Taxonomy *taxonomy, uint32 node)
{
	return node < MAX_SYNSETS ? node : synset_count(taxonomy) + node - MAX_SYNSETS;
}

static inline uint32
node_count(const Taxonomy *taxonomy)
{
	return synset_count(taxonomy) + taxonomy->root_trees.count;
}

#endif
