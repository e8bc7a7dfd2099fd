/*
 * planner.c
 *	  Lets <@, @> and within() use a plain B-tree index.
 *
 * The support function turns a condition such as "column <@ x" into the index condition "column =
 * ANY (descendants(x))"; @> uses ancestors(), and within() uses neighborhood().
 */
#include "postgres.h"

#include "access/stratnum.h"
#include "catalog/pg_am_d.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"
#include "parser/parse_func.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/arguments.h"
#include "taxonomy/planner.h"

/*
 * Planning and probing one synset costs about as much as scanning this many rows.  If the list of
 * synsets is too long for the table, no index condition is offered: planning it would already cost
 * more than a scan.  Short lists are always offered.
 */
#define ROWS_PER_PROBE 40
#define ALWAYS_OFFERED_SYNSETS 1000

/* The distance that within() is assumed to have when it is not known at planning time. */
#define TYPICAL_STEPS 2

/* A walk that only estimates a region's size stops after about this many synsets. */
#define ENOUGH_VISITS 100000

TaxonomyCondition
describe_condition(Oid function, List *arguments, int column)
{
	TaxonomyCondition condition = {REGION_NEAR, list_nth(arguments, 1 - column), NULL};

	if (list_length(arguments) == 3)
		condition.steps = lthird(arguments);
	else if ((strcmp(get_func_name(function), "is_a") == 0) == (column == 0))
		condition.region = REGION_BELOW;
	else
		condition.region = REGION_ABOVE;
	return condition;
}

/*
 * Returns the taxonomy, which is held in a new *context that the caller must delete.  Returns NULL
 * if reading it would raise an error.  Planning must not fail then, since the query may run under a
 * newer snapshot, and estimates must not reveal tables that the user may not read.
 */
const Taxonomy *
planner_taxonomy(MemoryContext *context)
{
	*context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem planning", ALLOCSET_DEFAULT_SIZES);
	if (!ActiveSnapshotSet() || !image_is_readable(&taxonomy_image))
		return NULL;
	return call_site_image(call_site_create(*context), &taxonomy_image, NULL_STR);
}

/* Sets *synset to the anchor's value.  Returns false if that is not known at planning time. */
bool
estimate_anchor(PlannerInfo *root, const Taxonomy *taxonomy, Node *anchor, uint32 *synset)
{
	Const *value = (Const *) estimate_expression_value(root, anchor);

	if (!IsA(value, Const))
		return false;
	*synset =
		value->constisnull ? NO_ID : strtab_id(&taxonomy->names, str_from_datum(value->constvalue));
	return true;
}

int32
estimate_steps(PlannerInfo *root, const TaxonomyCondition *condition)
{
	Const *value =
		condition->steps ? (Const *) estimate_expression_value(root, condition->steps) : NULL;

	if (value == NULL || !IsA(value, Const))
		return TYPICAL_STEPS;
	return value->constisnull ? -1 : DatumGetInt32(value->constvalue);
}

/* Returns roughly how many synsets the region has. */
double
region_size(const Taxonomy *taxonomy, Region region, uint32 anchor, int32 steps)
{
	Walk walk;
	size_t size;

	if (anchor == NO_ID || steps < 0)
		return 0;
	if (region == REGION_BELOW)
		return taxonomy_node(taxonomy, anchor)->subtree_size;
	walk = region == REGION_ABOVE ? walk_up(taxonomy, anchor, UNLIMITED_STEPS)
								  : walk_neighbourhood(taxonomy, anchor, steps, ENOUGH_VISITS);
	size = walk.visits.count;
	walk_free(&walk);
	return (double) size;
}

static bool
list_is_too_long(PlannerInfo *root, const TaxonomyCondition *condition, double rows)
{
	MemoryContext context;
	const Taxonomy *taxonomy = planner_taxonomy(&context);
	uint32 anchor;
	bool too_long =
		taxonomy == NULL || synset_count(taxonomy) == 0; /* the planner would fail on it */

	if (!too_long && estimate_anchor(root, taxonomy, condition->anchor, &anchor))
		too_long =
			region_size(taxonomy, condition->region, anchor, estimate_steps(root, condition)) >
			Max(ALWAYS_OFFERED_SYNSETS, rows / ROWS_PER_PROBE);
	MemoryContextDelete(context);
	return too_long;
}

