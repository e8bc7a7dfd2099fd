/*
 * edits.c
 *	  The trigger on every source table, and what it remembers for the transaction.
 *
 * A transaction that writes a source replaces that source's rows in lexsem.image_tokens with a
 * random one.  The tokens that a snapshot sees therefore identify the data that it sees.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "access/table.h"
#include "access/xact.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "image/edits.h"
#include "image/store.h"

/*
 * When a table has this many tokens, one token for all scopes replaces them.  Otherwise the tokens
 * of dropped scopes would pile up.
 */
#define MAX_TOKENS_PER_TABLE 1000

/* A scope of a table that this transaction has written.  The empty scope stands for all. */
typedef struct Edit
{
	Table table;
	Str scope;
	bool has_token; /* cleared by a subtransaction's rollback, which may undo the token */
} Edit;

/* What the trigger keeps while one statement runs. */
typedef struct WritingStatement
{
	Table table;
	int scope_column; /* or zero */
	int name_column;  /* or zero; deleting a row drops the scope that this column names */
	bool has_written; /* it has changed a row, and counts as open until it ends */
	MemoryContextCallback callback;
} WritingStatement;

uint64 edit_generation;

static List *edits;
static SubTransactionId last_write_subtransaction;

/* This backend's writes to each table. */
static struct
{
	CommandId last_command; /* in the current transaction */
	uint64 statements_begun;
	int statements_open;
} writes[NUM_TABLES];

static void
advance_generation(void)
{
	edit_generation++;
	lookup_epoch++;
}

static void
at_transaction_event(XactEvent event, void *argument)
{
	if (event == XACT_EVENT_PRE_COMMIT || event == XACT_EVENT_PARALLEL_PRE_COMMIT ||
		event == XACT_EVENT_PRE_PREPARE)
		return;

	/*
	 * A snapshot does not list its own transaction, so it may look the same after that has ended.
	 */
	if (TransactionIdIsValid(GetTopTransactionIdIfAny()))
		edit_generation++;
	lookup_epoch++;
	edits = NIL;
	last_write_subtransaction = InvalidSubTransactionId;
	for (Table table = 0; table < NUM_TABLES; table++)
		writes[table].last_command = FirstCommandId;
}

static void
at_subtransaction_event(SubXactEvent event, SubTransactionId id, SubTransactionId parent,
						void *argument)
{
	ListCell *cell;

	if (event != SUBXACT_EVENT_ABORT_SUB)
		return;
	lookup_epoch++; /* locks were released */

	/* Ids ascend, so a write since this subtransaction began has its id or a later one. */
	if (last_write_subtransaction < id)
		return;
	foreach(cell, edits)
		((Edit *) lfirst(cell))->has_token = false;
	edit_generation++;
}

void
edits_init(void)
{
	RegisterXactCallback(at_transaction_event, NULL);
	RegisterSubXactCallback(at_subtransaction_event, NULL);
}

/* Whether this transaction wrote the row. */
bool
row_is_own(TupleTableSlot *row)
{
	bool is_null;
	Datum xmin = slot_getsysattr(row, MinTransactionIdAttributeNumber, &is_null);

	return TransactionIdIsCurrentTransactionId(DatumGetTransactionId(xmin));
}

/*
 * Old tokens are deleted only to keep the table small, so a writer never waits for one.  Reading
 * them with SnapshotSelf keeps serializable writers from conflicting here.
 */
