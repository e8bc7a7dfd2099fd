/*
 * last_call.h
 *	  Remembers a function's result while its arguments stay the same.
 *
 * The executor calls a STABLE function again for each row that it filters, rechecks or ranks.
 */
#ifndef LEXSEM_IMAGE_LAST_CALL_H
#define LEXSEM_IMAGE_LAST_CALL_H

#include "image/call_site.h"

/*
 * Keep this in the call site's cache, so that it is cleared when a table or lexsem.lexicon changes.
 */
typedef struct LastCall
{
	ByteArray text;
	ByteArray arguments; /* those after the first */
	ByteArray result;
	bool is_repeat;
} LastCall;

/*
 * Returns a copy of the kept result if the arguments are those of the last call, and otherwise
 * NULL.  "text" is the part of the first argument that the function reads.  Bit n of "varlenas" is
 * set if argument n has variable length; the other arguments must be 32 bits wide.  "setting" is
 * any other value that the result depends on.
 */
extern struct varlena *last_call_find(LastCall *last, FunctionCallInfo fcinfo, Str text,
									  uint32 varlenas, uint32 setting);
extern void last_call_keep(LastCall *last, FunctionCallInfo fcinfo, const void *result);

#endif
