/*
 * tables.c
 *	  Finds the extension's tables, checks privileges on them, and scans them.
 */
#include "postgres.h"

#include "access/relscan.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/rls.h"
#include "utils/snapmgr.h"

#include "pg/query.h"
#include "pg/tables.h"

static const char *const table_names[NUM_TABLES] = {
	[TABLE_LEXICONS] = "lexicons",
	[TABLE_SYNSETS] = "synsets",
	[TABLE_SENSES] = "senses",
	[TABLE_RELATIONS] = "relations",
	[TABLE_GLOSSES] = "glosses",
	[TABLE_SENSE_RELATIONS] = "sense_relations",
	[TABLE_FORMS] = "forms",
	[TABLE_FRAMES] = "frames",
	[TABLE_PRONUNCIATIONS] = "pronunciations",
	[TABLE_RELATION_TYPE_CHANGES] = "relation_type_changes",
	[TABLE_STOPWORD_CHANGES] = "stopword_changes",
	[TABLE_BLOCKED_EXPANSIONS] = "blocked_expansions",
	[TABLE_SYNSET_COUNTS] = "synset_counts",
	[TABLE_SPACES] = "spaces",
	[TABLE_VOCABULARY] = "vocabulary",
	[TABLE_DOCUMENTS] = "documents",
	[TABLE_COUNT_BLOCKS] = "count_blocks",
	[TABLE_SPACE_JOURNAL] = "space_journal",
	[TABLE_EMBEDDINGS] = "embeddings",
	[TABLE_TOPIC_WORDS] = "topic_words",
	[TABLE_CORPUS_TOKENS] = "corpus_tokens",
	[TABLE_TRAININGS] = "trainings",
	[TABLE_LEARNED] = "learned",
	[TABLE_MODELS] = "models",
	[TABLE_MODEL_WORDS] = "model_words",
	[TABLE_PREFERENCES] = "preferences",
	[TABLE_IMAGE_TOKENS] = "image_tokens",
};

DeclaredSources declared_sources;

const char *
table_name(Table table)
{
	return table_names[table];
}

/* Returns NUM_TABLES if no table has the name. */
Table
table_named(Str name)
{
	Table table = 0;

	while (table < NUM_TABLES && (name.len == 0 || name.data[0] != table_names[table][0] ||
								  !str_equal(name, str_from_cstring(table_names[table]))))
		table++;
	return table;
}

Oid
table_oid(Table table)
{
	Oid relid = get_relname_relid(table_names[table], get_namespace_oid("lexsem", false));

	if (!OidIsValid(relid))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_TABLE),
						errmsg("table lexsem.%s does not exist", table_names[table])));
	return relid;
}

/* The caller must have locked the table. */
BlockNumber
table_blocks(Table table)
{
	Relation relation = table_open(table_oid(table), NoLock);
	BlockNumber blocks = RelationGetNumberOfBlocks(relation);

	table_close(relation, NoLock);
	return blocks;
}

/* Raises an error if the relation is a Table that the image being built has not declared. */
void
require_declared_source(Oid relid)
{
	for (Table table = 0; declared_sources.image && table < NUM_TABLES; table++)
		if (!(declared_sources.tables & TABLE_BIT(table)) &&
			relid == get_relname_relid(table_names[table], get_namespace_oid("lexsem", false)))
			elog(ERROR, "the %s image reads lexsem.%s, which is not among its sources",
				 declared_sources.image, table_names[table]);
}

/*
 * Functions may read the first table of each pair for a role that may read the second.  Most of
 * these tables hold the rare words of users' texts, so grant_read() does not grant them, and the
 * functions must not show those words.  blocked_expansions is here because grants that were made
 * before release 0.2.0, or restored from a dump of that time, do not cover it.
 */
static const struct
{
	Table table;
	Table granted;
} implied_grants[] = {
	{TABLE_VOCABULARY, TABLE_SPACES},         {TABLE_COUNT_BLOCKS, TABLE_SPACES},
	{TABLE_EMBEDDINGS, TABLE_SPACES},         {TABLE_TOPIC_WORDS, TABLE_SPACES},
	{TABLE_MODEL_WORDS, TABLE_MODELS},        {TABLE_PREFERENCES, TABLE_MODELS},
	{TABLE_BLOCKED_EXPANSIONS, TABLE_SENSES}, {TABLE_SPACE_JOURNAL, TABLE_SPACES},
};

/* Whether the current user may read the table in plain SQL, and so may be shown all of it. */
bool
table_is_selectable(Table table)
{
	return pg_class_aclcheck(table_oid(table), GetUserId(), ACL_SELECT) == ACLCHECK_OK;
}

