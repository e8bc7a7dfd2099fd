/*
 * plan_filter.h
 *	  Lets an index scan try its plan node's filter on a row.
 */
#ifndef LEXSEM_INDEX_PLAN_FILTER_H
#define LEXSEM_INDEX_PLAN_FILTER_H

#include "access/genam.h"
#include "nodes/execnodes.h"

extern void plan_filter_install_hook(void);
extern PlanState *plan_filter_find(IndexScanDesc scan);
extern bool plan_filter_accepts(PlanState *node, TupleTableSlot *row);

#endif