static void
replace_token(Table table, Str scope)
{
	Str source = str_from_cstring(table_name(table));
	Relation tokens = table_open(table_oid(TABLE_IMAGE_TOKENS), RowExclusiveLock);
	bool found_own = false;
	int others = 0;
	RowReader reader;

	reader_open(&reader, TABLE_IMAGE_TOKENS, SnapshotSelf, TOKEN_COLUMNS);
	while (reader_next(&reader))
	{
		TM_FailureData failure;

		if (!str_equal(reader_str(&reader, 0), source))
			continue;
		if (row_is_own(reader.slot))
			found_own |= str_equal(reader_str(&reader, 1), scope);
		else if (scope.len > 0 && !str_equal(reader_str(&reader, 1), scope))
			others++;
		else
			(void) table_tuple_delete(tokens, &reader.slot->tts_tid, GetCurrentCommandId(true),
									  SnapshotSelf, InvalidSnapshot, false, &failure, false);
	}

	if (!found_own)
	{
		TupleTableSlot *slot = table_slot_create(tokens, NULL);
		int64 random;

		if (!pg_strong_random(&random, sizeof(random)))
			elog(ERROR, "could not generate a random token");
		memset(slot->tts_isnull, true, slot->tts_tupleDescriptor->natts);
		slot->tts_values[reader.positions[0]] = str_to_datum(source);
		slot->tts_values[reader.positions[1]] = str_to_datum(scope);
		slot->tts_values[reader.positions[2]] = Int64GetDatum(random);
		for (int i = 0; i < 3; i++)
			slot->tts_isnull[reader.positions[i]] = false;
		simple_table_tuple_insert(tokens, ExecStoreVirtualTuple(slot));
		ExecDropSingleTupleTableSlot(slot);
	}
	table_close(tokens, NoLock);
	if (others >= MAX_TOKENS_PER_TABLE)
		replace_token(table, STR(""));
}

static void
note_edit(Table table, Str scope)
{
	Edit *edit = NULL;

	for (int i = list_length(edits) - 1; i >= 0 && edit == NULL; i--)
	{
		Edit *earlier = list_nth(edits, i);

		if (earlier->table == table && str_equal(earlier->scope, scope))
			edit = earlier;
	}
	if (edit == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		edit = palloc(sizeof(Edit));
		*edit = (Edit){table, str_copy(scope), false};
		edits = lappend(edits, edit);
		MemoryContextSwitchTo(caller);
	}
	if (!edit->has_token)
		replace_token(table, scope);
	edit->has_token = true;
}

/* The scope that a row belongs to.  It is empty if the table has no scope column. */
static Str
scope_in(TupleTableSlot *row, int column)
{
	bool is_null = true;
	Datum scope = column ? slot_getattr(row, column, &is_null) : 0;

	return is_null ? STR("") : str_from_datum(scope);
}

/* The number of the column that an argument of the trigger names, or zero if it names none. */
static int
column_named_by(const TriggerData *trigger, int argument)
{
	int position = -1;

	if (argument < trigger->tg_trigger->tgnargs && trigger->tg_trigger->tgargs[argument][0])
		table_find_columns(trigger->tg_relation,
						   COLUMNS({trigger->tg_trigger->tgargs[argument], COLUMN_TEXT}),
						   &position);
	return position + 1;
}

static void
end_statement(void *statement)
{
	writes[((WritingStatement *) statement)->table].statements_open--;
}

/* fn_extra lives as long as the statement that fires the trigger. */
static WritingStatement *
begin_statement(FmgrInfo *flinfo, const TriggerData *trigger)
{
	WritingStatement *statement = MemoryContextAllocZero(flinfo->fn_mcxt, sizeof(*statement));

	while (strcmp(table_name(statement->table), RelationGetRelationName(trigger->tg_relation)) != 0)
		if (++statement->table == NUM_TABLES)
			break;
	if (statement->table == NUM_TABLES ||
		table_oid(statement->table) != RelationGetRelid(trigger->tg_relation))
		ereport(ERROR, (errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
						errmsg("this trigger is only for lexsem's own tables")));
	statement->scope_column = column_named_by(trigger, 0);
	statement->name_column = column_named_by(trigger, 1);
	return statement;
}

/* Call this before each change that the statement makes. */
static void
note_write(WritingStatement *statement)
{
	if (!statement->has_written)
	{
		statement->callback = (MemoryContextCallback){end_statement, statement};
		MemoryContextRegisterResetCallback(GetMemoryChunkContext(statement), &statement->callback);
		statement->has_written = true;
		writes[statement->table].statements_open++;
		writes[statement->table].statements_begun++;
	}
	writes[statement->table].last_command = GetCurrentCommandId(true);
	last_write_subtransaction = GetCurrentSubTransactionId();
}

/* Of a lexicon's row, images read only what read_lexicons() does.  The rest describes it to people.
 */
