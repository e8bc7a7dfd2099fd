/*
 * rewrites.c
 *	  Notices that a table has lost the rows that the active snapshot should see.
 *
 * TRUNCATE, and an ALTER TABLE that rewrites, give a table a new file in which an older snapshot
 * sees nothing.  Plain SQL escapes this in READ COMMITTED, because it locks its tables before it
 * takes its snapshot.  We lock ours later, and must not take the empty table for the truth.
 *
 * VACUUM FULL and CLUSTER make a new file too, but keep every row that a snapshot can see.  They
 * are told from the others by what they leave: no row and no token that is newer than the snapshot.
 * If somebody has also edited the table since, we cannot tell, and assume the worst.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_class.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "image/rewrites.h"
#include "image/tokens.h"

static bool
has_newer_file(HeapTuple class_row)
{
	Form_pg_class current = (Form_pg_class) GETSTRUCT(class_row);
	Relation classes;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple earlier;
	bool is_newer;

	if (TransactionIdPrecedes(HeapTupleHeaderGetXmin(class_row->t_data), GetActiveSnapshot()->xmin))
		return false;

	classes = table_open(RelationRelationId, AccessShareLock);
	ScanKeyInit(&key, Anum_pg_class_oid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(current->oid));
	scan = systable_beginscan(classes, ClassOidIndexId, true, GetActiveSnapshot(), 1, &key);
	earlier = systable_getnext(scan);

	/* A table that did not exist yet is rightly empty. */
	is_newer = HeapTupleIsValid(earlier) &&
			   ((Form_pg_class) GETSTRUCT(earlier))->relfilenode != current->relfilenode;
	systable_endscan(scan);
	table_close(classes, AccessShareLock);
	return is_newer;
}

/* Whether another transaction committed the reader's row after the active snapshot was taken. */
static bool
row_is_newer(const RowReader *reader)
{
	return !row_is_own(reader->slot) &&
		   !table_tuple_satisfies_snapshot(reader->relation, reader->slot, GetActiveSnapshot());
}

/* The caller has locked the table, and passes its current row of pg_class. */
bool
table_was_replaced(Table table, HeapTuple class_row)
{
	static const Column no_columns[] = {{NULL, 0}};
	Str name = str_from_cstring(table_name(table));
	bool found = false;
	RowReader reader;

	if (!has_newer_file(class_row))
		return false;

	reader_open(&reader, table, SnapshotSelf, no_columns);
	while (reader_next(&reader))
		found = found || row_is_newer(&reader);

	/* A TRUNCATE that nothing followed has left only its token. */
	reader_open(&reader, TABLE_IMAGE_TOKENS, SnapshotSelf, TOKEN_COLUMNS);
	while (reader_next(&reader))
		found = found || (str_equal(reader_str(&reader, 0), name) && row_is_newer(&reader));
	return found;
}
