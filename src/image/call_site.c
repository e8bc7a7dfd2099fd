/*
 * call_site.c
 *	  The images that one function call in a query holds from row to row.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "image/call_site.h"

static void
release_all(void *argument)
{
	CallSite *site = argument;

	while (site->held.count > 0)
		image_release(site->held.items[--site->held.count].image);
}

/* The site holds its images until the memory context is reset. */
CallSite *
call_site_create(MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);
	CallSite *site = palloc0(sizeof(CallSite));

	site->context = context;
	site->callback = (MemoryContextCallback){release_all, site, NULL};
	MemoryContextRegisterResetCallback(context, &site->callback);
	array_reserve(&site->held, 1);
	MemoryContextSwitchTo(caller);
	return site;
}

/*
 * Releases the site's images and its cache, and notes the current snapshot and user.  Images that
 * have not changed stay attached to the backend, so they are cheap to find again.
 */
CallSite *
call_site_renew(FmgrInfo *flinfo)
{
	CallSite *site = flinfo->fn_extra;

	if (!ActiveSnapshotSet())
		elog(ERROR, "lexsem needs an active snapshot");
	if (site == NULL)
		site = flinfo->fn_extra = call_site_create(flinfo->fn_mcxt);

	release_all(site);
	site->cache = NULL;
	if (site->cache_context)
		MemoryContextReset(site->cache_context);
	site->snapshot = active_snapshot_stamp();
	site->epoch = lookup_epoch;
	site->user = GetUserId();
	return site;
}

static void *
allocate_with_cache(CallSite *site, size_t size)
{
	if (site->cache_context == NULL)
		site->cache_context =
			AllocSetContextCreate(site->context, "lexsem call site", ALLOCSET_DEFAULT_SIZES);
	return MemoryContextAllocZero(site->cache_context, size);
}

static Str
copy_with_cache(CallSite *site, Str s)
{
	return s.data ? (Str){memcpy(allocate_with_cache(site, s.len), s.data, s.len), s.len} : s;
}

const void *
call_site_find(CallSite *site, const ImageKind *kind, Str name, Str lexicon)
{
	HeldImage held = {kind, copy_with_cache(site, name), copy_with_cache(site, lexicon)};

	array_reserve(&site->held, 1);
	held.image =
		image_acquire((ImageName){kind, name.data ? name : STR(""),
								  lexicon.data ? lexicon : str_from_cstring(setting_lexicon)});
	held.view = image_view(held.image);
	array_push(&site->held, held);
	return held.view;
}

/* Returns the function's own state, which is zeroed at first and after the site is renewed. */
void *
call_site_cache(CallSite *site, size_t size)
{
	if (site->cache == NULL)
		site->cache = allocate_with_cache(site, size);
	return site->cache;
}
