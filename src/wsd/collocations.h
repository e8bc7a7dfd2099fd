/*
 * collocations.h
 *	  The model of the words that stand right around each sense.  See collocations.c.
 */
#ifndef LEXSEM_WSD_COLLOCATIONS_H
#define LEXSEM_WSD_COLLOCATIONS_H

#include "tagger/weights.h"
#include "wsd/candidates.h"

/* A sense has one group for itself, three for synsets, one for its lexname, and then frames. */
#define MAX_WEIGHT_GROUPS 9

/* The hashes of the classes that a noun's likeliest sense falls into. */
typedef struct NounClasses
{
	uint32 parent;
	uint32 middle; /* the ancestor halfway down a typical path */
	uint32 lexname;
} NounClasses;

typedef struct Collocations
{
	const Lexicon *lexicon;
	const Links *links;
	const struct Collocations *base;

	bool is_trained; /* if not, there are no arrays */
	bool had_corpus;
	LAYERED_GROUPS(WeightGroup) groups; /* by sense */
	LAYERED(NounClasses) noun_classes;  /* by word */

	/* An overlay has its base's. */
	Strtab group_names;
	Weights weights;
} Collocations;

extern const ImageKind collocations_image;

extern WeightGroups name_weight_groups(Collocations *collocations);
extern void collocations_store(Str lexicon, const Strtab *group_names, FeatureWeights *learned);
extern void collocation_features(const Collocations *collocations, const Passage *passage,
								 const TaggedToken *token, Features *features);
extern void add_collocation_scores(const Collocations *collocations, const Passage *passage,
								   const TaggedToken *token, float4 least, float4 weight);

#endif
