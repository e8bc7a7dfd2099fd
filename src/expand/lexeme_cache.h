/*
 * lexeme_cache.h
 *	  Remembers the lexemes of expansions, for a statement that expands many queries.
 */
#ifndef LEXSEM_EXPAND_LEXEME_CACHE_H
#define LEXSEM_EXPAND_LEXEME_CACHE_H

#include "expand/tsquery_writer.h"
#include "util/strtab.h"

/* A zeroed cache is valid, and stores nothing yet. */
typedef struct LexemeCache
{
	MemoryContext context;
	Oid config;
	Strtab texts;
	ARRAY_OF(Lexemes) lexemes;
} LexemeCache;

/*
 * Call this for each query.  Caching starts with the second query, so that a single one does not
 * pay for it, and covers only the configuration of the first.
 */
extern void lexeme_cache_use(LexemeCache *cache, Oid config, MemoryContext context);
extern Lexemes cached_lexemes(LexemeCache *cache, Oid config, Str text);

#endif
