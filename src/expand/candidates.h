/*
 * candidates.h
 *	  The words that might stand in for a term of a query.
 */
#ifndef LEXSEM_EXPAND_CANDIDATES_H
#define LEXSEM_EXPAND_CANDIDATES_H

#include "expand/expansion_filter.h"
#include "expand/lexeme_cache.h"
#include "expand/query_terms.h"
#include "expand/usage.h"
#include "space/dense_rows.h"

typedef struct FollowedRelation
{
	uint32 type;
	uint32 depth;
} FollowedRelation;

typedef struct ExpansionOptions
{
	Oid config;
	const Usage *usage;
	ExpansionFilter filter;
	SenseChoice senses;
	ARRAY_OF(FollowedRelation) relations;
	size_t max_terms;

	TextReader *reader;
	LexemeCache *lexemes;
	CallSite *site;
	Str space; /* or NULL_STR */
} ExpansionOptions;

typedef struct ExpansionCandidate
{
	double weight; /* above zero and below one, which is the typed word's */
	const char *relation;
	const Strtab *spellings;
	uint32 spelling;
	uint32 word; /* of the lexicon, or NO_ID */
	WordClass class;
} ExpansionCandidate;

typedef ARRAY_OF(ExpansionCandidate) ExpansionCandidates;

/* The relation of a term's own lemmas, and of their irregular forms. */
extern const char relation_form[];

/* A word may come more than once.  Their order does not depend on ids. */
extern ExpansionCandidates term_candidates(const ExpansionOptions *options,
										   const QueryContext *context, const QueryTerm *term);

#endif
