/*
 * fit.c
 *	  The SQL functions through which bench/fit.py reads and sets the tuned numbers.
 *
 * Only "make fit" links this file in.  That build makes each TUNED struct an exported variable (see
 * util/tuned.h).  A struct has only float4 members, so it is handled here as an array.
 */
#include "postgres.h"

#include <dlfcn.h>
#include <link.h>

#include "catalog/pg_type.h"
#include "fmgr.h"
#include "utils/array.h"
#include "utils/builtins.h"

static float4 *
find_struct(text *name, int *nmembers)
{
	char *symbol = text_to_cstring(name);
	void *address = dlsym(RTLD_DEFAULT, symbol);
	const ElfW(Sym) *entry = NULL;
	Dl_info info;

	if (address == NULL || !dladdr1(address, &info, (void **) &entry, RTLD_DL_SYMENT) || !entry)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("the library exports no variable \"%s\"", symbol),
						errhint("A TUNED struct must not be static.")));
	*nmembers = (int) (entry->st_size / sizeof(float4));
	return address;
}

/* get_parameters(struct text) returns real[] */
PG_FUNCTION_INFO_V1(lexsem_get_parameters);
Datum
lexsem_get_parameters(PG_FUNCTION_ARGS)
{
	int count;
	const float4 *members = find_struct(PG_GETARG_TEXT_PP(0), &count);
	Datum *values = palloc(count * sizeof(Datum));

	for (int i = 0; i < count; i++)
		values[i] = Float4GetDatum(members[i]);
	PG_RETURN_ARRAYTYPE_P(
		construct_array(values, count, FLOAT4OID, sizeof(float4), true, TYPALIGN_INT));
}

/* set_parameter(struct text, member integer, value real).  It holds for this backend alone. */
PG_FUNCTION_INFO_V1(lexsem_set_parameter);
Datum
lexsem_set_parameter(PG_FUNCTION_ARGS)
{
	int count;
	float4 *members = find_struct(PG_GETARG_TEXT_PP(0), &count);
	int member = PG_GETARG_INT32(1);

	if (member < 0 || member >= count)
		ereport(ERROR, (errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
						errmsg("the struct has no member number %d", member)));
	members[member] = PG_GETARG_FLOAT4(2);
	PG_RETURN_VOID();
}
