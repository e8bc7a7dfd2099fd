/*
 * tokens.c
 *	  Writes and reads the rows of lexsem.image_tokens.
 *
 * A transaction that writes some scope of a table replaces that scope's tokens with a random one.
 * The tokens that a snapshot sees therefore identify the data that it sees.
 *
 * Serializable transactions conflict by scope.  A predicate lock on the rows or on the index would
 * soon cover other lexicons' tokens too.  So a reader locks a page number that no table reaches and
 * that stands for the scope, and a writer checks that page.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/sysattr.h"
#include "access/xact.h"
#include "catalog/indexing.h"
#include "common/hashfn.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "storage/predicate.h"
#include "utils/snapmgr.h"

#include "image/rows.h"
#include "image/tokens.h"

/*
 * When a table has tokens for this many names, one token for all its rows replaces them.  Otherwise
 * the tokens of dropped spaces and models would pile up.
 */
#define MAX_NAMES_PER_TABLE 1000

static const TableIndex tokens_by_scope = {TABLE_IMAGE_TOKENS, "image_tokens_by_scope",
										   COLUMNS({"scope", COLUMN_TEXT})};

/* Whether this transaction wrote the row. */
bool
row_is_own(TupleTableSlot *row)
{
	bool is_null;
	Datum xmin = slot_getsysattr(row, MinTransactionIdAttributeNumber, &is_null);

	return TransactionIdIsCurrentTransactionId(DatumGetTransactionId(xmin));
}

static BlockNumber
page_of_scope(Str scope)
{
	return hash_bytes((const uint8 *) scope.data, scope.len) >> 2 | 0x80000000;
}

/* The list of lexicons only leads to other images, whose own scopes say what a reader relies on. */
static bool
scope_can_conflict(Str scope)
{
	return IsolationIsSerializable() && !str_equal(scope, ROWS_FOR_LIST);
}

/* Returns whether the active snapshot sees the token, and notes a conflict with its writer. */
static bool
check_visibility(const RowReader *reader)
{
	BufferHeapTupleTableSlot *slot = (BufferHeapTupleTableSlot *) reader->slot;
	bool is_visible;

	if (!TTS_IS_BUFFERTUPLE(reader->slot))
		elog(ERROR, "lexsem.image_tokens must be a heap");
	LockBuffer(slot->buffer, BUFFER_LOCK_SHARE);
	is_visible = HeapTupleSatisfiesVisibility(slot->base.tuple, GetActiveSnapshot(), slot->buffer);
	if (scope_can_conflict(reader_str(reader, 1)))
		HeapCheckForSerializableConflictOut(is_visible, reader->relation, slot->base.tuple,
											slot->buffer, GetActiveSnapshot());
	LockBuffer(slot->buffer, BUFFER_LOCK_UNLOCK);
	return is_visible;
}

ScopeTokens
read_tokens(RowReader *reader, Str scope)
{
	ScopeTokens tokens = {};

	if (reader->relation == NULL)
		reader_open_index(reader, &tokens_by_scope, 1,
						  IsolationIsSerializable() ? SnapshotAny : GetActiveSnapshot(),
						  TOKEN_COLUMNS);
	if (scope_can_conflict(scope))
		PredicateLockPage(reader->relation, page_of_scope(scope), GetActiveSnapshot());
	for (bool found = reader_find(reader, scope); found; found = reader_fetch(reader))
	{
		Table table = table_named(reader_str(reader, 0));

		if (table == NUM_TABLES || (IsolationIsSerializable() && !check_visibility(reader)))
			continue;
		tokens.sums[table] += DatumGetInt64(reader_datum(reader, 2));
		if (row_is_own(reader->slot))
			tokens.own |= TABLE_BIT(table);
	}
	return tokens;
}

static void
insert_token(const RowReader *reader, Table table, Str scope)
{
	TupleDesc columns = RelationGetDescr(reader->relation);
	Datum *values = new_zeroed_array(Datum, columns->natts);
	bool *nulls = memset(new_array(bool, columns->natts), true, columns->natts);
	int64 random;

	if (!pg_strong_random(&random, sizeof(random)))
		elog(ERROR, "could not generate a random token");
	values[reader->positions[0]] = str_to_datum(str_from_cstring(table_name(table)));
	values[reader->positions[1]] = str_to_datum(scope);
	values[reader->positions[2]] = Int64GetDatum(random);
	for (int i = 0; i < 3; i++)
		nulls[reader->positions[i]] = false;
	CatalogTupleInsert(reader->relation, heap_form_tuple(columns, values, nulls));
	CheckForSerializableConflictIn(reader->relation, NULL, page_of_scope(scope));
}

static bool
has_too_many_names(Table table)
{
	int count = 0;
	RowReader reader;

	if (TABLES_BY_LEXICON & TABLE_BIT(table))
		return false;
	reader_open(&reader, TABLE_IMAGE_TOKENS, SnapshotSelf, TOKEN_COLUMNS);
	while (reader_next(&reader))
		count += table_named(reader_str(&reader, 0)) == table;
	return count > MAX_NAMES_PER_TABLE;
}

/*
 * Old tokens are deleted only to keep the table small, so a writer never waits for one.  Reading
 * them with SnapshotSelf keeps serializable writers from conflicting here.
 */
void
replace_token(Table table, Str scope)
{
	bool found_own = false;
	bool found_old = false;
	RowReader reader;

	LockRelationOid(table_oid(TABLE_IMAGE_TOKENS), RowExclusiveLock);
	if (scope.len == 0)
		reader_open(&reader, TABLE_IMAGE_TOKENS, SnapshotSelf, TOKEN_COLUMNS);
	else
		reader_open_index(&reader, &tokens_by_scope, 1, SnapshotSelf, TOKEN_COLUMNS);
	for (bool found = scope.len == 0 ? reader_fetch(&reader) : reader_find(&reader, scope); found;
		 found = reader_fetch(&reader))
	{
		TM_FailureData failure;

		if (table_named(reader_str(&reader, 0)) != table)
			continue;
		found_old = true;
		if (row_is_own(reader.slot))
			found_own |= str_equal(reader_str(&reader, 1), scope);
		else
			(void) table_tuple_delete(reader.relation, &reader.slot->tts_tid,
									  GetCurrentCommandId(true), SnapshotSelf, InvalidSnapshot,
									  false, &failure, false);
	}
	if (!found_own)
		insert_token(&reader, table, scope);
	reader_close(&reader);
	if (!found_old && scope.len > 0 && has_too_many_names(table))
		replace_token(table, EVERY_ROW);
}
