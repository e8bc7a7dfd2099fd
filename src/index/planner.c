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
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "parser/parse_type.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "index/method.h"
#include "index/row_stream.h"

/* In units of cpu_operator_cost. */
#define POSTING_COST 0.08
#define TERM_COST 10 /* finding a query's key in one segment */
#define SEGMENT_ROW_COST 0.02
#define PENDING_PAGE_COST 300
#define PASSED_ROW_COST 2 /* looking at a row that shares no key */
#define RETURNED_ROW_COST 10
#define ORDERED_ROW_COST 90 /* its place in a batch and in the queue, and a second fetch */

/* A scan with neither an order nor a condition would return every row, slowly. */
#define USELESS_SCAN_COST 1e20

/* One search for a vector like those in the index. */
typedef struct SearchEstimate
{
	double work;         /* in units of cpu_operator_cost */
	double sharing_rows; /* an upper limit on the rows that share a key with the vector */
} SearchEstimate;

static SearchEstimate
estimate_search(const IndexOptInfo *info)
{
	SearchEstimate estimate = {};
	Relation index;
	Contents contents;

	if (info->hypothetical)
		return (SearchEstimate){0, info->tuples};
	index = index_open(info->indexoid, NoLock);
	contents = contents_read(index);
	estimate.work = contents.meta.npending * PENDING_PAGE_COST;
	estimate.sharing_rows = contents.meta.pending_rows;
	for (size_t i = 0; i < contents.segments.count; i++)
	{
		const SegmentInfo *segment = &contents.segments.items[i];

		estimate.work += segment->typical_work * POSTING_COST + segment->nrows * SEGMENT_ROW_COST +
						 (1 + (double) segment->npostings / segment->nrows) * TERM_COST;
		estimate.sharing_rows += Min(segment->typical_work, (double) segment->nrows);
	}
	index_close(index, NoLock);
	return estimate;
}

/* The work of the searches that an ordered scan makes to get so many rows. */
static double
work_to_reach(double nrows, SearchEstimate search, const IndexOptInfo *info)
{
	double nsearches = 1 + ceil(log(Max(nrows / FIRST_BATCH_ROWS, 1)) / log(BATCH_GROWTH));
	double work = Min(nsearches, MIN_BATCHES + 1) * search.work;

	if (nrows > search.sharing_rows)
		work += search.work + info->tuples * PASSED_ROW_COST;
	return work;
}

/*
 * Whether the scan is likely to read a ball around another vector than the one it orders by, and so
 * to sort all its rows before it returns one (see apply_conditions() in scan.c).
 */
static bool
sorts_a_ball(const IndexPath *path)
{
	const OpExpr *order = linitial(path->indexorderbys);
	bool is_cosine = order->opno == get_opfamily_member(
										path->indexinfo->opfamily[0], path->indexinfo->opcintype[0],
										path->indexinfo->opcintype[0], STRATEGY_COSINE);
	ListCell *cell;

	foreach(cell, path->indexclauses)
	{
		const RestrictInfo *condition = linitial(lfirst_node(IndexClause, cell)->indexquals);
		Node *ball = get_rightop(condition->clause);

		if (is_cosine && IsA(ball, RowExpr) &&
			equal(linitial(((RowExpr *) ball)->args), lsecond(order->args)))
			return false;
	}
	return path->indexclauses != NIL;
}

/*
 * The planner takes the cost of a LIMIT to lie on a line from the startup cost to the total.  But a
 * scan repeats its search early on, whenever a batch runs out.  So the searches that the LIMIT is
 * expected to need, given the rows that the filters drop, count as startup cost.
 */
void
lexvec_estimate_cost(PlannerInfo *root, IndexPath *path, double loops, Cost *startup, Cost *total,
					 Selectivity *selectivity, double *correlation, double *pages)
{
	IndexOptInfo *info = path->indexinfo;
	List *conditions = add_predicate_to_index_quals(info, NIL);
	SearchEstimate search;
	QualCost distances;
	Cost arguments;
	double nrows;
	double wanted;
	ListCell *cell;

	/*
	 * The planner does not check a scan's ORDER BY keys before it gives the scan to a parallel
	 * worker.  A worker lacks the values of an outer query, and would crash on a key that uses one.
	 */
	if (!is_parallel_safe(root, (Node *) path->indexorderbys))
		path->path.parallel_safe = false;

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

	search = estimate_search(info);
	nrows = *selectivity * info->rel->tuples;
	arguments =
		index_other_operands_eval_cost(root, path->indexorderbys) +
		index_other_operands_eval_cost(root, get_quals_from_indexclauses(path->indexclauses));
	*startup = arguments + search.work * cpu_operator_cost;
	*total = *startup + nrows * RETURNED_ROW_COST * cpu_operator_cost;
	if (path->indexorderbys == NIL)
		return;

	cost_qual_eval(&distances, path->indexorderbys, root);
	*total += nrows * (distances.per_tuple + ORDERED_ROW_COST * cpu_operator_cost);
	if (sorts_a_ball(path) && *selectivity < 1)
	{
		*startup = *total;
		return;
	}
	wanted = Min(nrows, Max(root->limit_tuples, 1) * nrows / Max(path->path.rows, 1));
	*startup += (work_to_reach(wanted, search, info) - search.work) * cpu_operator_cost;
	*total += (work_to_reach(nrows, search, info) - search.work) * cpu_operator_cost;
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

/*
 * A guess at the share of rows within a distance.  Nearly all pairs of sparse vectors are at a
 * cosine distance of one or just below, so the share rises steeply near one.
 */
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
