/*
 * measures.h
 *	  The measures of similarity and relatedness between synsets.
 */
#ifndef LEXSEM_SIMILARITY_MEASURES_H
#define LEXSEM_SIMILARITY_MEASURES_H

#include "lexicon/senses.h"
#include "taxonomy/ancestors.h"
#include "taxonomy/links.h"

/* Both are symmetric.  NaN stands for NULL.  Each word has a sense. */
typedef double SynsetScore(const Taxonomy *taxonomy, const void *image, SynsetRef a, SynsetRef b);
typedef double WordScore(const Taxonomy *taxonomy, const void *image, const Readings *a,
						 const Readings *b);

typedef struct Measure
{
	const char *name;
	SynsetScore *score;

	/* What it reads beside the taxonomy, or NULL. */
	const ImageKind *image;

	/* It gives NULL unless both synsets are in one taxonomy. */
	bool is_taxonomic;

	/* If NULL, words score as their closest senses do. */
	WordScore *score_words;
} Measure;

extern const Measure *find_measure(Str name);
extern double closest_senses(const Measure *measure, const Taxonomy *taxonomy, const void *image,
							 const Readings *a, const Readings *b);

extern SynsetScore hso_relatedness;
extern SynsetScore gloss_vector_relatedness;
extern SynsetScore pagerank_relatedness;
extern SynsetScore best_relatedness;
extern WordScore pagerank_word_relatedness;
extern WordScore best_word_relatedness;

#endif
