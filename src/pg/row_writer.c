/*
 * row_writer.c
 *	  Writes rows of one of the extension's tables, as logical replication would.
 *
 * Give a value for each column in turn; the last one inserts the row.  Other columns, such as those
 * that a user has added, get their defaults.  After writer_find() has found a row, the values
 * replace those of that row instead, and its other columns stay as they are.
 * Writers must be closed in the reverse order of their opening.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "access/xact.h"
#include "commands/trigger.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "rewrite/rewriteHandler.h"
#include "tcop/utility.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "pg/arguments.h"
#include "pg/tables.h"
#include "pg/version.h"

/* A column for which the caller gives no value. */
typedef struct OtherColumn
{
	int position;
	ExprState *default_value;
} OtherColumn;

struct RowWriter
{
	Relation relation;
	EState *estate;
	ResultRelInfo *target;
	TupleTableSlot *slot;
	int positions[MAX_COLUMNS];
	int ncolumns;
	ARRAY_OF(OtherColumn) others;
	int next_column;
	int64 nrows;

	/* For writer_find(). */
	Table table;
	IndexScanDesc scan;
	ScanKeyData keys[2];
	Snapshot snapshot;
	TupleTableSlot *found;
	EPQState epq;
};

static void
prepare_defaults(RowWriter *writer)
{
	TupleDesc desc = RelationGetDescr(writer->relation);
	Bitmapset *given = NULL;

	for (int i = 0; i < writer->ncolumns; i++)
		given = bms_add_member(given, writer->positions[i]);
	for (int i = 0; i < desc->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(desc, i);
		Node *value;

		if (bms_is_member(i, given) || column->attisdropped || column->attgenerated)
			continue;
		value = build_column_default(writer->relation, i + 1);
		if (value == NULL)
			value = (Node *) makeNullConst(column->atttypid, -1, column->attcollation);
		array_push(&writer->others,
				   (OtherColumn){i, ExecPrepareExpr((Expr *) value, writer->estate)});
	}
}

RowWriter *
writer_open(Table table, const Column *columns)
{
	RowWriter *writer = palloc0(sizeof(RowWriter));
	Oid relid;

	require_current_version();
	relid = table_oid(table);
	PreventCommandIfReadOnly("INSERT");
	PreventCommandIfParallelMode("INSERT");
	table_require(table, relid, ACL_INSERT);

	writer->table = table;
	writer->relation = table_open(relid, RowExclusiveLock);
	writer->ncolumns = table_find_columns(writer->relation, columns, writer->positions);
	writer->estate = CreateExecutorState();
	writer->estate->es_output_cid = GetCurrentCommandId(true);
	writer->estate->es_snapshot = GetActiveSnapshot();
	writer->target = makeNode(ResultRelInfo);
	InitResultRelInfo(writer->target, writer->relation, 0, NULL, 0);
	writer->estate->es_opened_result_relations = list_make1(writer->target);
	ExecOpenIndices(writer->target, false);
	writer->slot = table_slot_create(writer->relation, &writer->estate->es_tupleTable);
	memset(writer->slot->tts_isnull, true, writer->slot->tts_tupleDescriptor->natts);
	prepare_defaults(writer);
	AfterTriggerBeginQuery();
	return writer;
}

static void
fill_other_columns(RowWriter *writer)
{
	for (size_t i = 0; i < writer->others.count; i++)
	{
		const OtherColumn *column = &writer->others.items[i];
		bool *is_null = &writer->slot->tts_isnull[column->position];

		writer->slot->tts_values[column->position] =
			TupIsNull(writer->found)
				? ExecEvalExprSwitchContext(column->default_value,
											GetPerTupleExprContext(writer->estate), is_null)
				: slot_getattr(writer->found, column->position + 1, is_null);
	}
}

/* Inserts the row in the slot, or puts it in the place of the row that writer_find() found. */
static void
write_row(RowWriter *writer)
{
	MemoryContext caller = MemoryContextSwitchTo(writer->estate->es_query_cxt);

	CHECK_FOR_INTERRUPTS();
	fill_other_columns(writer);
	ExecStoreVirtualTuple(writer->slot);
	if (TupIsNull(writer->found))
		ExecSimpleRelationInsert(writer->target, writer->estate, writer->slot);
	else
	{
		ExecSimpleRelationUpdate(writer->target, writer->estate, &writer->epq, writer->found,
								 writer->slot);
		ExecClearTuple(writer->found);
	}
	MemoryContextSwitchTo(caller);
	ExecClearTuple(writer->slot);
	memset(writer->slot->tts_isnull, true, writer->slot->tts_tupleDescriptor->natts);
	ResetPerTupleExprContext(writer->estate);
	writer->next_column = 0;
	writer->nrows++;
}

