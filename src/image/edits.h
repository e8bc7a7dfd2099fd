/*
 * edits.h
 *	  What this transaction has written to the images' sources.
 */
#ifndef LEXSEM_IMAGE_EDITS_H
#define LEXSEM_IMAGE_EDITS_H

#include "pg/tables.h"

#define TOKEN_COLUMNS                                                                              \
	COLUMNS({"source", COLUMN_TEXT}, {"scope", COLUMN_TEXT}, {"random", COLUMN_INT8})

/* Advances when this backend's view of the tables changes in a way that no snapshot shows. */
extern uint64 edit_generation;

extern void edits_init(void);
extern bool row_is_own(TupleTableSlot *row);
extern bool edits_touch(Table table, Str scope);
extern uint64 edits_version(void);
extern void mark_command_used(void);

#endif
