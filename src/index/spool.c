/*
 * spool.c
 *	  A list of 64-bit numbers that moves to a temporary file when it outgrows its memory.
 */
#include "postgres.h"

#include "commands/tablespace.h"

#include "index/scan_memory.h"
#include "index/spool.h"

static void
write_buffer(Spool *spool)
{
	if (spool->file == NULL)
	{
		PrepareTempTablespaces();
		spool->file = BufFileCreateTemp(false);
	}
	BufFileWrite(spool->file, spool->buffer.items, spool->buffer.count * sizeof(uint64));
	spool->buffer.count = 0;
}

void
spool_put(Spool *spool, uint64 value)
{
	/* The buffer grows by doubling. */
	if (spool->buffer.count == spool->buffer.capacity &&
		2 * spool->buffer.capacity * sizeof(uint64) > SPOOL_MEMORY)
		write_buffer(spool);
	array_push(&spool->buffer, value);
}

void
spool_start_reading(Spool *spool)
{
	if (spool->file == NULL)
		return;
	write_buffer(spool);
	if (BufFileSeek(spool->file, 0, 0, SEEK_SET) != 0)
		ereport(ERROR, (errcode_for_file_access(),
						errmsg("could not rewind the temporary file of an index scan")));
}

/* Returns false after the last number. */
bool
spool_get(Spool *spool, uint64 *value)
{
	if (spool->next == spool->buffer.count && spool->file != NULL)
	{
		size_t size = spool->buffer.capacity * sizeof(uint64);

		spool->buffer.count = BufFileRead(spool->file, spool->buffer.items, size) / sizeof(uint64);
		spool->next = 0;
	}
	if (spool->next == spool->buffer.count)
		return false;
	*value = spool->buffer.items[spool->next++];
	return true;
}

/* Frees the spool's memory and file, and leaves it empty. */
void
spool_clear(Spool *spool)
{
	if (spool->file != NULL)
		BufFileClose(spool->file);
	array_free(spool->buffer.items);
	*spool = (Spool){};
}