static bool
images_read_column(Table table, const char *column)
{
	return table != TABLE_LEXICONS || strcmp(column, "lexicon") == 0 ||
		   strcmp(column, "extends") == 0 || strcmp(column, "language") == 0;
}

/* Whether an UPDATE leaves a row as it was, for all that an image can tell. */
static bool
update_changes_nothing(const TriggerData *trigger, Table table)
{
	const TriggerDesc *triggers = trigger->tg_relation->trigdesc;
	TupleDesc columns = RelationGetDescr(trigger->tg_relation);
	TupleTableSlot *old = trigger->tg_trigslot;
	TupleTableSlot *new = trigger->tg_newslot;

	/* Triggers fire in the order of their names, and a later one could still change the row. */
	if (!str_starts_with(str_from_cstring(triggers->triggers[triggers->numtriggers - 1].tgname),
						 STR(TRIGGER_PREFIX)))
		return false;
	slot_getallattrs(old);
	slot_getallattrs(new);
	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(columns, i);

		if (!column->attisdropped && images_read_column(table, NameStr(column->attname)) &&
			(old->tts_isnull[i] != new->tts_isnull[i] ||
			 (!old->tts_isnull[i] && !datum_image_eq(old->tts_values[i], new->tts_values[i],
													 column->attbyval, column->attlen))))
			return false;
	}
	return true;
}

/*
 * The trigger, which fires before each row and before TRUNCATE.  Its two arguments name the
 * scope_column and the name_column of WritingStatement.
 */
PG_FUNCTION_INFO_V1(lexsem_note_edit);
Datum
lexsem_note_edit(PG_FUNCTION_ARGS)
{
	TriggerData *trigger = (TriggerData *) fcinfo->context;
	WritingStatement *statement = fcinfo->flinfo->fn_extra;

	if (!CALLED_AS_TRIGGER(fcinfo) || !TRIGGER_FIRED_BEFORE(trigger->tg_event))
		ereport(ERROR, (errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
						errmsg("this function must be called as a BEFORE trigger")));
	if (statement == NULL)
		statement = fcinfo->flinfo->fn_extra = begin_statement(fcinfo->flinfo, trigger);
	if (TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) && TRIGGER_FIRED_FOR_ROW(trigger->tg_event) &&
		update_changes_nothing(trigger, statement->table))
		return PointerGetDatum(trigger->tg_newtuple);
	note_write(statement);

	if (!TRIGGER_FIRED_FOR_ROW(trigger->tg_event))
	{
		note_edit(statement->table, STR(""));
		advance_generation(); /* TRUNCATE empties older snapshots too */
		return PointerGetDatum(NULL);
	}
	note_edit(statement->table, scope_in(trigger->tg_trigslot, statement->scope_column));
	if (statement->name_column && TRIGGER_FIRED_BY_DELETE(trigger->tg_event))
		store_remove_at_commit(scope_in(trigger->tg_trigslot, statement->name_column));
	if (!TRIGGER_FIRED_BY_UPDATE(trigger->tg_event))
		return PointerGetDatum(trigger->tg_trigtuple);
	note_edit(statement->table, scope_in(trigger->tg_newslot, statement->scope_column));
	return PointerGetDatum(trigger->tg_newtuple);
}

/* Whether this transaction has written rows of the table that belong to the scope. */
bool
edits_touch(Table table, Str scope)
{
	ListCell *cell;

	foreach(cell, edits)
	{
		const Edit *edit = lfirst(cell);

		if (edit->table == table && (edit->scope.len == 0 || str_equal(edit->scope, scope)))
			return true;
	}
	return false;
}

/*
 * Makes sure that every later statement gets a new command id.  A key that holds the current id
 * would otherwise match after a running statement has added more rows under that id.
 */
void
mark_command_used(void)
{
	if (!IsInParallelMode())
		(void) GetCurrentCommandId(true);
}

/*
 * Within one generation, identifies which of this transaction's writes to a table the active
 * snapshot sees. All snapshots that come after the last write share a version, and so an image.
 */
uint64
edits_version(Table table)
{
	CommandId command = GetActiveSnapshot()->curcid;

	if (writes[table].statements_open == 0 && command > writes[table].last_command)
		return writes[table].statements_begun << 1;
	mark_command_used();
	return (uint64) command << 1 | 1;
}
