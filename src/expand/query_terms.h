/*
 * query_terms.h
 *	  A query as terms: the words and phrases that are looked up, with their lexemes and senses.
 */
#ifndef LEXSEM_EXPAND_QUERY_TERMS_H
#define LEXSEM_EXPAND_QUERY_TERMS_H

#include "expand/query_reader.h"
#include "expand/tsquery_writer.h"
#include "tone/tones.h"

/* A visitor's query is short.  Terms after these stay as typed, which bounds the work. */
#define MAX_EXPANDED_TERMS 32

typedef struct QueryTerm
{
	const Operand *operands; /* several, if they make a phrase of the lexicon */
	const Lexemes *lexemes;  /* beside them */
	int noperands;
	const Token *tokens; /* the reader's, which lie in those operands */
	int ntokens;
	size_t bytes; /* of all those lexemes; zero if the configuration drops them */
	Str text;     /* what is looked up; NULL_STR if the term stays as typed */
} QueryTerm;

typedef ARRAY_OF(QueryTerm) QueryTerms;

/* Only so much of a query is read.  A tsquery has no room for the lexemes of much more. */
#define MAX_QUERY_BYTES MAX_LEXEME_BYTES

/* It ends where a tsquery would have no room for more. */
extern QueryTerms find_query_terms(TextReader *reader, Oid config, Str query);

typedef enum SenseChoice
{
	SENSES_LIKELY,
	SENSES_FIRST,
	SENSES_ALL
} SenseChoice;

typedef struct ChosenSense
{
	const Sense *sense;
	double weight;          /* its probability over that of the likeliest */
	bool is_supported;      /* it is the user's own, or another word of the query speaks for it */
	bool is_minor;          /* it is not the likeliest, not supported, and not in any tagged text */
	bool is_for_forms_only; /* it is far-fetched, so only its word's inflections are wanted */
} ChosenSense;

typedef ARRAY_OF(ChosenSense) ChosenSenses;

/* The words of a query, as evidence for each other's senses. */
typedef struct QueryContext QueryContext;

extern QueryContext *read_query_context(const Tones *tones, const QueryTerms *terms);
extern ChosenSenses choose_senses(const QueryContext *context, const QueryTerm *term,
								  SenseChoice choice);

#endif
