/*
 * driver.c
 *	  Runs libFuzzer inside a backend, on a SQL function that takes a bytea.
 *
 * Any error is a fair answer to bad input, but for an internal one or a failed ASSERT.
 */
#include "postgres.h"

#include <sanitizer/asan_interface.h>
#include <signal.h>

#include "access/xact.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/resowner.h"

#include "pg/arguments.h"

extern int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8 *, size_t));

/*
 * ASan cannot see into a memory context's blocks.  So the linker sends our allocations here, where
 * each is made large enough for a block of its own, and the excess is poisoned.
 */
#define PADDED(size) Max(size, (Size) ALLOCSET_SEPARATE_THRESHOLD + 1)

static void *
poison_excess(void *pointer, Size size)
{
	ASAN_UNPOISON_MEMORY_REGION(pointer, size);
	ASAN_POISON_MEMORY_REGION((char *) pointer + size, MAXALIGN(PADDED(size)) - size);
	return pointer;
}

#define WRAP(function, parameters, ...)                                                            \
	extern void *__real_##function parameters;                                                     \
	void *__wrap_##function parameters                                                             \
	{                                                                                              \
		return poison_excess(__real_##function(__VA_ARGS__), size);                                \
	}                                                                                              \
	extern int no_such_variable

WRAP(palloc, (Size size), PADDED(size));
WRAP(palloc0, (Size size), PADDED(size));
WRAP(palloc_extended, (Size size, int flags), PADDED(size), flags);
WRAP(repalloc_huge, (void *pointer, Size size), pointer, PADDED(size));

static Oid target;

static void
judge(const ErrorData *error)
{
	int len = (int) strlen(error->message);

	if (ERRCODE_TO_CATEGORY(error->sqlerrcode) == ERRCODE_TO_CATEGORY(ERRCODE_INTERNAL_ERROR) ||
		error->sqlerrcode == ERRCODE_ASSERT_FAILURE ||
		error->sqlerrcode == ERRCODE_UNDEFINED_FUNCTION ||
		pg_encoding_verifymbstr(PG_UTF8, error->message, len) < len)
	{
		fprintf(stderr, "ERROR: %s\nCONTEXT: %s\n", error->message, error->context);
		abort();
	}
}

static int
try_input(const uint8 *data, size_t size)
{
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext scratch = AllocSetContextCreate(caller, "fuzzing", ALLOCSET_DEFAULT_SIZES);
	ResourceOwner owner = CurrentResourceOwner;

	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(scratch);
	PG_TRY();
	{
		LOCAL_FCINFO(fcinfo, 1);
		FmgrInfo function;

		fmgr_info(target, &function);
		InitFunctionCallInfoData(*fcinfo, &function, 1, InvalidOid, NULL, NULL);
		fcinfo->args[0] =
			(NullableDatum){str_to_datum((Str){(const char *) data, (int) size}), false};
		(void) FunctionCallInvoke(fcinfo);
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(scratch);
		judge(CopyErrorData());
		FlushErrorState();
	}
	PG_END_TRY();
	RollbackAndReleaseCurrentSubTransaction();
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	CurrentResourceOwner = owner;
	return 0;
}

/* (target regproc, libFuzzer's arguments text[]).  It ends the process. */
PG_FUNCTION_INFO_V1(lexsem_fuzz);
Datum
lexsem_fuzz(PG_FUNCTION_ARGS)
{
	StrArray arguments = array_to_strs(PG_GETARG_DATUM(1));
	int argc = (int) arguments.count + 1;
	char **argv = palloc0((argc + 1) * sizeof(char *));

	argv[0] = pstrdup("fuzz");
	for (int i = 1; i < argc; i++)
		argv[i] = str_to_cstring(arguments.items[i - 1]);
	target = PG_GETARG_OID(0);
	ExitOnAnyError = false;
	(void) signal(SIGALRM, SIG_DFL); /* libFuzzer takes only signals that nobody else has */
	PG_RETURN_INT32(LLVMFuzzerRunDriver(&argc, &argv, try_input));
}

/* (bytes, a NULL of some type): what the type's receive function makes of them. */
PG_FUNCTION_INFO_V1(lexsem_fuzz_receive);
Datum
lexsem_fuzz_receive(PG_FUNCTION_ARGS)
{
	Str bytes = PG_GETARG_STR(0);
	StringInfoData message = {str_to_cstring(bytes), bytes.len, bytes.len + 1, 0};
	Oid receive;
	Oid parameter;

	getTypeBinaryInputInfo(get_fn_expr_argtype(fcinfo->flinfo, 1), &receive, &parameter);
	return OidReceiveFunctionCall(receive, &message, parameter, -1);
}

/* (bytes, names): writes the parts between form feeds to files of those names. */
PG_FUNCTION_INFO_V1(lexsem_fuzz_write_files);
Datum
lexsem_fuzz_write_files(PG_FUNCTION_ARGS)
{
	Str rest = PG_GETARG_STR(0);
	StrArray names = array_to_strs(PG_GETARG_DATUM(1));

	for (size_t i = 0; i < names.count; i++)
	{
		Str part = rest.data ? str_split(&rest, '\f') : STR("");
		FILE *file = AllocateFile(str_to_cstring(names.items[i]), PG_BINARY_W);

		if (file == NULL || fwrite(part.data, 1, part.len, file) != (size_t) part.len ||
			FreeFile(file) != 0)
			elog(ERROR, "could not write \"%.*s\": %m", STR_ARGS(names.items[i]));
	}
	PG_RETURN_VOID();
}
