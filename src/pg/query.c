/*
 * query.c
 *	  Runs SQL with the caller's rights, and streams its rows to a callback.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/plancache.h"
#include "utils/rel.h"

#include "pg/query.h"
#include "pg/version.h"

struct QueryRow
{
	DestReceiver receiver; /* must be first */
	const QueryShape *shape;
	RowCallback callback;
	void *state;
	MemoryContext caller_context;
	MemoryContext row_context;
	TupleTableSlot *slot;
	TupleDesc columns; /* the slot's own may lack their names, as under UNION ALL */
};

static bool
column_fits(Form_pg_attribute column, char letter)
{
	if (letter == 'a')
		return column->atttypid == TEXTARRAYOID || column->atttypid == VARCHARARRAYOID;
	return letter == '*' || TypeCategory(column->atttypid) ==
								(letter == 't' ? TYPCATEGORY_STRING : TYPCATEGORY_NUMERIC);
}

static bool
is_optional(const QueryShape *shape, Form_pg_attribute column)
{
	for (size_t i = 0; i < lengthof(shape->optional) && shape->optional[i].name; i++)
		if (namestrcmp(&column->attname, shape->optional[i].name) == 0)
			return column_fits(column, shape->optional[i].letter);
	return false;
}

static bool
columns_fit(TupleDesc desc, const QueryShape *shape, const char *letters)
{
	int required = (int) strlen(letters);

	for (int i = 0; i < desc->natts; i++)
		if (i < required ? !column_fits(TupleDescAttr(desc, i), letters[i])
						 : !is_optional(shape, TupleDescAttr(desc, i)))
			return false;
	return desc->natts >= required;
}

static void
check_columns(DestReceiver *receiver, int operation, TupleDesc desc)
{
	const QueryShape *shape = ((QueryRow *) receiver)->shape;
	StringInfoData types;

	((QueryRow *) receiver)->columns = desc;
	if (shape == NULL)
		return;
	for (size_t i = 0; i < lengthof(shape->choices) && shape->choices[i]; i++)
		if (columns_fit(desc, shape, shape->choices[i]))
			return;

	initStringInfo(&types);
	for (int i = 0; i < desc->natts; i++)
		appendStringInfo(&types, "%s%s", i > 0 ? ", " : "",
						 format_type_be(TupleDescAttr(desc, i)->atttypid));
	ereport(ERROR,
			(errcode(ERRCODE_DATATYPE_MISMATCH), errmsg("query must return %s", shape->description),
			 errdetail("It returns (%s).", types.data)));
}

static bool
receive_row(TupleTableSlot *slot, DestReceiver *receiver)
{
	QueryRow *row = (QueryRow *) receiver;
	MemoryContext executor_context;

	if (row->callback == NULL)
		return true;
	slot_getallattrs(slot);
	row->slot = slot;
	executor_context = MemoryContextSwitchTo(row->caller_context);
	row->callback(row->state, row);
	MemoryContextSwitchTo(executor_context);
	MemoryContextReset(row->row_context);
	return true;
}

static void
do_nothing(DestReceiver *receiver)
{
}

/* A plan lists the tables that it reads, also those behind views. */
static void
require_declared_sources(SPIPlanPtr plan)
{
	ListCell *statement;
	ListCell *relation;

	foreach(statement, SPI_plan_get_plan_sources(plan))
		foreach(relation, ((CachedPlanSource *) lfirst(statement))->relationOids)
			require_declared_source(lfirst_oid(relation));
}