/* Whether every scan of the index has a condition "column = constant" on that column. */
static bool
column_is_fixed(PlannerInfo *root, IndexOptInfo *index, int column)
{
	ListCell *cell;

	foreach(cell, index->indrestrictinfo)
	{
		RestrictInfo *restriction = lfirst(cell);
		OpExpr *clause = (OpExpr *) restriction->clause;

		if (!is_opclause(clause) || !restriction_is_securely_promotable(restriction, index->rel) ||
			get_op_opfamily_strategy(clause->opno, index->opfamily[column]) !=
				BTEqualStrategyNumber ||
			clause->inputcollid != index->indexcollations[column])
			continue;
		for (int side = 0; side < 2; side++)
			if (match_index_to_operand(list_nth(clause->args, side), column, index) &&
				is_pseudo_constant_for_index(root, list_nth(clause->args, 1 - side), index))
				return true;
	}
	return false;
}

/*
 * Before PostgreSQL 17, a B-tree scans once for each element of "= ANY".  Its rows then come in the
 * index's order only if all earlier columns are fixed.  The planner allows for that in a condition
 * that the user wrote, but not in one that we derive, and would rely on the order.
 */
static bool
scan_keeps_its_order(PlannerInfo *root, IndexOptInfo *index, int column)
{
	for (int earlier = 0; earlier < column; earlier++)
		if (!BTREE_ORDERS_ARRAY_SCANS && !column_is_fixed(root, index, earlier))
			return false;
	return true;
}

static List *
index_condition(SupportRequestIndexCondition *request)
{
	static const char *const listers[] = {[REGION_BELOW] = "descendants",
										  [REGION_ABOVE] = "ancestors",
										  [REGION_NEAR] = "neighborhood"};
	List *arguments = is_opclause(request->node) ? ((OpExpr *) request->node)->args
												 : castNode(FuncExpr, request->node)->args;
	Oid types[2] = {exprType(linitial(arguments)), INT4OID};
	ScalarArrayOpExpr *any = makeNode(ScalarArrayOpExpr);
	TaxonomyCondition condition;
	List *inputs;
	Oid lister;

	if (request->indexarg > 1 || request->index->relam != BTREE_AM_OID ||
		!scan_keeps_its_order(request->root, request->index, request->indexcol))
		return NIL;
	types[0] = getBaseType(types[0]);
	any->opno = get_opfamily_member(request->opfamily, types[0], types[0], BTEqualStrategyNumber);
	condition = describe_condition(request->funcid, arguments, request->indexarg);
	inputs = condition.steps ? list_make2(condition.anchor, condition.steps)
							 : list_make1(condition.anchor);
	if (!OidIsValid(any->opno) ||
		!is_pseudo_constant_for_index(request->root, (Node *) inputs, request->index) ||
		list_is_too_long(request->root, &condition, request->index->rel->tuples))
		return NIL;

	lister = LookupFuncName(
		list_make2(makeString("lexsem"), makeString(pstrdup(listers[condition.region]))),
		list_length(inputs), types, false);
	any->opfuncid = get_opcode(any->opno);
	any->useOr = true;
	any->args = list_make2(list_nth(arguments, request->indexarg),
						   makeFuncExpr(lister, get_array_type(types[0]), inputs, InvalidOid,
										InvalidOid, COERCE_EXPLICIT_CALL));
	any->location = -1;
	request->lossy = false;
	return list_make1(any);
}

PG_FUNCTION_INFO_V1(lexsem_taxonomy_support);
Datum
lexsem_taxonomy_support(PG_FUNCTION_ARGS)
{
	Node *request = (Node *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestSimplify))
		refuse_foreign_literals(((SupportRequestSimplify *) request)->root,
								((SupportRequestSimplify *) request)->fcall);
	if (IsA(request, SupportRequestIndexCondition))
		PG_RETURN_POINTER(index_condition((SupportRequestIndexCondition *) request));
	if (IsA(request, SupportRequestSelectivity))
	{
		SupportRequestSelectivity *estimate = (SupportRequestSelectivity *) request;

		estimate->selectivity =
			condition_selectivity(estimate->root, estimate->funcid, estimate->args);
		PG_RETURN_POINTER(estimate);
	}
	PG_RETURN_POINTER(NULL);
}
