/*
 * collocations.h
 *	  The model of the words that stand right around each sense.  See collocations.c.
 */
#ifndef LEXSEM_WSD_COLLOCATIONS_H
#define LEXSEM_WSD_COLLOCATIONS_H

#include "tagger/weights.h"
#include "wsd/candidates.h"

/* A sense has a group for itself, three for synsets, one for its lexname, and the rest for frames.
 */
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

	bool is_trained; /* if not, there are no arrays */
	bool had_corpus;
	WeightGroups groups;       /* by sense */
	NounClasses *noun_classes; /* by word */
	Weights weights;
} Collocations;

extern const ImageKind collocations_image;

extern void describe_senses(Collocations *collocations, Strtab *group_names);
extern void collocations_store(Str lexicon, const Strtab *group_names, FeatureWeights *learned);
extern void collocation_features(const Collocations *collocations, const Passage *passage,
								 const TaggedToken *token, Features *features);
extern void add_collocation_scores(const Collocations *collocations, const Passage *passage,
								   const TaggedToken *token, float4 least, float4 weight);

#endif
