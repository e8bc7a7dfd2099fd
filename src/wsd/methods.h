/*
 * methods.h
 *	  The methods that choose a sense for every word of a passage.
 */
#ifndef LEXSEM_WSD_METHODS_H
#define LEXSEM_WSD_METHODS_H

#include "wsd/candidates.h"

/* Where a method gets its images, and the memory that it keeps from row to row. */
typedef struct Resources
{
	CallSite *site;
	Str lexicon;
	struct PageRankMemory *pagerank; /* made on first use */
} Resources;

typedef struct Method
{
	const char *name;

	/*
	 * Adds its evidence to the candidates' scores, which start as their priors.  Its parameters
	 * are such that the softmax of the result is calibrated.
	 */
	void (*score)(Resources *resources, Passage *passage);
} Method;

extern const Method *find_method(Str name);

extern void add_lesk_scores(Passage *passage, float4 weight);
extern void score_lesk(Resources *resources, Passage *passage);
extern void score_original_lesk(Resources *resources, Passage *passage);
extern void score_iterative(Resources *resources, Passage *passage);
extern void score_viterbi(Resources *resources, Passage *passage);
extern void score_similarity(Resources *resources, Passage *passage);
extern void score_pagerank(Resources *resources, Passage *passage);
extern void score_best(Resources *resources, Passage *passage);

static inline const void *
resource(Resources *resources, const ImageKind *kind)
{
	return call_site_image(resources->site, kind, resources->lexicon);
}

#endif
