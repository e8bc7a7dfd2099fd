/*
 * plan_filter.c
 *	  Lets an index scan try its plan node's filter on a row.
 *
 * The planner picks an ordered scan if it expects the filter to pass enough rows soon.  When it is
 * wrong, the scan measures and sorts the whole table for the filter to throw away, whereas a
 * sequential scan would have filtered first.  So a scan that runs long applies the filter itself.
 *
 * PostgreSQL does not tell an access method its plan node, so a hook notes the running query, and
 * the node is looked up in that.  This only saves time: the executor still filters every row that
 * the scan returns, and a scan that finds no node gives the same rows.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"

#include "index/plan_filter.h"
#include "pg/compat.h"

static ExecutorRun_hook_type next_hook;
static QueryDesc *running_query;

static void
note_running_query(EXECUTOR_RUN_PARAMETERS)
{
	QueryDesc *outer_query = running_query;

	running_query = query;
	PG_TRY();
	{
		(next_hook ? next_hook : standard_ExecutorRun)(EXECUTOR_RUN_ARGUMENTS);
	}
	PG_FINALLY();
	{
		running_query = outer_query;
	}
	PG_END_TRY();
}

/* Called when a lexvec index is opened, so connections that use none go without the hook. */
void
plan_filter_install_hook(void)
{
	static bool is_installed;

	if (is_installed)
		return;
	next_hook = ExecutorRun_hook;
	ExecutorRun_hook = note_running_query;
	is_installed = true;
}

typedef struct NodeSearch
{
	IndexScanDesc scan;
	PlanState *found;
} NodeSearch;

static bool
find_scan_node(PlanState *node, void *argument)
{
	NodeSearch *search = argument;

	if (IsA(node, IndexScanState) && ((IndexScanState *) node)->iss_ScanDesc == search->scan)
	{
		search->found = node;
		return true;
	}
	return planstate_tree_walker(node, as_walker(find_scan_node), search);
}

/* The scan's plan node, if it has a filter that can safely run twice on a row; otherwise NULL. */
PlanState *
plan_filter_find(IndexScanDesc scan)
{
	NodeSearch search = {scan};
	Node *filter;

	if (running_query == NULL || !find_scan_node(running_query->planstate, &search))
		return NULL;
	filter = (Node *) search.found->plan->qual;
	if (filter == NULL || contain_volatile_functions(filter) || contain_subplans(filter))
		return NULL;
	return search.found;
}

/* A row that is refused counts among EXPLAIN's "Rows Removed by Filter". */
bool
plan_filter_accepts(PlanState *node, TupleTableSlot *row)
{
	ExprContext *context = node->ps_ExprContext;
	TupleTableSlot *own_row = context->ecxt_scantuple;
	bool accepts;

	context->ecxt_scantuple = row;
	accepts = ExecQualAndReset(node->qual, context);
	context->ecxt_scantuple = own_row;
	if (!accepts)
		InstrCountFiltered1(node, 1);
	return accepts;
}
