/*
 * arguments.h
 *	  Reading SQL arguments, and returning arrays and rows.
 */
#ifndef LEXSEM_PG_ARGUMENTS_H
#define LEXSEM_PG_ARGUMENTS_H

#include "catalog/pg_type.h"
#include "funcapi.h"

#include "pg/compat.h"
#include "util/array.h"
#include "util/str.h"

typedef ARRAY_OF(Str) StrArray;

/*
 * Returns the position of "value" in "choices", ignoring case, or raises an error that lists them.
 * "choices" is an array of names, or of structs whose first member is a name.
 */
#define parse_option(option, value, choices)                                                       \
	find_option(option, value, choices, lengthof(choices), sizeof((choices)[0]))

extern int find_option(const char *option, Str value, const void *choices, int count, size_t size);
extern bool argument_is_constant(const FmgrInfo *flinfo, int n);
extern void require_argument(FunctionCallInfo fcinfo, int n, const char *name);
extern int32 int_argument(FunctionCallInfo fcinfo, int n, const char *name, int32 min, int32 max);
extern double float_argument(FunctionCallInfo fcinfo, int n, const char *name, double min,
							 double max);
extern double float_in_range(double value, const char *name, double min, double max);
extern const void *array_values(Datum array, const char *name, size_t *count);
extern StrArray array_to_nullable_strs(Datum array);
extern Datum floats_to_array(const float4 *values, int count);
extern StrArray array_to_strs(Datum array);
extern Datum strs_to_array(const Str *values, size_t count, Oid element_type);

/*
 * Whether argument n was passed and is not NULL.  One C function may be declared in SQL with
 * several numbers of arguments.
 */
static inline bool
argument_is_given(FunctionCallInfo fcinfo, int n)
{
	return n < PG_NARGS() && !PG_ARGISNULL(n);
}

/* A set-returning function calls begin_rows(), then put_row() for each row, and returns zero. */
extern void begin_rows(FunctionCallInfo fcinfo);
extern void put_row_with_nulls(FunctionCallInfo fcinfo, Datum *values, bool *nulls);

#define put_row(fcinfo, ...) put_row_with_nulls(fcinfo, (Datum[]) {__VA_ARGS__}, NULL)

#endif
