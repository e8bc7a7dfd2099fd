/*
 * measures.h
 *	  The measures of similarity and relatedness between synsets.
 */
#ifndef LEXSEM_SIMILARITY_MEASURES_H
#define LEXSEM_SIMILARITY_MEASURES_H

#include "gloss/lesk.h"
#include "gloss/pagerank.h"
#include "taxonomy/ancestors.h"
#include "taxonomy/homes.h"
#include "taxonomy/links.h"

/* A measure, with what it needs in order to score.  A call site keeps one. */
typedef struct Scorer
{
	const struct Measure *measure;
	const Taxonomy *taxonomy;
	const void *image;     /* NULL if the measure needs none */
	bool image_is_by_pair; /* each pair of synsets sets both, to those of its own lexicon */
	Homes homes;
	bool is_fixed; /* its arguments are constants, so it holds for every row */

	/* Working memory, which the measures that need it make in this context on first use. */
	MemoryContext context;
	PageRankMemory *pagerank;
	LeskScheme *scheme;
	LeskContext signature;
} Scorer;

/* Both are symmetric.  NaN stands for NULL.  Each word has a sense. */
typedef double SynsetScore(Scorer *scorer, SynsetRef a, SynsetRef b);
typedef double WordScore(Scorer *scorer, const Readings *a, const Readings *b);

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
extern double closest_senses(Scorer *scorer, const Readings *a, const Readings *b);

extern SynsetScore hso_relatedness;
extern SynsetScore gloss_vector_relatedness;
extern SynsetScore pagerank_relatedness;
extern SynsetScore best_relatedness;
extern WordScore pagerank_word_relatedness;
extern WordScore best_word_relatedness;

#endif