static bool
has_privilege(Oid relid, AclMode mode)
{
	const char *name;

	if (pg_class_aclcheck(relid, GetUserId(), mode) == ACLCHECK_OK)
		return true;
	name = get_rel_name(relid);
	for (size_t i = 0; i < lengthof(implied_grants) && mode == ACL_SELECT && name; i++)
		if (strcmp(table_names[implied_grants[i].table], name) == 0)
			return table_is_selectable(implied_grants[i].granted);
	return false;
}

/* Whether our functions may use the table in this way for the current user. */
bool
table_allows(Oid relid, AclMode mode)
{
	return has_privilege(relid, mode) && check_enable_rls(relid, InvalidOid, true) != RLS_ENABLED;
}

/* Raises an error unless table_allows(). */
void
table_require(Table table, Oid relid, AclMode mode)
{
	if (table_allows(relid, mode))
		return;
	if (!has_privilege(relid, mode))
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("permission denied for table %s", table_names[table]),
						mode == ACL_SELECT
							? errhint("The database's owner can call lexsem.grant_read() for "
									  "this role.")
							: 0));
	ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("row-level security on lexsem.%s is not supported", table_names[table]),
					errhint("Disable it, and control access with GRANT.")));
}

static bool
column_has_type(Form_pg_attribute attribute, ColumnType type)
{
	static const Oid oids[] = {
		[COLUMN_TEXT_ARRAY] = TEXTARRAYOID,
		[COLUMN_FLOAT4_ARRAY] = FLOAT4ARRAYOID,
		[COLUMN_BOOL] = BOOLOID,
		[COLUMN_INT4] = INT4OID,
		[COLUMN_INT8] = INT8OID,
		[COLUMN_FLOAT8] = FLOAT8OID,
	};

	return type == COLUMN_TEXT ? attribute->attlen == -1 : attribute->atttypid == oids[type];
}

/* Sets each column's zero-based position, and returns their number. */
int
table_find_columns(Relation relation, const Column *columns, int *positions)
{
	TupleDesc desc = RelationGetDescr(relation);
	int count = 0;

	for (; columns[count].name; count++)
	{
		int i = 0;

		while (i < desc->natts &&
			   namestrcmp(&TupleDescAttr(desc, i)->attname, columns[count].name) != 0)
			i++;
		if (i == desc->natts || !column_has_type(TupleDescAttr(desc, i), columns[count].type))
			ereport(ERROR, (errcode(ERRCODE_DATATYPE_MISMATCH),
							errmsg("column \"%s\" of lexsem.%s was altered or dropped",
								   columns[count].name, RelationGetRelationName(relation))));
		Assert(count < MAX_COLUMNS);
		positions[count] = i;
	}
	return count;
}

/* Does what both kinds of scan need, and returns the snapshot to scan with. */
static Snapshot
reader_begin(RowReader *reader, Table table, Snapshot snapshot, const Column *columns,
			 bool is_quiet)
{
	int count;

	*reader = (RowReader){table_open(table_oid(table), AccessShareLock)};
	if (!(declared_sources.tables & TABLE_BIT(table)))
		require_declared_source(RelationGetRelid(reader->relation));
	count = table_find_columns(reader->relation, columns, reader->positions);
	for (int i = 0; i < count; i++)
		reader->natts = Max(reader->natts, reader->positions[i] + 1);
	reader->slot = table_slot_create(reader->relation, NULL);
	reader->row_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem row", ALLOCSET_DEFAULT_SIZES);
	if (is_quiet && IsolationIsSerializable() && IsMVCCSnapshot(snapshot))
		reader->rechecked = snapshot;
	return reader->rechecked ? SnapshotAny : snapshot;
}

void
reader_open(RowReader *reader, Table table, Snapshot snapshot, const Column *columns)
{
	snapshot = reader_begin(reader, table, snapshot, columns, declared_sources.image != NULL);
	reader->scan = table_beginscan_strat(reader->relation, snapshot, 0, NULL, true, false);
}

static Relation
open_index(Relation table, const TableIndex *expected)
{
	int positions[MAX_COLUMNS];
	int ncolumns = table_find_columns(table, expected->columns, positions);
	Oid relid = get_relname_relid(expected->name, RelationGetNamespace(table));
	Relation index = OidIsValid(relid) ? index_open(relid, AccessShareLock) : NULL;
	bool is_usable = index && index->rd_rel->relam == BTREE_AM_OID && index->rd_index->indisvalid &&
					 index->rd_index->indrelid == RelationGetRelid(table) &&
					 index->rd_index->indnkeyatts >= ncolumns;

	for (int i = 0; i < ncolumns && is_usable; i++)
		is_usable = index->rd_index->indkey.values[i] == positions[i] + 1;
	if (!is_usable)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("index lexsem.%s was altered or dropped", expected->name)));
	return index;
}

