/*
 * edits.h
 *	  What this transaction has written to the images' sources.
 */
#ifndef LEXSEM_IMAGE_EDITS_H
#define LEXSEM_IMAGE_EDITS_H

#include "pg/tables.h"

/* The names of the triggers on every source start with this. */
#define TRIGGER_PREFIX "~lexsem_"

#define TOKEN_COLUMNS                                                                              \
	COLUMNS({"source", COLUMN_TEXT}, {"scope", COLUMN_TEXT}, {"random", COLUMN_INT8})

/*
 * Is incremented when the rows that this backend sees change although its snapshot does not: after
 * a TRUNCATE, or when a transaction or subtransaction that wrote has ended.
 */
extern uint64 edit_generation;

extern void edits_init(void);
extern bool row_is_own(TupleTableSlot *row);
extern bool edits_touch(Table table, Str scope);
extern uint64 edits_version(Table table);
extern void mark_command_used(void);

#endif
