/*
 * call_site.h
 *	  The images that one function call in a query holds from row to row.
 */
#ifndef LEXSEM_IMAGE_CALL_SITE_H
#define LEXSEM_IMAGE_CALL_SITE_H

#include "image/image.h"
#include "util/array.h"

typedef struct HeldImage
{
	const ImageKind *kind;
	Str scope;
	const void *view;
	Image *image;
} HeldImage;

typedef struct CallSite
{
	/* What the images were found under. */
	SnapshotStamp snapshot;
	uint64 epoch;
	Oid user;

	ARRAY_OF(HeldImage) held;

	/* For the function's own use: forgotten, and freed, whenever an image is let go. */
	void *cache;
	MemoryContext cache_context;

	MemoryContext context;
	MemoryContextCallback callback;
} CallSite;

extern CallSite *call_site_create(MemoryContext context);
extern CallSite *call_site_renew(FmgrInfo *flinfo);
extern const void *call_site_find(CallSite *site, const ImageKind *kind, Str scope);
extern void *call_site_cache(CallSite *site, size_t size);

/* Call this on every call: PL/pgSQL keeps fn_extra from one statement to the next. */
static inline CallSite *
call_site(FunctionCallInfo fcinfo)
{
	CallSite *site = fcinfo->flinfo->fn_extra;

	if (likely(site != NULL && site->epoch == lookup_epoch))
	{
		SnapshotStamp snapshot = active_snapshot_stamp();

		if (likely(memcmp(&snapshot, &site->snapshot, sizeof(snapshot)) == 0 &&
				   site->user == GetUserId()))
			return site;
	}
	return call_site_renew(fcinfo->flinfo);
}

/* An image's view, valid until the next call_site().  Unscoped kinds take NULL_STR. */
static inline const void *
call_site_image(CallSite *site, const ImageKind *kind, Str scope)
{
	for (size_t i = 0; i < site->held.count; i++)
		if (site->held.items[i].kind == kind && str_equal(site->held.items[i].scope, scope))
			return site->held.items[i].view;
	return call_site_find(site, kind, scope);
}

#endif
