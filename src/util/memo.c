/*
 * memo.c
 *	  Remembers what a token was found to be.
 */
#include "postgres.h"

#include "util/memo.h"

/* Call this before each text.  It empties a memo that is full, or is of another source. */
void
memo_prepare(Memo *memo, const void *source, MemoryContext context)
{
	MemoryContext caller;
	Strtab table;

	if (memo->source == source && strtab_count(&memo->table) < MEMO_CAPACITY)
		return;
	caller = MemoryContextSwitchTo(context);
	strtab_init(&table, 16);
	MemoryContextSwitchTo(caller);
	if (memo->source)
		strtab_free(&memo->table);
	*memo = (Memo){source, table};
}
