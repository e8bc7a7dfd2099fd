/*
 * arguments.c
 *	  Reading SQL arguments, and returning arrays and rows.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/array.h"
#include "utils/tuplestore.h"

#include "pg/arguments.h"
#include "pg/tables.h"

static const char *
choice_name(const void *choices, int index, size_t size)
{
	return *(const char *const *) ((const char *) choices + index * size);
}

int
find_option(const char *option, Str value, const void *choices, int count, size_t size)
{
	StringInfoData names;

	for (int i = 0; value.data && i < count; i++)
	{
		const char *name = choice_name(choices, i, size);

		if (pg_strncasecmp(name, value.data, value.len) == 0 && name[value.len] == '\0')
			return i;
	}

	initStringInfo(&names);
	for (int i = 0; i < count; i++)
		appendStringInfo(&names, "%s%s", i > 0 ? ", " : "", choice_name(choices, i, size));
	ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					value.data ? errmsg("unknown %s \"%.*s\"", option, STR_ARGS(value))
							   : errmsg("%s must not be null", option),
					errhint("Valid values are: %s.", names.data)));
	pg_unreachable();
}

/*
 * Whether argument n is a literal.  Unlike get_fn_expr_arg_stable(), this does not accept a
 * parameter, because PL/pgSQL changes those between calls.
 */
bool
argument_is_constant(const FmgrInfo *flinfo, int n)
{
	const Node *call = flinfo->fn_expr;
	const List *arguments = NIL;

	if (call && IsA(call, OpExpr))
		arguments = ((const OpExpr *) call)->args;
	else if (call && IsA(call, FuncExpr))
		arguments = ((const FuncExpr *) call)->args;
	return n < list_length(arguments) && IsA(list_nth(arguments, n), Const);
}

void
require_argument(FunctionCallInfo fcinfo, int n, const char *name)
{
	if (PG_ARGISNULL(n))
		ereport(ERROR,
				(errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("%s must not be null", name)));
}

int32
int_argument(FunctionCallInfo fcinfo, int n, const char *name, int32 min, int32 max)
{
	int32 value;

	require_argument(fcinfo, n, name);
	value = PG_GETARG_INT32(n);
	if (value < min || value > max)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 max == PG_INT32_MAX
					 ? errmsg("%s must be at least %d, not %d", name, min, value)
					 : errmsg("%s must be between %d and %d, not %d", name, min, max, value)));
	return value;
}

double
float_in_range(double value, const char *name, double min, double max)
{
	if (!(value >= min && value <= max))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("%s must be between %g and %g, not %g", name, min, max, value)));
	return value;
}

double
float_argument(FunctionCallInfo fcinfo, int n, const char *name, double min, double max)
{
	require_argument(fcinfo, n, name);
	return float_in_range(PG_GETARG_FLOAT8(n), name, min, max);
}

/* The elements of an array of a fixed-width type, which must have no NULLs. */
const void *
array_values(Datum array, const char *name, size_t *count)
{
	ArrayType *values = DatumGetArrayTypeP(array);

	if (array_contains_nulls(values))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("%s must not contain nulls", name)));
	*count = ArrayGetNItems(ARR_NDIM(values), ARR_DIMS(values));
	return ARR_DATA_PTR(values);
}

Datum
floats_to_array(const float4 *values, int count)
{
	Datum *elements = new_array(Datum, count);
	ArrayType *array;

	for (int i = 0; i < count; i++)
		elements[i] = Float4GetDatum(values[i]);
	array = construct_array(elements, count, FLOAT4OID, sizeof(float4), true, TYPALIGN_INT);
	pfree(elements);
	return PointerGetDatum(array);
}

/* The elements of a text[] or a synset[].  A NULL element becomes NULL_STR. */
StrArray
array_to_nullable_strs(Datum array)
{
	ArrayType *values = DatumGetArrayTypeP(array);
	StrArray result = {};
	Datum *elements;
	bool *nulls;
	int count;

	deconstruct_array(values, ARR_ELEMTYPE(values), -1, false, TYPALIGN_INT, &elements, &nulls,
					  &count);
	for (int i = 0; i < count; i++)
		array_push(&result, nulls[i] ? NULL_STR : str_from_datum(elements[i]));
	pfree(elements);
	pfree(nulls);
	return result;
}

/* Like array_to_nullable_strs(), but leaves the NULL elements out. */
StrArray
array_to_strs(Datum array)
{
	StrArray strs = array_to_nullable_strs(array);
	size_t kept = 0;

	for (size_t i = 0; i < strs.count; i++)
		if (strs.items[i].data)
			strs.items[kept++] = strs.items[i];
	strs.count = kept;
	return strs;
}

Datum
strs_to_array(const Str *values, size_t count, Oid element_type)
{
	Datum *elements = new_array(Datum, count);
	ArrayType *array;

	for (size_t i = 0; i < count; i++)
		elements[i] = str_to_datum(values[i]);
	array = construct_array(elements, (int) count, element_type, -1, false, TYPALIGN_INT);
	for (size_t i = 0; i < count; i++)
		pfree(DatumGetPointer(elements[i]));
	pfree(elements);
	return PointerGetDatum(array);
}

/* The rows go to a tuplestore.  Returning one for each call would take fn_extra from CallSite. */
void
begin_rows(FunctionCallInfo fcinfo)
{
	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
}

void
put_row_with_nulls(FunctionCallInfo fcinfo, Datum *values, bool *nulls)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	bool no_nulls[MAX_COLUMNS] = {};

	Assert(nulls != NULL || result->setDesc->natts <= MAX_COLUMNS);
	CHECK_FOR_INTERRUPTS();
	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls ? nulls : no_nulls);
}
