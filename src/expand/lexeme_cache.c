/*
 * lexeme_cache.c
 *	  Remembers the lexemes of expansions.
 */
#include "postgres.h"

#include "expand/lexeme_cache.h"

#define MAX_CACHED_TEXTS 65536

void
lexeme_cache_use(LexemeCache *cache, Oid config, MemoryContext context)
{
	if (cache->config == InvalidOid)
		cache->config = config;
	else if (cache->context == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(context);

		strtab_init(&cache->texts, 0);
		array_reserve(&cache->lexemes, 1);
		MemoryContextSwitchTo(caller);
		cache->context = context;
	}
}

/* Copies the lexemes and their strings into one allocation. */
static Lexemes
copy_lexemes(Lexemes lexemes, MemoryContext context)
{
	ParsedWord *words =
		MemoryContextAlloc(context, lexemes.count * sizeof(ParsedWord) + lexemes.bytes);
	char *bytes = (char *) (words + lexemes.count);

	for (int i = 0; i < lexemes.count; bytes += words[i++].len)
	{
		words[i] = lexemes.words[i];
		words[i].word = memcpy(bytes, words[i].word, words[i].len);
	}
	lexemes.words = words;
	return lexemes;
}

Lexemes
cached_lexemes(LexemeCache *cache, Oid config, Str text)
{
	uint32 id;
	Lexemes lexemes;

	if (cache->context == NULL || config != cache->config)
		return parse_lexemes(config, text);
	id = strtab_id(&cache->texts, text);
	if (id != NO_ID)
		return cache->lexemes.items[id];
	lexemes = parse_lexemes(config, text);
	if (cache->lexemes.count < MAX_CACHED_TEXTS)
	{
		/* Add the text last, so that running out of memory cannot leave it without its lexemes. */
		cache->lexemes.count = strtab_count(&cache->texts);
		array_push(&cache->lexemes, copy_lexemes(lexemes, cache->context));
		strtab_add(&cache->texts, text);
	}
	return lexemes;
}
