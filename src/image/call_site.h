/*
 * call_site.h
 *	  The images and the working memory that one function call in a query keeps between rows.
 *
 * A call site is kept in fn_extra.  Finding an image takes locks and catalog look-ups, so the site
 * holds on to each one for as long as the snapshot, the user and lookup_epoch stay the same.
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
	/* The images are valid while these three stay the same. */
	SnapshotStamp snapshot;
	uint64 epoch;
	Oid user;

	ARRAY_OF(HeldImage) held;

	/* The function's own state.  It is freed whenever the images are released. */
	void *cache;
	MemoryContext cache_context;

	MemoryContext context;
	MemoryContextCallback callback;
} CallSite;

extern CallSite *call_site_create(MemoryContext context);
extern CallSite *call_site_renew(FmgrInfo *flinfo);
extern const void *call_site_find(CallSite *site, const ImageKind *kind, Str scope);
extern void *call_site_cache(CallSite *site, size_t size);

/*
 * Returns the function's call site, after emptying it if it is out of date.  A function must call
 * this every time, because PL/pgSQL keeps fn_extra from one statement to the next.
 */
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

/*
 * Returns an image's view, which is valid until the next call_site().  For a kind that is not
 * scoped, pass NULL_STR.
 */
static inline const void *
call_site_image(CallSite *site, const ImageKind *kind, Str scope)
{
	for (size_t i = 0; i < site->held.count; i++)
		if (site->held.items[i].kind == kind && str_equal(site->held.items[i].scope, scope))
			return site->held.items[i].view;
	return call_site_find(site, kind, scope);
}

#endif
