/*
 * homes.h
 *	  The lexicon in whose words and glosses two synsets are compared.
 */
#ifndef LEXSEM_TAXONOMY_HOMES_H
#define LEXSEM_TAXONOMY_HOMES_H

#include "taxonomy/taxonomy.h"

/* Keep this in the call site's cache. */
typedef struct Homes
{
	const Taxonomy *taxonomy; /* that of the setting lexsem.lexicon */
	LexiconChain isolated;    /* the setting's chain, from its nearest isolated lexicon on */
	LexiconChain *by_owner;   /* empty until it is needed */
} Homes;

/* Two synsets as their home knows them. */
typedef struct HomePair
{
	Str lexicon; /* NULL_STR if either name is NULL_STR or unknown */
	const Taxonomy *taxonomy;
	SynsetRef a;
	SynsetRef b;
} HomePair;

extern HomePair pair_at_home(CallSite *site, Homes *homes, Str a, Str b);

#endif
