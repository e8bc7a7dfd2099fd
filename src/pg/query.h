/*
 * query.h
 *	  Runs SQL with the caller's rights, and streams its rows to a callback.
 */
#ifndef LEXSEM_PG_QUERY_H
#define LEXSEM_PG_QUERY_H

#include "executor/tuptable.h"

#include "pg/tables.h"

typedef struct QueryRow QueryRow;

/* Is called for each row, in the memory context that was current when the query was started. */
typedef void (*RowCallback)(void *state, QueryRow *row);

/* A query's parameter.  PARAMETERS() makes a list of them, which ends with InvalidOid. */
typedef struct Parameter
{
	Oid type;
	Datum value;
	bool is_null;
} Parameter;

#define PARAMETERS(...) ((const Parameter[]) {__VA_ARGS__, {InvalidOid, 0, false}})
#define INT4_PARAMETER(value) ((Parameter) {INT4OID, Int32GetDatum(value), false})
#define INT8_PARAMETER(value) ((Parameter) {INT8OID, Int64GetDatum(value), false})

/* A column that a user's query may add after the required ones.  It is found by its name. */
typedef struct OptionalColumn
{
	const char *name;
	char letter; /* its type, as in QueryShape, or 'a' for an array of text */
} OptionalColumn;

/*
 * The columns that a user's query may return.  Each choice is a string with a letter for each
 * column: 't' for a string type, 'n' for a number and '*' for any type.
 */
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
extern void query_write_private(Table table, const char *sql, const Parameter *parameters,
								RowCallback callback, void *state);

/* These read the current row.  What they return is valid until the callback returns. */
extern int row_width(const QueryRow *row);
extern int row_optional(const QueryRow *row, const char *name);
extern bool row_is_null(const QueryRow *row, int column);
extern Datum row_datum(const QueryRow *row, int column);
extern Str row_str(QueryRow *row, int column);
extern int64 row_int64(QueryRow *row, int column);

#endif