static uint64
run(const char *sql, const Parameter *parameters, bool read_only, QueryRow *row)
{
	SPIExecuteOptions options = {.read_only = read_only, .dest = &row->receiver};
	int count = 0;
	Oid *types;
	SPIPlanPtr plan;
	uint64 processed;

	/* With DestTuplestore, SPI leaves the rows to the receiver and still counts them. */
	row->receiver =
		(DestReceiver){receive_row, check_columns, do_nothing, do_nothing, DestTuplestore};
	row->caller_context = CurrentMemoryContext;
	SPI_connect();
	row->row_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem query row", ALLOCSET_DEFAULT_SIZES);

	while (parameters && OidIsValid(parameters[count].type))
		count++;
	types = palloc(count * sizeof(Oid));
	options.params = makeParamList(count);
	for (int i = 0; i < count; i++)
	{
		types[i] = parameters[i].type;
		options.params->params[i] = (ParamExternData){parameters[i].value, parameters[i].is_null,
													  PARAM_FLAG_CONST, types[i]};
	}

	plan = SPI_prepare(sql, count, types);
	if (plan && row->shape && !SPI_is_cursor_plan(plan))
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("query must be one SELECT that returns %s", row->shape->description)));
	if (plan && declared_sources.image)
		require_declared_sources(plan);
	if (plan == NULL || SPI_execute_plan_extended(plan, &options) < 0)
		elog(ERROR, "could not run \"%s\"", sql);
	processed = SPI_processed;
	SPI_finish();
	return processed;
}

/*
 * Runs one of lexsem's own statements with only pg_catalog on the search path, so that no object of
 * the user's can take the place of an operator.  The statement must qualify lexsem's names.
 */
static uint64
run_own(const char *sql, const Parameter *parameters, bool read_only, QueryRow *row)
{
	int level = NewGUCNestLevel();
	uint64 processed;

	require_current_version();
	set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET, PGC_S_SESSION,
					  GUC_ACTION_SAVE, true, 0, false);
	processed = run(sql, parameters, read_only, row);
	AtEOXact_GUC(true, level);
	return processed;
}

/* Runs a query that the user passed in, under the calling statement's snapshot. */
void
query_user(Str sql, const QueryShape *shape, RowCallback callback, void *state)
{
	QueryRow row = {.shape = shape, .callback = callback, .state = state};

	if (sql.data == NULL)
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("query must not be null")));
	run(str_to_cstring(sql), NULL, true, &row);
}

/* Runs one of lexsem's own queries, under the calling statement's snapshot. */
void
query_read(const char *sql, const Parameter *parameters, RowCallback callback, void *state)
{
	QueryRow row = {.callback = callback, .state = state};

	run_own(sql, parameters, true, &row);
}

static void
run_as_owner(Table table, const char *sql, const Parameter *parameters, bool read_only,
			 QueryRow *row)
{
	Relation relation = table_open(table_oid(table), AccessShareLock);
	Oid caller;
	int context;

	table_require(table, RelationGetRelid(relation), ACL_SELECT);
	GetUserIdAndSecContext(&caller, &context);

	/* A restricted operation could not queue a deferred trigger. */
	SetUserIdAndSecContext(relation->rd_rel->relowner,
						   context | SECURITY_LOCAL_USERID_CHANGE |
							   (read_only ? SECURITY_RESTRICTED_OPERATION : 0));
	run_own(sql, parameters, read_only, row);
	SetUserIdAndSecContext(caller, context); /* after an error, the rollback does this */
	table_close(relation, NoLock);
}

/*
 * Like query_read(), for a table that the caller's functions may read although the caller may not;
 * see table_require().  The query and the callback run as the table's owner, so neither may run
 * code of the user's.
 */
void
query_read_private(Table table, const char *sql, const Parameter *parameters, RowCallback callback,
				   void *state)
{
	run_as_owner(table, sql, parameters, true, &(QueryRow){.callback = callback, .state = state});
}

/*
 * The same for query_write().  The caller must have checked that the user may make the change.
 *
 * A trigger that a user has added must not run with the owner's rights.  So only the triggers that
 * always fire do, as on a replica; no one but the owner can make such a trigger.  The setting's
 * variable is assigned directly, because SET would discard every cached plan.
 */
void
query_write_private(Table table, const char *sql, const Parameter *parameters, RowCallback callback,
					void *state)
{
	QueryRow row = {.callback = callback, .state = state};
	int role = SessionReplicationRole;

	PG_TRY();
	{
		SessionReplicationRole = SESSION_REPLICATION_ROLE_REPLICA;
		run_as_owner(table, sql, parameters, false, &row);
	}
	PG_FINALLY();
	{
		SessionReplicationRole = role;
	}
	PG_END_TRY();
}

