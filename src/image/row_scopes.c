/*
 * row_scopes.c
 *	  The scopes that a change to a row of a lexicon touches.
 *
 * Every row is in the scope of its lexicon.  It is in the shared structure too, unless its lexicon
 * is isolated, or it is a sense or a gloss whose synset has a loaded row and so is known anyway.
 * That is why a Finnish word compiles nothing for English.
 *
 * Those two facts come from other rows, which must not change before this transaction ends.  So
 * they are locked, as a foreign key would lock them.  This never waits: a row that cannot be locked
 * counts as missing, which only touches more scopes.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "storage/lmgr.h"

#include "image/edits.h"
#include "image/row_scopes.h"
#include "pg/arguments.h"

typedef enum Declaration
{
	UNDECLARED,
	DECLARED_SHARED,
	DECLARED_ISOLATED
} Declaration;

/* The columns that are read.  A table has some of them. */
enum
{
	AT_LEXICON,
	AT_FLAG, /* "loaded", or a lexicon's "isolated" */
	AT_SYNSET,
	AT_TAG_COUNT,
	AT_TARGET = AT_TAG_COUNT,
	NUM_POSITIONS
};

struct RowScopes
{
	Table table;
	int positions[NUM_POSITIONS];
	Strtab lexicons; /* those that have been looked up */
	ARRAY_OF(Declaration) declarations;
};

RowScopes *
row_scopes_begin(Table table, Relation relation, MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);
	RowScopes *scopes = palloc0(sizeof(RowScopes));
	Column columns[NUM_POSITIONS + 1] = {[AT_LEXICON] = {"lexicon", COLUMN_TEXT}};

	if (table == TABLE_LEXICONS || (LAYERED_TABLES & TABLE_BIT(table)))
		columns[AT_FLAG] = (Column){table == TABLE_LEXICONS ? "isolated" : "loaded", COLUMN_BOOL};
	if (table == TABLE_SENSES || table == TABLE_GLOSSES || table == TABLE_RELATIONS)
		columns[AT_SYNSET] = (Column){table == TABLE_RELATIONS ? "source" : "synset", COLUMN_TEXT};
	if (table == TABLE_SENSES)
		columns[AT_TAG_COUNT] = (Column){"tag_count", COLUMN_INT4};
	if (table == TABLE_RELATIONS)
		columns[AT_TARGET] = (Column){"target", COLUMN_TEXT};
	table_find_columns(relation, columns, scopes->positions);
	scopes->table = table;
	strtab_init(&scopes->lexicons, 0);
	array_reserve(&scopes->declarations, 1);
	MemoryContextSwitchTo(caller);
	return scopes;
}

/* Returns zero for NULL.  The table's constraints are checked only after its triggers. */
static Datum
value_at(const RowScopes *scopes, TupleTableSlot *row, int column)
{
	bool is_null;
	Datum value = slot_getattr(row, scopes->positions[column] + 1, &is_null);

	return is_null ? 0 : value;
}

static Str
text_at(const RowScopes *scopes, TupleTableSlot *row, int column)
{
	Datum value = value_at(scopes, row, column);

	return value ? str_from_datum(value) : NULL_STR;
}

/* Opens a reader on the latest version of the row that has a key.  If that fails, none is open. */
static bool
find_row(RowReader *reader, Table table, Str key, const Column *columns)
{
	if (key.data == NULL || !ConditionalLockRelationOid(table_oid(table), RowShareLock))
		return false;
	reader_open_key(reader, table, SnapshotSelf, columns);
	if (reader_find(reader, key))
		return true;
	reader_close(reader);
	return false;
}

/* Tries to lock the reader's row, and closes the reader. */
static bool
lock_and_close(RowReader *reader, LockTupleMode mode)
{
	ItemPointerData place = reader->slot->tts_tid;
	TM_FailureData failure;
	bool is_locked =
		row_is_own(reader->slot) ||
		table_tuple_lock(reader->relation, &place, SnapshotSelf, reader->slot,
						 GetCurrentCommandId(true), mode, LockWaitSkip, 0, &failure) == TM_Ok;

	reader_close(reader);
	return is_locked;
}

