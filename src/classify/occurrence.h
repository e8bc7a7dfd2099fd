/*
 * occurrence.h
 *	  The features that classifiers see in one use of a word.  They need no lexicon.
 *
 * Models store features by name, not by number.  Changing a name would break stored models.
 */
#ifndef LEXSEM_CLASSIFY_OCCURRENCE_H
#define LEXSEM_CLASSIFY_OCCURRENCE_H

#include "pg/arguments.h"
#include "util/strtab.h"

/* The prefix of the features that say that a word is somewhere in the context. */
#define BAG_FEATURE "any="

#define NO_POSITION PG_INT64_MIN

typedef struct Occurrence
{
	Str word; /* folded */
	Str context;
	int64 position; /* among the context's space-separated items, from one */
	StrArray tags;  /* for those items, or empty */
} Occurrence;

/* The table that gives features their ids.  Each name is looked up with the prefix before it. */
typedef struct FeatureNames
{
	Strtab *table;
	Str prefix;
	bool is_open; /* whether unknown names are added to the table, or ignored */
} FeatureNames;

extern IdArray occurrence_features(const Occurrence *occurrence, const FeatureNames *names);

#endif
