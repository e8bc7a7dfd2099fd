/*
 * last_call.c
 *	  Remembers a function's result while its arguments stay the same.
 */
#include "postgres.h"

#include "image/last_call.h"

static void
store(FunctionCallInfo fcinfo, ByteArray *bytes, const void *data, size_t size)
{
	const CallSite *site = fcinfo->flinfo->fn_extra;
	MemoryContext caller = MemoryContextSwitchTo(site->cache_context);

	bytes->count = 0;
	if (size > 0)
		bytes_append(bytes, data, size);
	MemoryContextSwitchTo(caller);
}

static bool
holds(const ByteArray *bytes, Str value)
{
	return str_equal((Str){bytes->items, (int) bytes->count}, value);
}

struct varlena *
last_call_find(LastCall *last, FunctionCallInfo fcinfo, Str text, uint32 varlenas, uint32 setting)
{
	ByteArray arguments = {};
	uint32 nulls = PG_ARGISNULL(0);

	array_reserve(&arguments, 256);
	for (int n = 1; n < PG_NARGS(); n++)
	{
		Str bytes = varlenas & (1 << n) ? PG_GETARG_STR(n) : NULL_STR;
		int32 number = varlenas & (1 << n) ? bytes.len : PG_GETARG_INT32(n);

		nulls |= PG_ARGISNULL(n) << n;
		if (PG_ARGISNULL(n))
			continue;
		bytes_append(&arguments, &number, sizeof(number));
		if (bytes.len > 0)
			bytes_append(&arguments, bytes.data, bytes.len);
	}
	bytes_append(&arguments, (uint32[]){nulls, setting}, 2 * sizeof(uint32));

	last->is_repeat = holds(&last->arguments, (Str){arguments.items, (int) arguments.count}) &&
					  holds(&last->text, text);
	if (!last->is_repeat)
	{
		last->result.count = 0;
		last->arguments.count = 0; /* if storing the text fails, no call will match */
		store(fcinfo, &last->text, text.data, text.len);
		store(fcinfo, &last->arguments, arguments.items, arguments.count);
	}
	pfree(arguments.items);
	return last->result.count > 0
			   ? memcpy(palloc(last->result.count), last->result.items, last->result.count)
			   : NULL;
}

/* Most calls are never repeated, so a result is kept only the second time. */
void
last_call_keep(LastCall *last, FunctionCallInfo fcinfo, const void *result)
{
	if (last->is_repeat)
		store(fcinfo, &last->result, result, VARSIZE(result));
}
