/*
 * rewrites.h
 *	  Notices that a table has lost the rows that the active snapshot should see.
 */
#ifndef LEXSEM_IMAGE_REWRITES_H
#define LEXSEM_IMAGE_REWRITES_H

#include "access/htup.h"

#include "pg/tables.h"

extern bool table_was_replaced(Table table, HeapTuple class_row);

#endif