/* Opens a scan of an index.  It returns nothing until reader_seek() has given it its keys. */
void
reader_open_index(RowReader *reader, const TableIndex *index, int nkeys, Snapshot snapshot,
				  const Column *columns)
{
	snapshot = reader_begin(reader, index->table, snapshot, columns, true);
	reader->index = open_index(reader->relation, index);
	reader->index_scan = begin_index_scan(reader->relation, reader->index, snapshot, nkeys);
	reader->is_exhausted = true;
}

void
reader_seek(RowReader *reader, ScanKey keys)
{
	index_rescan(reader->index_scan, keys, reader->index_scan->numberOfKeys, NULL, 0);
	reader->is_exhausted = false;
}

/* Opens a scan of the primary key, for reader_find().  The key must start with the first column. */
void
reader_open_key(RowReader *reader, Table table, Snapshot snapshot, const Column *columns)
{
	TableIndex index = {table, psprintf("%s_pkey", table_name(table)), COLUMNS(columns[0])};

	reader_open_index(reader, &index, 1, snapshot, columns);
}

/* Moves a scan that has one key to the first row with this value, or returns false. */
bool
reader_find(RowReader *reader, Str value)
{
	ScanKeyData key;

	if (reader->sought)
		pfree(DatumGetPointer(reader->sought));
	reader->sought = str_to_datum(value);
	ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_TEXTEQ, reader->sought);
	reader_seek(reader, &key);
	return reader_fetch(reader);
}

/* Gives an index scan its next keys.  Returns false if there are none. */
static bool
seek_further(RowReader *reader)
{
	reader->is_exhausted = true;
	return reader->seek_next && reader->seek_next(reader);
}

static bool
scan_next(RowReader *reader)
{
	if (reader->scan)
		return table_scan_getnextslot(reader->scan, ForwardScanDirection, reader->slot);
	while (reader->is_exhausted ||
		   !index_getnext_slot(reader->index_scan, ForwardScanDirection, reader->slot))
		if (!seek_further(reader))
			return false;
	return true;
}

/* Counts an index scan's entries up to a limit.  It reads no rows, and so counts dead ones too. */
uint32
reader_count_entries(RowReader *reader, uint32 most)
{
	uint32 count = 0;

	while (count < most && seek_further(reader))
		while (count < most && index_getnext_tid(reader->index_scan, ForwardScanDirection))
			count++;
	return count;
}

/* Moves to the next row, or returns false.  The reader stays open. */
bool
reader_fetch(RowReader *reader)
{
	for (;;)
	{
		CHECK_FOR_INTERRUPTS();
		if (!reader->row_context->isReset)
			MemoryContextReset(reader->row_context);
		if (!scan_next(reader))
			return false;
		if (reader->rechecked &&
			!table_tuple_satisfies_snapshot(reader->relation, reader->slot, reader->rechecked))
			continue;
		slot_getsomeattrs(reader->slot, reader->natts);
		if (declared_sources.image)
			declared_sources.row_order =
				hash_combine64(declared_sources.row_order, itemptr_encode(&reader->slot->tts_tid));
		return true;
	}
}

void
reader_close(RowReader *reader)
{
	ExecDropSingleTupleTableSlot(reader->slot);
	if (reader->scan)
		table_endscan(reader->scan);
	else
	{
		index_endscan(reader->index_scan);
		index_close(reader->index, NoLock);
	}
	table_close(reader->relation, NoLock);
	MemoryContextDelete(reader->row_context);
}

/* Moves to the next row.  After the last one, it closes the reader and returns false. */
bool
reader_next(RowReader *reader)
{
	if (reader_fetch(reader))
		return true;
	reader_close(reader);
	return false;
}

Str
reader_str(const RowReader *reader, int column)
{
	MemoryContext caller;
	Str value;

	if (reader_is_null(reader, column))
		return NULL_STR;
	caller = MemoryContextSwitchTo(reader->row_context);
	value = str_from_datum(reader_datum(reader, column));
	MemoryContextSwitchTo(caller);
	return value;
}

/*
 * Raises an error if some row has this name in the column.  The table stays locked against other
 * writers, so that two transactions cannot both load rows under the name.
 */
void
require_new_name(Table table, const char *column, const char *what, Str name)
{
	const char *relation = table_names[table];

	query_write(psprintf("LOCK lexsem.%s IN SHARE ROW EXCLUSIVE MODE", relation), NULL, NULL, NULL);
	if (query_write(psprintf("SELECT FROM lexsem.%s WHERE %s = $1 LIMIT 1", relation, column),
					PARAMETERS(text_parameter(name)), NULL, NULL) > 0)
		ereport(ERROR, (errcode(ERRCODE_DUPLICATE_OBJECT),
						errmsg("%s \"%.*s\" already exists", what, STR_ARGS(name)),
						errhint("Delete its rows from lexsem.%s, or pass another name as \"%s\".",
								relation, column)));
}
