/*
 * synset.c
 *	  The synset type's input, output and order, which is bytea's.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "libpq/pqformat.h"
#include "utils/fmgrprotos.h"
#include "utils/lsyscache.h"

#include "pg/arguments.h"
#include "taxonomy/synset.h"
#include "taxonomy/taxonomy.h"

#define SYNSET_WIRE_VERSION 1

bool
synset_name_fits(size_t len, Node *error_context)
{
	if (len > SYNSET_MAX_BYTES)
		ereturn(error_context, false, errcode(ERRCODE_STRING_DATA_RIGHT_TRUNCATION),
				errmsg("synset name is too long"),
				errdetail("It has %zu bytes, and the limit is %d.", len, SYNSET_MAX_BYTES));
	return true;
}

PG_FUNCTION_INFO_V1(lexsem_synset_in);
Datum
lexsem_synset_in(PG_FUNCTION_ARGS)
{
	Str name = str_from_cstring(PG_GETARG_CSTRING(0));

	return synset_name_fits(name.len, fcinfo->context) ? str_to_datum(name) : (Datum) 0;
}

PG_FUNCTION_INFO_V1(lexsem_synset_from_text);
Datum
lexsem_synset_from_text(PG_FUNCTION_ARGS)
{
	synset_name_fits(toast_raw_datum_size(PG_GETARG_DATUM(0)) - VARHDRSZ, NULL);
	return PG_GETARG_DATUM(0);
}

/*
 * These could be declared LANGUAGE internal, but the server finds such a function by searching its
 * list of built-ins, and an index scan may do that for each of its keys.
 */
#define SAME_AS_BUILTIN(name, builtin)                                                             \
	PG_FUNCTION_INFO_V1(name);                                                                     \
	Datum name(PG_FUNCTION_ARGS)                                                                   \
	{                                                                                              \
		return builtin(fcinfo);                                                                    \
	}                                                                                              \
	extern int no_such_variable

SAME_AS_BUILTIN(lexsem_synset_eq, byteaeq);
SAME_AS_BUILTIN(lexsem_synset_ne, byteane);
SAME_AS_BUILTIN(lexsem_synset_lt, bytealt);
SAME_AS_BUILTIN(lexsem_synset_le, byteale);
SAME_AS_BUILTIN(lexsem_synset_ge, byteage);
SAME_AS_BUILTIN(lexsem_synset_gt, byteagt);

SAME_AS_BUILTIN(lexsem_synset_sortsupport, bytea_sortsupport);
SAME_AS_BUILTIN(lexsem_synset_hash, hashvarlena);
SAME_AS_BUILTIN(lexsem_synset_hash_extended, hashvarlenaextended);

/* B-trees call this often, so names that need no detoasting take a fast path. */
PG_FUNCTION_INFO_V1(lexsem_synset_cmp);
Datum
lexsem_synset_cmp(PG_FUNCTION_ARGS)
{
	for (int n = 0; n < 2; n++)
		if (unlikely(VARATT_IS_EXTERNAL(PG_GETARG_POINTER(n)) ||
					 VARATT_IS_COMPRESSED(PG_GETARG_POINTER(n))))
			return byteacmp(fcinfo);
	PG_RETURN_INT32(
		str_compare(str_from_datum(PG_GETARG_DATUM(0)), str_from_datum(PG_GETARG_DATUM(1))));
}

PG_FUNCTION_INFO_V1(lexsem_synset_smaller);
Datum
lexsem_synset_smaller(PG_FUNCTION_ARGS)
{
	return PG_GETARG_DATUM(DatumGetBool(bytealt(fcinfo)) ? 0 : 1);
}

PG_FUNCTION_INFO_V1(lexsem_synset_larger);
Datum
lexsem_synset_larger(PG_FUNCTION_ARGS)
{
	return PG_GETARG_DATUM(DatumGetBool(byteagt(fcinfo)) ? 0 : 1);
}

/* A version byte, then the name in the client's encoding. */
PG_FUNCTION_INFO_V1(lexsem_synset_send);
Datum
lexsem_synset_send(PG_FUNCTION_ARGS)
{
	Str name = str_from_datum(PG_GETARG_DATUM(0));
	StringInfoData out;

	pq_begintypsend(&out);
	pq_sendbyte(&out, SYNSET_WIRE_VERSION);
	pq_sendtext(&out, name.data, name.len);
	PG_RETURN_BYTEA_P(pq_endtypsend(&out));
}

PG_FUNCTION_INFO_V1(lexsem_synset_recv);
Datum
lexsem_synset_recv(PG_FUNCTION_ARGS)
{
	StringInfo message = (StringInfo) PG_GETARG_POINTER(0);
	int version = pq_getmsgbyte(message);
	Str name;

	if (version != SYNSET_WIRE_VERSION)
		ereport(ERROR, (errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
						errmsg("unsupported synset version %d", version)));
	name.data = pq_getmsgtext(message, message->len - message->cursor, &name.len);
	synset_name_fits(name.len, NULL);
	return str_to_datum(name);
}

/* Makes an array of the calling function's return type.  It uses the call site's cache. */
Datum
synset_array(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, const uint32 *synsets, size_t count)
{
	Oid *element_type = call_site_cache(fcinfo->flinfo->fn_extra, sizeof(Oid));
	Str *names = new_array(Str, count);
	Datum array;

	if (!OidIsValid(*element_type))
		*element_type = get_element_type(get_func_rettype(fcinfo->flinfo->fn_oid));
	for (size_t i = 0; i < count; i++)
		names[i] = synset_name(taxonomy, synsets[i]);
	array = strs_to_array(names, count, *element_type);
	pfree(names);
	return array;
}
