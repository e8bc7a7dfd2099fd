/*
 * methods.h
 *	  The methods that choose a sense for every word of a passage.
 */
#ifndef LEXSEM_WSD_METHODS_H
#define LEXSEM_WSD_METHODS_H

#include "wsd/candidates.h"

/* Where a method gets the images that it needs. */
typedef struct Resources
{
	CallSite *site;
	Str lexicon;
} Resources;

typedef struct Method
{
	const char *name;

	/*
	 * Adds its evidence to the candidates' scores, which start as their priors.  Its constants
	 * are such that the softmax of the result is calibrated.
	 */
	void (*score)(const Resources *resources, Passage *passage);
} Method;

extern const Method *find_method(Str name);

extern void add_lesk_scores(Passage *passage, float4 weight);
extern void score_lesk(const Resources *resources, Passage *passage);
extern void score_original_lesk(const Resources *resources, Passage *passage);
extern void score_iterative(const Resources *resources, Passage *passage);
extern void score_viterbi(const Resources *resources, Passage *passage);
extern void score_similarity(const Resources *resources, Passage *passage);
extern void score_pagerank(const Resources *resources, Passage *passage);
extern void score_best(const Resources *resources, Passage *passage);

static inline const void *
resource(const Resources *resources, const ImageKind *kind)
{
	return call_site_image(resources->site, kind, resources->lexicon);
}

#endif
