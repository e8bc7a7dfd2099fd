/*
 * tally.c
 *	  A sparse vector that is spread out over an array.
 */
#include "postgres.h"

#include "util/tally.h"

/*
 * Makes it empty, with room for the ids below the size.  It may be left in any state by an
 * error.
 */
void
tally_reset(Tally *tally, uint32 size)
{
	if (tally->values == NULL || size > tally->size)
	{
		/* Unlike palloc0(), calloc() leaves the pages that are never used untouched. */
		float4 *values = calloc(2 * (size_t) size + 1, sizeof(float4));

		if (values == NULL)
			ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
		free(tally->values);
		*tally = (Tally){values, (uint32 *) (values + size), size, 0};
	}
	while (tally->count > 0)
		tally->values[tally->ids[--tally->count]] = 0;
}