static void
put_value(RowWriter *writer, Datum value, bool is_null)
{
	int position = writer->positions[writer->next_column++];

	writer->slot->tts_values[position] = value;
	writer->slot->tts_isnull[position] = is_null;
	if (writer->next_column == writer->ncolumns)
		write_row(writer);
}

void
writer_datum(RowWriter *writer, Datum value)
{
	put_value(writer, value, false);
}

void
writer_str(RowWriter *writer, Str value)
{
	MemoryContext caller = MemoryContextSwitchTo(GetPerTupleMemoryContext(writer->estate));
	Datum datum = value.data ? str_to_datum(value) : (Datum) 0;

	MemoryContextSwitchTo(caller);
	put_value(writer, datum, value.data == NULL);
}

/* Gives the next column a text[] value. */
void
writer_strs(RowWriter *writer, const Str *values, size_t count)
{
	MemoryContext caller = MemoryContextSwitchTo(GetPerTupleMemoryContext(writer->estate));
	Datum array = strs_to_array(values, count, TEXTOID);

	MemoryContextSwitchTo(caller);
	put_value(writer, array, false);
}

static void
begin_finding(RowWriter *writer, const char *name)
{
	Relation index = NULL;

	table_require(writer->table, RelationGetRelid(writer->relation), ACL_SELECT);
	table_require(writer->table, RelationGetRelid(writer->relation), ACL_UPDATE);
	table_require(writer->table, RelationGetRelid(writer->relation), ACL_DELETE);
	for (int i = 0; i < writer->target->ri_NumIndices; i++)
		if (strcmp(RelationGetRelationName(writer->target->ri_IndexRelationDescs[i]), name) == 0)
			index = writer->target->ri_IndexRelationDescs[i];
	if (index == NULL || IndexRelationGetNumberOfKeyAttributes(index) != lengthof(writer->keys))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("index lexsem.%s was altered or dropped", name)));

	for (int i = 0; i < (int) lengthof(writer->keys); i++)
	{
		Oid type = index->rd_opcintype[i];
		Oid equals = get_opfamily_member(index->rd_opfamily[i], type, type, BTEqualStrategyNumber);

		ScanKeyEntryInitialize(&writer->keys[i], 0, (AttrNumber) (i + 1), BTEqualStrategyNumber,
							   InvalidOid, index->rd_indcollation[i], get_opcode(equals),
							   (Datum) 0);
	}
	writer->snapshot = RegisterSnapshot(GetLatestSnapshot());
	writer->scan =
		begin_index_scan(writer->relation, index, writer->snapshot, lengthof(writer->keys));
	writer->found = table_slot_create(writer->relation, &writer->estate->es_tupleTable);
	init_epq_state(&writer->epq, writer->estate);
}

/*
 * Looks a row up in a unique index of two columns, which must be the same in each call.  It sees
 * the table as it was at the first call, so the caller must keep other writers out.
 */
bool
writer_find(RowWriter *writer, const char *index, Datum first, Datum second)
{
	if (writer->scan == NULL)
		begin_finding(writer, index);
	CHECK_FOR_INTERRUPTS();
	writer->keys[0].sk_argument = first;
	writer->keys[1].sk_argument = second;
	index_rescan(writer->scan, writer->keys, lengthof(writer->keys), NULL, 0);
	if (index_getnext_slot(writer->scan, ForwardScanDirection, writer->found))
		return true;
	ExecClearTuple(writer->found);
	return false;
}

/* Returns a column of the row that writer_find() found, or zero if it is NULL. */
Datum
writer_found(RowWriter *writer, int column)
{
	bool is_null;
	Datum value = slot_getattr(writer->found, writer->positions[column] + 1, &is_null);

	return is_null ? (Datum) 0 : value;
}

/* Deletes the row that was found. */
void
writer_delete(RowWriter *writer)
{
	MemoryContext caller = MemoryContextSwitchTo(writer->estate->es_query_cxt);

	ExecSimpleRelationDelete(writer->target, writer->estate, &writer->epq, writer->found);
	MemoryContextSwitchTo(caller);
	ExecClearTuple(writer->found);
	ResetPerTupleExprContext(writer->estate);
}

/* Makes the rows visible to later commands, and returns their number. */
int64
writer_close(RowWriter *writer)
{
	AfterTriggerEndQuery(writer->estate);
	if (writer->scan)
	{
		EvalPlanQualEnd(&writer->epq);
		index_endscan(writer->scan);
		UnregisterSnapshot(writer->snapshot);
	}
	ExecResetTupleTable(writer->estate->es_tupleTable, false);
	ExecCloseResultRelations(writer->estate);
	FreeExecutorState(writer->estate);
	table_close(writer->relation, NoLock);
	CommandCounterIncrement();
	return writer->nrows;
}
