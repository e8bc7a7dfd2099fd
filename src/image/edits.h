/*
 * edits.h
 *	  What this transaction has written to the images' sources.
 */
#ifndef LEXSEM_IMAGE_EDITS_H
#define LEXSEM_IMAGE_EDITS_H

#include "image/tokens.h"

/* The names of the triggers on every source start with this. */
#define TRIGGER_PREFIX "~lexsem_"

/*
 * Is incremented when the rows that this backend sees change although its snapshot does not: after
 * a TRUNCATE, or when a transaction or subtransaction that wrote has ended.
 */
extern uint64 edit_generation;

extern void edits_init(void);
extern void note_statement_begin(Table table);
extern void note_statement_end(Table table);
extern void note_edit(Table table, Str scope);
extern uint64 tables_edited_in(Str scope);
extern uint64 edits_version(Table table, Str scope);
extern void mark_command_used(void);

#endif
