/*
 * planner.c
 *	  What a scan of the lexvec index costs, and how lexsem.within() becomes a condition for it.
 */
#include "postgres.h"

#include "access/genam.h"
#include "catalog/pg_type.h"
#include "commands/defrem.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "parser/parse_type.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "index/contents.h"
#include "index/method.h"

/* In units of cpu_operator_cost. */
#define POSTING_COST 0.08
#define TERM_COST 10 /* finding a query's key in one segment */
#define SEGMENT_ROW_COST 0.02
#define PENDING_PAGE_COST 300
#define RETURNED_ROW_COST 100 /* later batches, and the executor's second look */

/* A scan with neither an order nor a condition would return every row, slowly. */
#define USELESS_SCAN_COST 1e20

void
lexvec_estimate_cost(PlannerInfo *root, IndexPath *path, double loops, Cost *startup, Cost *total,
					 Selectivity *selectivity, double *correlation, double *pages)
{
	IndexOptInfo *info = path->indexinfo;
	List *conditions = add_predicate_to_index_quals(info, NIL);
	double work = 0;
	ListCell *cell;

	foreach(cell, path->indexclauses)
		conditions = lappend(conditions, lfirst_node(IndexClause, cell)->rinfo);
	*selectivity =
		clauselist_selectivity(root, conditions, (int) info->rel->relid, JOIN_INNER, NULL);
	*correlation = 0;
	*pages = 1;
	if (path->indexclauses == NIL && path->indexorderbys == NIL)
	{
		*startup = *total = USELESS_SCAN_COST;
		count_disabled_node(&path->path);
		return;
	}

	if (!info->hypothetical)
	{
		Relation index = index_open(info->indexoid, NoLock);
		Contents contents = contents_read(index);

		work = contents.meta.npending * PENDING_PAGE_COST;
		for (size_t i = 0; i < contents.segments.count; i++)
		{
			const SegmentInfo *segment = &contents.segments.items[i];

			work += segment->typical_work * POSTING_COST + segment->nrows * SEGMENT_ROW_COST +
					(1 + (double) segment->npostings / segment->nrows) * TERM_COST;
		}
		index_close(index, NoLock);
	}
	*startup = work * cpu_operator_cost + index_other_operands_eval_cost(root, path->indexorderbys);
	*total = *startup + *selectivity * info->rel->tuples * RETURNED_ROW_COST * cpu_operator_cost;
}

/* "within(v, q, distance)" becomes "v <@ ROW(q, distance)", and stays as a filter. */
static List *
index_condition(SupportRequestIndexCondition *request)
{
	List *arguments = castNode(FuncExpr, request->node)->args;
	RowExpr *ball = makeNode(RowExpr);
	Oid operator_id;

	if (request->indexarg > 1 || request->index->relam != get_index_am_oid("lexvec", true))
		return NIL;
	ball->args = list_make2(list_nth(arguments, 1 - request->indexarg), lthird(arguments));
	if (bms_is_member((int) request->index->rel->relid,
					  pull_varnos(request->root, (Node *) ball->args)) ||
		contain_volatile_functions((Node *) ball->args))
		return NIL;

	ball->row_typeid = typenameTypeId(
		NULL, makeTypeNameFromNameList(list_make2(makeString("lexsem"), makeString("_ball"))));
	ball->row_format = COERCE_EXPLICIT_CAST;
	ball->location = -1;
	operator_id =
		get_opfamily_member(request->opfamily, request->index->opcintype[request->indexcol],
							ball->row_typeid, STRATEGY_WITHIN);
	request->lossy = true;
	return list_make1(make_opclause(operator_id, BOOLOID, false,
									list_nth(arguments, request->indexarg), (Expr *) ball,
									InvalidOid, InvalidOid));
}

/* Sparse vectors are nearly all far apart: at a distance of one, or just below. */
static Selectivity
within_selectivity(const SupportRequestSelectivity *request)
{
	Const *radius = (Const *) estimate_expression_value(request->root, lthird(request->args));
	double distance =
		IsA(radius, Const) && !radius->constisnull ? DatumGetFloat8(radius->constvalue) : 0.5;

	return distance < 1 ? 0.0001 + 0.1 * pow(Max(distance, 0), 16) : 1;
}

PG_FUNCTION_INFO_V1(lexsem_within_support);
Datum
lexsem_within_support(PG_FUNCTION_ARGS)
{
	Node *request = (Node *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestIndexCondition))
		PG_RETURN_POINTER(index_condition((SupportRequestIndexCondition *) request));
	if (!IsA(request, SupportRequestSelectivity))
		PG_RETURN_POINTER(NULL);
	((SupportRequestSelectivity *) request)->selectivity =
		within_selectivity((SupportRequestSelectivity *) request);
	PG_RETURN_POINTER(request);
}
