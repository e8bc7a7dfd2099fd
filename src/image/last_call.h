/*
 * last_call.h
 *	  Remembers a function's result while its arguments stay the same.
 *
 * The executor calls a STABLE function again for each row that it filters, rechecks or ranks.
 */
#ifndef LEXSEM_IMAGE_LAST_CALL_H
#define LEXSEM_IMAGE_LAST_CALL_H

#include "image/call_site.h"

/* It lies in the site's cache, and so is forgotten when a table or the lexicon setting changes. */
typedef struct LastCall
{
	ByteArray text;
	ByteArray arguments; /* the others */
	ByteArray result;
	bool is_repeat;
} LastCall;

/*
 * A copy of the result, or else NULL.  "text" is what the function reads of its first argument.
 * "varlenas" has a bit for each later argument of that kind; the others are 32 bits wide. "setting"
 * is whatever else the result depends on.
 */
extern struct varlena *last_call_find(LastCall *last, FunctionCallInfo fcinfo, Str text,
									  uint32 varlenas, uint32 setting);
extern void last_call_keep(LastCall *last, FunctionCallInfo fcinfo, const void *result);

#endif
