/*
 * query.h
 *	  Runs SQL with the caller's rights, and streams its rows to a callback.
 */
#ifndef LEXSEM_PG_QUERY_H
#define LEXSEM_PG_QUERY_H

#include "executor/tuptable.h"

#include "pg/tables.h"

typedef struct QueryRow QueryRow;

/* Called in the memory context of whoever ran the query. */
typedef void (*RowCallback)(void *state, QueryRow *row);

/* A list of these ends with InvalidOid. */
typedef struct Parameter
{
	Oid type;
	Datum value;
	bool is_null;
} Parameter;

#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {InvalidOid, 0, false}})
#define INT4_PARAMETER(value) ((Parameter){INT4OID, Int32GetDatum(value), false})
#define INT8_PARAMETER(value) ((Parameter){INT8OID, Int64GetDatum(value), false})

/*
 * The columns that a user's query may return: a string for each choice, a letter for each column.
 * 't' is a string type, 'n' a number and '*' anything.  Optional columns may follow, in any order.
 */
typedef struct OptionalColumn
{
	const char *name;
	char letter; /* or 'a', an array of text */
} OptionalColumn;

typedef struct QueryShape
{
	const char *choices[4];
	const char *description;
	OptionalColumn optional[3];
} QueryShape;

extern Parameter text_parameter(Str value);
extern void query_user(Str sql, const QueryShape *shape, RowCallback callback, void *state);
extern void query_read(const char *sql, const Parameter *parameters, RowCallback callback,
					   void *state);
extern void query_read_private(Table table, const char *sql, const Parameter *parameters,
							   RowCallback callback, void *state);
extern uint64 query_write(const char *sql, const Parameter *parameters, RowCallback callback,
						  void *state);

/* Values last until the callback returns. */
extern int row_width(const QueryRow *row);
extern int row_optional(const QueryRow *row, const char *name);
extern bool row_is_null(const QueryRow *row, int column);
extern Datum row_datum(const QueryRow *row, int column);
extern Str row_str(QueryRow *row, int column);
extern int64 row_int64(QueryRow *row, int column);

#endif
