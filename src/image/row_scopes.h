/*
 * row_scopes.h
 *	  The scopes that a change to a row of a lexicon touches.
 */
#ifndef LEXSEM_IMAGE_ROW_SCOPES_H
#define LEXSEM_IMAGE_ROW_SCOPES_H

#include "commands/trigger.h"

#include "image/rows.h"

/* What is kept while one statement writes one of TABLES_BY_LEXICON. */
typedef struct RowScopes RowScopes;

extern RowScopes *row_scopes_begin(Table table, Relation relation, MemoryContext context);

/* Returns the row that the trigger should: "result", or a copy that names its lexicon. */
extern HeapTuple note_row_scopes(RowScopes *scopes, const TriggerData *trigger, HeapTuple result);

#endif
