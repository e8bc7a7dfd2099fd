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
	ByteArray lexicon;
	Strtab stopwords;
} SpaceDefinition;

extern const char *const context_names[CONTEXT_DOCUMENT + 1];
extern const char *const weighting_names[WEIGHTING_TFIDF + 1];

extern void space_read(Str name, SpaceDefinition *definition);
extern void space_lock(Str name, SpaceDefinition *definition);
extern bool space_store_totals(Str name, const SpaceOptions *options);
extern void space_definition_layout(Layout *layout, SpaceDefinition *definition);
extern bool context_is_after(Str context);
extern void space_add_to_total(SpaceOptions *options, int64 count);

/* The number of contexts that this many words give.  In a document space, words give none. */
static inline uint32
count_contexts(const SpaceOptions *options, uint32 nwords)
{
	return options->context == CONTEXT_DOCUMENT
			   ? (uint32) options->last_document
			   : nwords << (options->context == CONTEXT_DIRECTIONAL);
}

/* The word of a context that is not a document.  Here words start at zero, and contexts at one. */
static inline uint32
context_word(ContextKind kind, uint32 context)
{
	return (context - 1) >> (kind == CONTEXT_DIRECTIONAL);
}

/* The word's context that is on the same side as the given one.  It is zero for NO_ID. */
static inline uint32
context_for(ContextKind kind, uint32 context, uint32 word)
{
	uint32 has_sides = kind == CONTEXT_DIRECTIONAL;

	return word == NO_ID ? 0 : (word << has_sides) + ((context - 1) & has_sides) + 1;
}

#endif
