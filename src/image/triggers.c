/*
 * triggers.c
 *	  The triggers on every source table, which note the scopes that a statement writes.
 */
#include "postgres.h"

#include "commands/trigger.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "image/edits.h"
#include "image/row_scopes.h"
#include "image/store.h"

/* What a trigger keeps while one statement runs. */
typedef struct WritingStatement
{
	Table table;
	int scope_column; /* or zero */
	int name_column;  /* or zero; deleting a row drops the images that this column names */
	RowScopes *rows;  /* for a table whose scopes are lexicons */
	bool has_written; /* it has changed a row, and counts as open until it ends */
	MemoryContextCallback callback;
} WritingStatement;

/* The row's value in a column, or EVERY_ROW if the number is zero. */
static Str
name_in(TupleTableSlot *row, int column)
{
	bool is_null = true;
	Datum name = column ? slot_getattr(row, column, &is_null) : 0;

	return is_null ? EVERY_ROW : str_from_datum(name);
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
	note_statement_end(((WritingStatement *) statement)->table);
}

/* fn_extra lives as long as the statement that fires the trigger. */
static WritingStatement *
current_statement(FunctionCallInfo fcinfo)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;
	WritingStatement *statement = fcinfo->flinfo->fn_extra;

	if (!CALLED_AS_TRIGGER(fcinfo) || !TRIGGER_FIRED_BEFORE(trigger->tg_event))
		ereport(ERROR, (errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
						errmsg("this function must be called as a BEFORE trigger")));
	if (statement)
		return statement;

	statement = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof(*statement));
	statement->table = table_named(str_from_cstring(RelationGetRelationName(trigger->tg_relation)));
	if (statement->table == NUM_TABLES ||
		table_oid(statement->table) != RelationGetRelid(trigger->tg_relation))
		ereport(ERROR, (errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
						errmsg("this trigger is only for lexsem's own tables")));
	statement->scope_column = column_named_by(trigger, 0);
	statement->name_column = column_named_by(trigger, 1);
	return fcinfo->flinfo->fn_extra = statement;
}

static void
begin_writing(WritingStatement *statement)
{
	if (statement->has_written)
		return;
	statement->callback = (MemoryContextCallback){end_statement, statement};
	MemoryContextRegisterResetCallback(GetMemoryChunkContext(statement), &statement->callback);
	statement->has_written = true;
	note_statement_begin(statement->table);
}

/*
 * Of a lexicon's row, images read only what lexicons.c does; the rest describes it to people.  They
 * take a space's totals from its journal.
 */
static bool
images_read_column(Table table, const char *column)
{
	static const char *const declaration[] = {"lexicon", "extends", "language", "isolated"};
	static const char *const totals[] = {"documents", "total", "last_word", "last_document"};

	for (size_t i = 0; i < lengthof(declaration) && table == TABLE_LEXICONS; i++)
		if (strcmp(column, declaration[i]) == 0)
			return true;
	for (size_t i = 0; i < lengthof(totals) && table == TABLE_SPACES; i++)
		if (strcmp(column, totals[i]) == 0)
			return false;
	return table != TABLE_LEXICONS;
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

/* What a trigger returns in order to let the change go ahead. */
static HeapTuple
resulting_row(const TriggerData *trigger)
{
	return TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple
													  : trigger->tg_trigtuple;
}

/* Notes that any of a table's rows may change.  It fires before TRUNCATE. */
PG_FUNCTION_INFO_V1(lexsem_note_edit);
Datum
lexsem_note_edit(PG_FUNCTION_ARGS)
{
	note_edit(current_statement(fcinfo)->table, EVERY_ROW);

	/* TRUNCATE empties older snapshots too. */
	edit_generation++;
	lookup_epoch++;
	return PointerGetDatum(resulting_row((TriggerData *) fcinfo->context));
}

/* Fires before each row.  Its arguments name the scope_column and name_column of the statement. */
PG_FUNCTION_INFO_V1(lexsem_note_row);
Datum
lexsem_note_row(PG_FUNCTION_ARGS)
{
	WritingStatement *statement = current_statement(fcinfo);
	TriggerData *trigger = (TriggerData *) fcinfo->context;
	bool is_update = TRIGGER_FIRED_BY_UPDATE(trigger->tg_event);

	if (!TRIGGER_FIRED_FOR_ROW(trigger->tg_event))
		ereport(ERROR, (errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
						errmsg("this function must be called for each row")));
	if (is_update && update_changes_nothing(trigger, statement->table))
		return PointerGetDatum(trigger->tg_newtuple);
	begin_writing(statement);
	if (statement->name_column && TRIGGER_FIRED_BY_DELETE(trigger->tg_event))
		store_remove_at_commit(name_in(trigger->tg_trigslot, statement->name_column));

	if (TABLES_BY_LEXICON & TABLE_BIT(statement->table))
	{
		if (statement->rows == NULL)
			statement->rows =
				row_scopes_begin(statement->table, trigger->tg_relation, fcinfo->flinfo->fn_mcxt);
		return PointerGetDatum(note_row_scopes(statement->rows, trigger, resulting_row(trigger)));
	}
	note_edit(statement->table, name_in(trigger->tg_trigslot, statement->scope_column));
	if (is_update)
		note_edit(statement->table, name_in(trigger->tg_newslot, statement->scope_column));
	return PointerGetDatum(resulting_row(trigger));
}
