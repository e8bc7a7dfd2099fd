/*
 * memo.h
 *	  Remembers what a token was found to be, from one text to the next.
 */
#ifndef LEXSEM_UTIL_MEMO_H
#define LEXSEM_UTIL_MEMO_H

#include "util/strtab.h"

/* Zeroed, it must be prepared before use.  It stops growing when it is full. */
typedef struct Memo
{
	const void *source; /* of what it holds */
	Strtab table;
} Memo;

#define MEMO_CAPACITY 65536

extern void memo_prepare(Memo *memo, const void *source, MemoryContext context);

/* Sets the value, which "work_out" finds from the source unless it is remembered. */
static pg_attribute_always_inline void
memo_get(Memo *memo, Str key, void (*work_out)(const void *source, Str key, void *value),
		 void *value, size_t size)
{
	uint32 hash = strtab_hash(&memo->table, key);
	const StrtabEntry *entry = strtab_find_hashed(&memo->table, key, hash);

	if (likely(entry != NULL))
	{
		memcpy(value, strtab_payload(entry), size);
		return;
	}
	work_out(memo->source, key, value);
	if (strtab_count(&memo->table) < MEMO_CAPACITY)
		strtab_insert(&memo->table, key, hash, value, size);
}

#endif
