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
	Str name;
	Str lexicon; /* NULL_STR for the setting's */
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
extern const void *call_site_find(CallSite *site, const ImageKind *kind, Str name, Str lexicon);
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
 * Returns an image's view, which is valid until the next call_site().  If "lexicon" is NULL_STR,
 * the setting lexsem.lexicon names it.
 */
static inline const void *
call_site_named_image(CallSite *site, const ImageKind *kind, Str name, Str lexicon)
{
	for (const HeldImage *held = site->held.items; held < site->held.items + site->held.count;
		 held++)
		if (held->kind == kind && str_equal(held->name, name) &&
			(lexicon.data ? held->lexicon.data && str_equal(held->lexicon, lexicon)
						  : !held->lexicon.data))
			return held->view;
	return call_site_find(site, kind, name, lexicon);
}

/* The same, given only the name for a kind that has names, or else only the lexicon. */
static inline const void *
call_site_image(CallSite *site, const ImageKind *kind, Str scope)
{
	if (scope.data && kind->is_named)
		return call_site_named_image(site, kind, scope, NULL_STR);
	return call_site_named_image(site, kind, NULL_STR, scope);
}

#endif
