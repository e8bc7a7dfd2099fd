/*
 * tables.h
 *	  The extension's tables: finding them, and reading and writing their rows directly.
 */
#ifndef LEXSEM_PG_TABLES_H
#define LEXSEM_PG_TABLES_H

#include "access/genam.h"
#include "access/tableam.h"
#include "nodes/execnodes.h"
#include "utils/acl.h"

#include "pg/compat.h"
#include "util/str.h"

typedef enum Table
{
	TABLE_LEXICONS,
	TABLE_SYNSETS,
	TABLE_SENSES,
	TABLE_RELATIONS,
	TABLE_GLOSSES,
	TABLE_SENSE_RELATIONS,
	TABLE_FORMS,
	TABLE_FRAMES,
	TABLE_PRONUNCIATIONS,
	TABLE_RELATION_TYPE_CHANGES,
	TABLE_STOPWORD_CHANGES,
	TABLE_BLOCKED_EXPANSIONS,
	TABLE_SYNSET_COUNTS,
	TABLE_SPACES,
	TABLE_VOCABULARY,
	TABLE_DOCUMENTS,
	TABLE_COUNT_BLOCKS,
	TABLE_SPACE_JOURNAL,
	TABLE_EMBEDDINGS,
	TABLE_TOPIC_WORDS,
	TABLE_CORPUS_TOKENS,
	TABLE_TRAININGS,
	TABLE_LEARNED,
	TABLE_MODELS,
	TABLE_MODEL_WORDS,
	TABLE_PREFERENCES,
	TABLE_IMAGE_TOKENS,
	NUM_TABLES
} Table;

#define TABLE_BIT(table) (UINT64CONST(1) << (table))
#define MAX_COLUMNS 16

/* The C code names the type that it expects, so that an altered table cannot crash it. */
typedef enum ColumnType
{
	COLUMN_TEXT, /* or synset, or bytea */
	COLUMN_TEXT_ARRAY,
	COLUMN_FLOAT4_ARRAY,
	COLUMN_BOOL,
	COLUMN_INT4,
	COLUMN_INT8,
	COLUMN_FLOAT8
} ColumnType;

/* A column that the C code uses.  COLUMNS() makes a list of them, which ends with a null name. */
typedef struct Column
{
	const char *name;
	ColumnType type;
} Column;

#define COLUMNS(...) ((const Column[]) {__VA_ARGS__, {NULL, 0}})

/* A btree index that the C code scans, and the columns with which it must start. */
typedef struct TableIndex
{
	Table table;
	const char *name;
	const Column *columns;
} TableIndex;

extern const char *table_name(Table table);
extern Table table_named(Str name);
extern Oid table_oid(Table table);
extern BlockNumber table_blocks(Table table);
extern bool table_is_selectable(Table table);
extern bool table_allows(Oid relid, AclMode mode);
extern void table_require(Table table, Oid relid, AclMode mode);
extern int table_find_columns(Relation relation, const Column *columns, int *positions);
extern void require_new_name(Table table, const char *column, const char *what, Str name);

/*
 * While an image is being built, its name and the TABLE_BITs of its declared sources.  The name is
 * NULL at other times.  An edit to an undeclared table would leave the image stale, so reading one
 * is an error.
 */
typedef struct DeclaredSources
{
	const char *image;
	uint64 tables;
	uint64 row_order; /* a hash of the places of the rows that scans have returned */
} DeclaredSources;

extern DeclaredSources declared_sources;
extern void require_declared_source(Oid relid);

/*
 * A scan of one of the tables.  The caller must have checked the user's privileges.
 *
 * A scan of an index, and any scan while an image is being built, takes no predicate locks.  Those
 * of a serializable transaction are on the image's tokens instead (see image/tokens.c).
 */
typedef struct RowReader
{
	Relation relation;
	TableScanDesc scan;
	Relation index;
	IndexScanDesc index_scan;
	bool is_exhausted; /* the index scan needs new keys */
	Datum sought;
	Snapshot rechecked; /* if set, the scan returns all row versions, and this decides among them */
	TupleTableSlot *slot;
	MemoryContext row_context;
	int positions[MAX_COLUMNS];
	int natts;

	/* A caller may set these after opening a scan of an index. */
	bool (*seek_next)(struct RowReader *reader); /* calls reader_seek(), or returns false */
	void *state;
} RowReader;

extern void reader_open(RowReader *reader, Table table, Snapshot snapshot, const Column *columns);
extern void reader_open_index(RowReader *reader, const TableIndex *index, int nkeys,
							  Snapshot snapshot, const Column *columns);
extern void reader_open_key(RowReader *reader, Table table, Snapshot snapshot,
							const Column *columns);
extern bool reader_find(RowReader *reader, Str value);
extern void reader_seek(RowReader *reader, ScanKey keys);
extern uint32 reader_count_entries(RowReader *reader, uint32 most);
extern bool reader_fetch(RowReader *reader);
extern void reader_close(RowReader *reader);
extern bool reader_next(RowReader *reader);
extern Str reader_str(const RowReader *reader, int column);

static inline bool
reader_is_null(const RowReader *reader, int column)
{
	return reader->slot->tts_isnull[reader->positions[column]];
}

/* Returns zero for NULL.  Like reader_str()'s result, the value is valid until the next row. */
static inline Datum
reader_datum(const RowReader *reader, int column)
{
	return reader_is_null(reader, column) ? (Datum) 0
										  : reader->slot->tts_values[reader->positions[column]];
}

/* Writes rows as the current user, with constraints, indexes and row triggers. */
typedef struct RowWriter RowWriter;

extern RowWriter *writer_open(Table table, const Column *columns);
extern void writer_str(RowWriter *writer, Str value);
extern void writer_strs(RowWriter *writer, const Str *values, size_t count);
extern void writer_datum(RowWriter *writer, Datum value);
extern bool writer_find(RowWriter *writer, const char *index, Datum first, Datum second);
extern Datum writer_found(RowWriter *writer, int column);
extern void writer_delete(RowWriter *writer);
extern int64 writer_close(RowWriter *writer);

#endif