static Declaration
read_declaration(Str lexicon)
{
	bool is_default = str_equal(lexicon, STR(DEFAULT_LEXICON));
	RowReader reader;

	if (find_row(&reader, TABLE_LEXICONS, lexicon,
				 COLUMNS({"lexicon", COLUMN_TEXT}, {"isolated", COLUMN_BOOL})))
	{
		bool is_isolated = DatumGetBool(reader_datum(&reader, 1));

		/* A shared lexicon may become isolated, since its rows have then only touched too much. */
		if (is_default && !is_isolated)
			reader_close(&reader);
		else if (lock_and_close(&reader, is_isolated ? LockTupleShare : LockTupleKeyShare))
			return is_isolated ? DECLARED_ISOLATED : DECLARED_SHARED;
	}

	/* The list of lexicons always has the default one. */
	return is_default ? DECLARED_SHARED : UNDECLARED;
}

static Declaration
declaration_of(RowScopes *scopes, Str lexicon)
{
	uint32 id;

	if (lexicon.data == NULL)
		return DECLARED_SHARED;
	id = strtab_id(&scopes->lexicons, lexicon);
	if (id == NO_ID)
	{
		Declaration declaration = read_declaration(lexicon);

		array_push(&scopes->declarations, declaration);
		id = strtab_add(&scopes->lexicons, lexicon);
	}
	return scopes->declarations.items[id];
}

static bool
find_synset_row(RowReader *reader, Str synset)
{
	return find_row(
		reader, TABLE_SYNSETS, synset,
		COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}, {"loaded", COLUMN_BOOL}));
}

static bool
synset_is_in_base(RowScopes *scopes, Str synset)
{
	RowReader reader;

	if (!find_synset_row(&reader, synset))
		return false;
	if (DatumGetBool(reader_datum(&reader, 2)) &&
		declaration_of(scopes, reader_str(&reader, 1)) != DECLARED_ISOLATED)
		return lock_and_close(&reader, LockTupleKeyShare);
	reader_close(&reader);
	return false;
}

/* Whether the change is an UPDATE that leaves a text column as it was. */
static bool
keeps_text(const RowScopes *scopes, const TriggerData *trigger, int column)
{
	return TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) &&
		   str_equal(text_at(scopes, trigger->tg_trigslot, column),
					 text_at(scopes, trigger->tg_newslot, column));
}

/* Whether it leaves a sense or a gloss in its synset, its lexicon and its layer. */
static bool
row_stays_in_place(const RowScopes *scopes, const TriggerData *trigger)
{
	return keeps_text(scopes, trigger, AT_SYNSET) && keeps_text(scopes, trigger, AT_LEXICON) &&
		   value_at(scopes, trigger->tg_trigslot, AT_FLAG) ==
			   value_at(scopes, trigger->tg_newslot, AT_FLAG);
}

static bool
changes_structure(RowScopes *scopes, const TriggerData *trigger, TupleTableSlot *row, bool loaded)
{
	Table table = scopes->table;

	if (table != TABLE_SENSES && table != TABLE_GLOSSES)
		return table != TABLE_FORMS;

	/* If the taxonomy has to be built again anyway, a look-up would save nothing. */
	if (tables_edited_in(structure_scope(loaded)) & (TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(table)))
		return true;
	return !row_stays_in_place(scopes, trigger) &&
		   !synset_is_in_base(scopes, text_at(scopes, row, AT_SYNSET));
}

