/*
 * query_reader.h
 *	  Reads web-search syntax: words, "quoted text", or, and -exclusions.
 */
#ifndef LEXSEM_EXPAND_QUERY_READER_H
#define LEXSEM_EXPAND_QUERY_READER_H

#include "util/array.h"
#include "util/str.h"

typedef struct Operand
{
	Str text; /* part of the query, without its quotes */
	bool is_quoted;
	bool is_excluded;
	bool follows_or; /* otherwise it is ANDed with the one before, which binds tighter */
} Operand;

typedef ARRAY_OF(Operand) Operands;

/* Any bytes are a query.  It reads no table. */
extern Operands read_query(Str query);

#endif