/*
 * Runs one of lexsem's own commands, which sees the effects of all earlier ones.  Returns the
 * number of rows that it processed.
 */
uint64
query_write(const char *sql, const Parameter *parameters, RowCallback callback, void *state)
{
	QueryRow row = {.callback = callback, .state = state};

	return run_own(sql, parameters, false, &row);
}

Parameter
text_parameter(Str value)
{
	return (Parameter){TEXTOID, value.data ? str_to_datum(value) : (Datum) 0, value.data == NULL};
}

int
row_width(const QueryRow *row)
{
	return row->columns->natts;
}

/*
 * Returns the position of an optional column, or -1 if it is absent or NULL.  The query's shape
 * must have only one choice.
 */
int
row_optional(const QueryRow *row, const char *name)
{
	for (int i = (int) strlen(row->shape->choices[0]); i < row_width(row); i++)
		if (namestrcmp(&TupleDescAttr(row->columns, i)->attname, name) == 0)
			return row_is_null(row, i) ? -1 : i;
	return -1;
}

bool
row_is_null(const QueryRow *row, int column)
{
	Assert(column >= 0 && column < row_width(row));
	return row->slot->tts_isnull[column];
}

/* Returns the column's value, or zero if it is NULL. */
Datum
row_datum(const QueryRow *row, int column)
{
	return row_is_null(row, column) ? (Datum) 0 : row->slot->tts_values[column];
}

static Oid
column_type(const QueryRow *row, int column)
{
	return TupleDescAttr(row->columns, column)->atttypid;
}

/* Whether the type is bytea or a domain over it.  No built-in type is such a domain. */
static bool
is_bytea(Oid type)
{
	return (type < FirstNormalObjectId ? type : getBaseType(type)) == BYTEAOID;
}

/* Formats bytes in hex, so that a text's id does not depend on the setting bytea_output. */
static Str
bytea_text_form(Str bytes)
{
	char *form = palloc(2 * (size_t) bytes.len + 2);

	form[0] = '\\';
	form[1] = 'x';
	return (Str){form, 2 + (int) hex_encode(bytes.data, bytes.len, form + 2)};
}

/*
 * The text form of a value of any type.  What a user's query gives is therefore valid text.  Only
 * our own queries get a bytea as its bytes.
 */
Str
row_str(QueryRow *row, int column)
{
	Oid type = column_type(row, column);
	MemoryContext caller;
	Str value;

	if (row_is_null(row, column))
		return NULL_STR;
	caller = MemoryContextSwitchTo(row->row_context);
	if (row->shape != NULL && is_bytea(type))
		value = bytea_text_form(str_from_datum(row_datum(row, column)));
	else if (type == TEXTOID || type == VARCHAROID || type == BYTEAOID)
		value = str_from_datum(row_datum(row, column));
	else
	{
		Oid output;
		bool is_varlena;

		getTypeOutputInfo(type, &output, &is_varlena);
		value = str_from_cstring(OidOutputFunctionCall(output, row_datum(row, column)));
	}
	MemoryContextSwitchTo(caller);
	return value;
}

/* Returns a column of any numeric type, or zero if it is NULL.  A fraction raises an error. */
int64
row_int64(QueryRow *row, int column)
{
	MemoryContext caller;
	Datum number;
	int64 whole;

	if (row_is_null(row, column) || column_type(row, column) == INT4OID)
		return DatumGetInt32(row_datum(row, column));
	if (column_type(row, column) == INT8OID)
		return DatumGetInt64(row_datum(row, column));

	caller = MemoryContextSwitchTo(row->row_context);
	number = DirectFunctionCall3(numeric_in, CStringGetDatum(str_to_cstring(row_str(row, column))),
								 ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
	whole = DatumGetInt64(DirectFunctionCall1(numeric_int8, number));
	if (DatumGetInt32(DirectFunctionCall1(numeric_min_scale, number)) > 0)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("expected a whole number, not %s", str_to_cstring(row_str(row, column)))));
	MemoryContextSwitchTo(caller);
	return whole;
}
