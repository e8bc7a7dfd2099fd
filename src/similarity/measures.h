/*
 * measures.h
 *	  The measures of similarity and relatedness between synsets.
 */
#ifndef LEXSEM_MEASURES_H
#define LEXSEM_MEASURES_H

#include "lexicon/ancestors.h"
#include "lexicon/links.h"

typedef struct Measure
{
	const char *name;

	/* Symmetric.  NaN stands for NULL. */
	double (*score)(const Taxonomy *taxonomy, const void *image, SynsetRef a, SynsetRef b);

	/* What it reads beside the taxonomy, or NULL. */
	const ImageKind *image;

	/* It gives NULL unless both synsets are in one taxonomy. */
	bool is_taxonomic;
} Measure;

extern const Measure *find_measure(Str name);
extern double hso_relatedness(const Taxonomy *taxonomy, const void *image, SynsetRef a,
							  SynsetRef b);

#endif
