/*
 * tokens.h
 *	  The rows of lexsem.image_tokens, which tell versions of the other tables apart.
 */
#ifndef LEXSEM_IMAGE_TOKENS_H
#define LEXSEM_IMAGE_TOKENS_H

#include "pg/tables.h"

#define TOKEN_COLUMNS                                                                              \
	COLUMNS({"source", COLUMN_TEXT}, {"scope", COLUMN_TEXT}, {"random", COLUMN_INT8})

/*
 * A token covers one scope of one table.  In the tables of spaces, models and counts, a scope is a
 * name.  The tables of lexicons have the scopes below, and a row may be in several.
 */
#define EVERY_ROW STR("")
#define ROWS_FOR_LIST STR("list")    /* those that can change the list of lexicons */
#define ROWS_WITH_TAGS STR("tagged") /* the shared senses that have a tag count */

/* The shared rows that make up the taxonomy and its links. */
static inline Str
structure_scope(bool loaded)
{
	return loaded ? STR("loaded structure") : STR("added structure");
}

/* One lexicon's rows.  Those of a table without the column "loaded" count as loaded. */
static inline Str
lexicon_scope(Str lexicon, bool loaded)
{
	Str prefix = loaded ? STR("loaded:") : STR("added:");
	char *scope = palloc(prefix.len + lexicon.len);

	memcpy(scope, prefix.data, prefix.len);
	memcpy(scope + prefix.len, lexicon.data, lexicon.len);
	return (Str) {scope, prefix.len + lexicon.len};
}

/* The tokens that a snapshot sees in one scope. */
typedef struct ScopeTokens
{
	uint64 sums[NUM_TABLES];
	uint64 own; /* the TABLE_BITs of those that this transaction wrote */
} ScopeTokens;

/* If the reader is zeroed, this opens it.  The caller must close it. */
extern ScopeTokens read_tokens(RowReader *reader, Str scope);
extern void replace_token(Table table, Str scope);
extern bool row_is_own(TupleTableSlot *row);

#endif
