/*
 * tsquery_writer.h
 *	  Turns texts into lexemes, and lexemes into a tsquery.  No text is ever read as tsquery syntax.
 */
#ifndef LEXSEM_EXPAND_TSQUERY_WRITER_H
#define LEXSEM_EXPAND_TSQUERY_WRITER_H

#include "tsearch/ts_utils.h"

#include "util/array.h"
#include "util/str.h"

/* A tsquery has room for this many bytes of lexemes, each with its NUL. */
#define MAX_LEXEME_BYTES MAXSTRPOS

/* The lexemes that a text-search configuration makes of a text. */
typedef struct Lexemes
{
	const ParsedWord *words; /* by position; several may share one */
	int count;
	int npositions; /* stop words have positions too */
	size_t bytes;   /* their size, which counts towards MAX_LEXEME_BYTES */
} Lexemes;

extern Lexemes parse_lexemes(Oid config, Str text);

/* A stack of subqueries.  Zeroed, it is empty. */
typedef struct TsqueryWriter
{
	ARRAY_OF(QueryItem) items; /* in postfix order */
	IdArray starts;            /* of each subquery, among the items */
	ByteArray lexemes;
} TsqueryWriter;

/* Joins any number of subqueries with OP_AND or OP_OR. */
typedef struct Chain
{
	int8 kind;
	size_t count;
} Chain;

/* Pushes the phrase that phraseto_tsquery() would make.  There must be a lexeme. */
extern void tsquery_push(TsqueryWriter *writer, const Lexemes *lexemes);
extern void tsquery_negate(TsqueryWriter *writer);

/* Call this after each subquery that is pushed for the chain. */
extern void chain_add(TsqueryWriter *writer, Chain *chain);

/* Leaves the chain on the stack as one subquery and resets it.  Returns false if it was empty. */
extern bool chain_end(TsqueryWriter *writer, Chain *chain);
extern TSQuery tsquery_finish(const TsqueryWriter *writer);

#endif
