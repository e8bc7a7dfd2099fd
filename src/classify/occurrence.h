/*
 * occurrence.h
 *	  The features that classifiers see in one use of a word.  They need no lexicon.
 *
 * Models store features by name, so the names are part of MODEL_FORMAT.
 */
#ifndef LEXSEM_CLASSIFY_OCCURRENCE_H
#define LEXSEM_CLASSIFY_OCCURRENCE_H

#include "pg/arguments.h"
#include "util/strtab.h"

/* Starts the name of the feature that a word is somewhere in the context. */
#define BAG_FEATURE "any="

#define NO_POSITION PG_INT64_MIN

typedef struct Occurrence
{
	Str word; /* folded */
	Str context;
	int64 position; /* among the context's space-separated items, from one */
	StrArray tags;  /* for those items, or empty */
} Occurrence;

/* Features are numbered in a table, in which their names may follow a prefix. */
typedef struct FeatureNames
{
	Strtab *table;
	Str prefix;
	bool is_open; /* new names are added, and not passed over */
} FeatureNames;

extern Str model_word(Str word);
extern IdArray occurrence_features(const Occurrence *occurrence, const FeatureNames *names);

#endif
