/*
 * options.h
 *	  A row of lexsem.spaces.
 */
#ifndef LEXSEM_SPACE_OPTIONS_H
#define LEXSEM_SPACE_OPTIONS_H

#include "lexicon/morphology.h"

typedef enum ContextKind
{
	CONTEXT_WINDOW,
	CONTEXT_DIRECTIONAL,
	CONTEXT_DOCUMENT
} ContextKind;

typedef enum Weighting
{
	WEIGHTING_COUNT,
	WEIGHTING_PMI,
	WEIGHTING_PPMI,
	WEIGHTING_SPPMI,
	WEIGHTING_TTEST,
	WEIGHTING_TFIDF
} Weighting;

/* A directional space has two contexts for each word. */
#define MAX_WORD_NUMBER (PG_INT32_MAX / 2)

/* The most that all of a space's counts may add up to. */
#define MAX_TOTAL_COUNT (INT64CONST(1) << 61)

typedef struct SpaceOptions
{
	ContextKind context;
	Weighting weighting;
	int32 window_size;
	int32 min_count;
	bool decay;
	bool lemmatize;
	bool phrases;
	double smoothing;
	int64 documents;
	int64 total;
	int32 last_word; /* words' numbers and documents' keys run from one to these */
	int32 last_document;
} SpaceOptions;

typedef struct SpaceDefinition
{
	SpaceOptions options;
	SpaceOptions stored; /* the options as they were read, before any change */
	ByteArray lexicon;
	Strtab stopwords;
} SpaceDefinition;

extern const char *const context_names[CONTEXT_DOCUMENT + 1];
extern const char *const weighting_names[WEIGHTING_TFIDF + 1];

extern void space_read(Str name, SpaceDefinition *definition);
extern void space_lock(Str name, SpaceDefinition *definition);
extern void space_store_totals(Str name, const SpaceDefinition *definition);
extern bool context_is_after(Str context);
extern void space_add_to_total(SpaceOptions *options, int64 count);

#endif
