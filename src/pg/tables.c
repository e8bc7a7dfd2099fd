/*
 * tables.c
 *	  Finds the extension's tables, checks privileges on them, and scans them.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/rls.h"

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

Oid
table_oid(Table table)
{
	Oid relid = get_relname_relid(table_names[table], get_namespace_oid("lexsem", false));

	if (!OidIsValid(relid))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_TABLE),
						errmsg("table lexsem.%s does not exist", table_names[table])));
	return relid;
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

void
reader_open(RowReader *reader, Table table, Snapshot snapshot, const Column *columns)
{
	int count;

	reader->relation = table_open(table_oid(table), AccessShareLock);
	require_declared_source(RelationGetRelid(reader->relation));
	count = table_find_columns(reader->relation, columns, reader->positions);
	reader->natts = 0;
	for (int i = 0; i < count; i++)
		reader->natts = Max(reader->natts, reader->positions[i] + 1);
	reader->slot = table_slot_create(reader->relation, NULL);
	reader->scan = table_beginscan_strat(reader->relation, snapshot, 0, NULL, true, false);
	reader->row_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem row", ALLOCSET_DEFAULT_SIZES);
}

/* Moves to the next row.  After the last one, it closes the reader and returns false. */
bool
reader_next(RowReader *reader)
{
	CHECK_FOR_INTERRUPTS();
	if (!reader->row_context->isReset)
		MemoryContextReset(reader->row_context);
	if (table_scan_getnextslot(reader->scan, ForwardScanDirection, reader->slot))
	{
		slot_getsomeattrs(reader->slot, reader->natts);
		return true;
	}
	ExecDropSingleTupleTableSlot(reader->slot);
	table_endscan(reader->scan);
	table_close(reader->relation, NoLock);
	MemoryContextDelete(reader->row_context);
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
