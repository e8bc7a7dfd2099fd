/*
 * pending.h
 *	  The pending pages: rows that were inserted, and are not inverted yet.
 */
#ifndef LEXSEM_INDEX_PENDING_H
#define LEXSEM_INDEX_PENDING_H

#include "index/builder.h"

/* Is given each record in turn: a row, or a part of one (see ROW_IS_CONTINUATION). */
typedef void (*PendingVisitor)(void *state, const PendingRow *record);

extern bool pending_scan(const Contents *contents, PendingVisitor visit, void *state);

/* These need the writers' lock. */
extern bool pending_append(Relation index, const PendingRow *row);
extern void pending_take(Contents *contents, SegmentBuilder *builder);

#endif
