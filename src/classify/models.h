/*
 * models.h
 *	  The named models: their rows in lexsem.models, and the image of a classifier.
 */
#ifndef LEXSEM_CLASSIFY_MODELS_H
#define LEXSEM_CLASSIFY_MODELS_H

#include "classify/algorithms.h"
#include "image/call_site.h"

#define MODEL_FORMAT 1

#define KIND_CLASSIFIER "classifier"
#define KIND_PREFERENCES "preferences"

extern void model_claim(Str model, const char *kind, Str lexicon);
extern Str model_require(Str model, const char *kind);
[[noreturn]] extern void model_is_damaged(void);

/* Describes one word of a Classifier.  The last three members are offsets into its arrays. */
typedef struct ModelWord
{
	RuleKind kind;
	uint32 nlabels;
	uint32 nrules;
	size_t labels;
	size_t rules;
	size_t weights;
} ModelWord;

typedef struct ModelLabel
{
	uint32 name;    /* in Classifier.texts */
	uint32 telling; /* likewise: its characteristic ("telling") words, separated by spaces */
} ModelLabel;

typedef struct Classifier
{
	Strtab words;
	Strtab features; /* each name is prefixed with the bytes of its word's id */
	Strtab texts;
	ARRAY_OF(ModelWord) entries;
	ARRAY_OF(ModelLabel) labels;
	IdArray rule_features;
	IdArray branches;
	ARRAY_OF(float4) weights;
	IdArray by_feature;
	ARRAY_OF(bool) is_common; /* by rule: whether any reader may see its feature */
} Classifier;

extern const ImageKind classifier_image;

extern void classifier_store(Str model, const Algorithm *algorithm, const Samples *samples,
							 int64 seed);
extern Rules classifier_rules(const Classifier *classifier, uint32 word);
extern Str classifier_feature(const Classifier *classifier, uint32 feature);
extern float4 *classify(const Classifier *classifier, uint32 word, const Occurrence *occurrence);

static inline const ModelLabel *
classifier_labels(const Classifier *classifier, uint32 word)
{
	return classifier->labels.items + classifier->entries.items[word].labels;
}

/* The image of the model that the first argument names. */
static inline const void *
model_argument(FunctionCallInfo fcinfo, const ImageKind *kind)
{
	require_argument(fcinfo, 0, "model");
	return call_site_image(call_site(fcinfo), kind, PG_GETARG_STR(0));
}

#endif
