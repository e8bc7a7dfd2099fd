/*
 * distances.c
 *	  Works out the exact distances of a row, from the table.
 *
 * They come from the functions of the ORDER BY operators, applied to the indexed column or
 * expression, so they are the values that a sort would compare, whatever the operator class.
 */
#include "postgres.h"

#include <math.h>

#include "access/relscan.h"
#include "access/tableam.h"
#include "executor/executor.h"
#include "utils/rel.h"

#include "index/distances.h"
#include "index/plan_filter.h"
#include "util/array.h"

struct DistanceReader
{
	IndexScanDesc scan;
	TupleTableSlot *row;
	ExprContext *context;
	ExprState *expression; /* NULL if the index is on a plain column */
	FmgrInfo *functions;   /* a rescan overwrites those in the scan keys, with their caches */
	double *distances;

	bool knows_filter;
	PlanState *filter; /* NULL if there is none to try */
};

DistanceReader *
distance_reader_create(IndexScanDesc scan)
{
	DistanceReader *reader = palloc0(sizeof(DistanceReader));
	List *expressions = RelationGetIndexExpressions(scan->indexRelation);

	reader->scan = scan;
	reader->row = table_slot_create(scan->heapRelation, NULL);
	reader->context = CreateStandaloneExprContext();
	reader->context->ecxt_scantuple = reader->row;
	if (expressions != NIL)
		reader->expression = ExecInitExpr(linitial(expressions), NULL);
	reader->functions = new_array(FmgrInfo, scan->numberOfOrderBys);
	reader->distances = new_array(double, scan->numberOfOrderBys);
	for (int i = 0; i < scan->numberOfOrderBys; i++)
		fmgr_info_copy(&reader->functions[i], &scan->orderByData[i].sk_func, CurrentMemoryContext);
	return reader;
}

static bool
passes_filter(DistanceReader *reader)
{
	if (!reader->knows_filter)
		reader->filter = plan_filter_find(reader->scan);
	reader->knows_filter = true;
	return reader->filter == NULL || plan_filter_accepts(reader->filter, reader->row);
}

/*
 * Returns a distance for each ORDER BY key whose argument is not NULL, valid until the next call.
 * Returns NULL if the scan's snapshot does not see the row, or if the plan's filter was tried and
 * refused it.
 */
const double *
distance_reader_read(DistanceReader *reader, ItemPointerData tid, bool try_filter)
{
	IndexScanDesc scan = reader->scan;
	double *next = reader->distances;
	bool call_again = false;
	MemoryContext caller;
	bool is_null;
	Datum value;

	if (!table_index_fetch_tuple(scan->xs_heapfetch, &tid, scan->xs_snapshot, reader->row,
								 &call_again, NULL) ||
		(try_filter && !passes_filter(reader)))
		return NULL;

	ResetExprContext(reader->context);
	caller = MemoryContextSwitchTo(reader->context->ecxt_per_tuple_memory);
	value =
		reader->expression
			? ExecEvalExpr(reader->expression, reader->context, &is_null)
			: slot_getattr(reader->row, scan->indexRelation->rd_index->indkey.values[0], &is_null);
	for (int i = 0; i < scan->numberOfOrderBys; i++)
	{
		const ScanKeyData *key = &scan->orderByData[i];

		if (!(key->sk_flags & SK_ISNULL))
			*next++ =
				is_null ? INFINITY
						: DatumGetFloat8(FunctionCall2Coll(&reader->functions[i], key->sk_collation,
														   value, key->sk_argument));
	}
	MemoryContextSwitchTo(caller);
	return reader->distances;
}

void
distance_reader_end(DistanceReader *reader)
{
	ExecDropSingleTupleTableSlot(reader->row);
	FreeExprContext(reader->context, true);
}
