/*
 * expansion.h
 *	  Expands a query: each term is ORed with the best words that might stand in for it.
 */
#ifndef LEXSEM_EXPAND_EXPANSION_H
#define LEXSEM_EXPAND_EXPANSION_H

#include "expand/candidates.h"

typedef struct Expansion
{
	uint32 term; /* among the query's */
	uint32 order;
	Str text;
	const char *relation;
	double weight;
	Lexemes lexemes;
} Expansion;

typedef struct ExpandedQuery
{
	QueryTerms terms;
	ARRAY_OF(Expansion) expansions; /* best first */
} ExpandedQuery;

extern ExpandedQuery expand_query(const ExpansionOptions *options, Str query);

/* It reorders the expansions. */
extern TSQuery expanded_tsquery(ExpandedQuery *query);

#endif