static void
note_row(RowScopes *scopes, const TriggerData *trigger, TupleTableSlot *row, Str lexicon)
{
	Table table = scopes->table;
	bool is_layered = (LAYERED_TABLES & TABLE_BIT(table)) != 0;
	bool loaded = !is_layered || DatumGetBool(value_at(scopes, row, AT_FLAG));
	Declaration declaration = is_layered ? declaration_of(scopes, lexicon) : UNDECLARED;

	if (lexicon.data)
		note_edit(table, lexicon_scope(lexicon, loaded));
	if (loaded || declaration == UNDECLARED)
		note_edit(table, ROWS_FOR_LIST);
	if (!is_layered || declaration == DECLARED_ISOLATED)
		return;
	if (changes_structure(scopes, trigger, row, loaded))
		note_edit(table, structure_scope(loaded));
	if (table == TABLE_SENSES && DatumGetInt32(value_at(scopes, row, AT_TAG_COUNT)) != 0)
		note_edit(table, ROWS_WITH_TAGS);
}

/*
 * A changed declaration can bring a lexicon's rows into the shared structure, or take them out.  It
 * also changes the language and the root of the shared lexicons that extend this one.
 */
static void
note_declaration_change(RowScopes *scopes, const TriggerData *trigger)
{
	Str lexicon = text_at(scopes, trigger->tg_trigslot, AT_LEXICON);
	bool was_isolated = DatumGetBool(value_at(scopes, trigger->tg_trigslot, AT_FLAG));
	bool is_isolated = keeps_text(scopes, trigger, AT_LEXICON) &&
					   DatumGetBool(value_at(scopes, trigger->tg_newslot, AT_FLAG));

	note_edit(TABLE_LEXICONS, structure_scope(false));
	note_edit(TABLE_LEXICONS, ROWS_WITH_TAGS);
	if (was_isolated != is_isolated && lexicon_has_senses(lexicon, true, SnapshotSelf))
		note_edit(TABLE_LEXICONS, structure_scope(true));
}

/* Whether a user writes a relation's synsets or lexicon.  A replica keeps a row as it comes. */
static bool
states_relation(const RowScopes *scopes, const TriggerData *trigger)
{
	return !TRIGGER_FIRED_BY_DELETE(trigger->tg_event) &&
		   SessionReplicationRole != SESSION_REPLICATION_ROLE_REPLICA &&
		   !(keeps_text(scopes, trigger, AT_SYNSET) && keeps_text(scopes, trigger, AT_TARGET) &&
			 keeps_text(scopes, trigger, AT_LEXICON));
}

/*
 * The isolated lexicon that has one of a relation's synsets, or NULL_STR.  The relation gets that
 * lexicon if it names none, since it would otherwise be everyone's.
 */
static Str
isolated_owner(RowScopes *scopes, TupleTableSlot *row)
{
	for (int column = AT_SYNSET; column <= AT_TARGET; column++)
	{
		RowReader reader;
		Str owner;

		if (!find_synset_row(&reader, text_at(scopes, row, column)))
			continue;
		owner = str_copy(reader_str(&reader, 1));
		reader_close(&reader);
		if (declaration_of(scopes, owner) == DECLARED_ISOLATED)
			return owner;
	}
	return NULL_STR;
}

HeapTuple
note_row_scopes(RowScopes *scopes, const TriggerData *trigger, HeapTuple result)
{
	bool is_update = TRIGGER_FIRED_BY_UPDATE(trigger->tg_event);
	TupleTableSlot *row = is_update ? trigger->tg_newslot : trigger->tg_trigslot;
	Str lexicon = text_at(scopes, row, AT_LEXICON);

	if (scopes->table == TABLE_RELATIONS && lexicon.data == NULL &&
		states_relation(scopes, trigger))
	{
		lexicon = isolated_owner(scopes, row);
		if (lexicon.data)
			result = heap_modify_tuple_by_cols(result, RelationGetDescr(trigger->tg_relation), 1,
											   &(int){scopes->positions[AT_LEXICON] + 1},
											   &(Datum){str_to_datum(lexicon)}, &(bool){false});
	}
	note_row(scopes, trigger, row, lexicon);
	if (is_update)
		note_row(scopes, trigger, trigger->tg_trigslot,
				 text_at(scopes, trigger->tg_trigslot, AT_LEXICON));
	if (scopes->table == TABLE_LEXICONS && !TRIGGER_FIRED_BY_INSERT(trigger->tg_event))
		note_declaration_change(scopes, trigger);
	return result;
}
