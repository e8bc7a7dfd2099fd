/*
 * image.c
 *	  The images that this backend has attached: finding, building and releasing them.
 */
#include "postgres.h"

#include "access/xact.h"
#include "lib/ilist.h"
#include "storage/ipc.h"
#include "utils/memutils.h"

#include "image/edits.h"
#include "image/store.h"
#include "image/worker.h"

/* How many images stay attached while no query uses them. */
#define MAX_IDLE_IMAGES 32

struct Image
{
	dlist_node node;
	const ImageKind *kind;
	Str scope;
	ImageKey key;
	FlatImage block;
	Image *parents[MAX_IMAGE_PARENTS];
	int references; /* from call sites and from children */
	bool outdated;  /* it is detached as soon as it has no references */
	void *view;
};

/* What a query asked for, while that image's ancestors are being found. */
typedef struct ImageRequest
{
	const ImageKind *kind;
	Str scope;
	bool had_worker;
} ImageRequest;

static Image *acquire(const ImageKind *kind, Str scope, ImageRequest *request);

/* Most recently used first. */
static dlist_head attached = DLIST_STATIC_INIT(attached);

static bool
is_outdated(const Image *image)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && image->parents[i]; i++)
		if (is_outdated(image->parents[i]))
			return true;
	return image->outdated;
}

static void
detach(Image *image)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && image->parents[i]; i++)
		image_release(image->parents[i]);
	dlist_delete(&image->node);
	store_close(image->block);
	pfree(image);
}

static void
detach_unwanted(void)
{
	bool detached;

	do
	{
		dlist_mutable_iter iter;
		int idle = 0;

		detached = false;
		dlist_foreach_modify(iter, &attached)
		{
			Image *image = dlist_container(Image, node, iter.cur);

			if (image->references == 0 && (is_outdated(image) || ++idle > MAX_IDLE_IMAGES))
			{
				detach(image);
				detached = true; /* its parents may now be unused too */
			}
		}
	} while (detached);
}

/* A private image shows a transaction's own edits, so it is outdated when the transaction ends. */
static void
at_transaction_event(XactEvent event, void *argument)
{
	dlist_iter iter;

	if (event != XACT_EVENT_COMMIT && event != XACT_EVENT_ABORT && event != XACT_EVENT_PREPARE)
		return;
	dlist_foreach(iter, &attached)
	{
		Image *image = dlist_container(Image, node, iter.cur);

		image->outdated |= !image->key.shareable;
	}
	detach_unwanted();
}

void
images_init(void)
{
	edits_init();
	keys_init();
	store_init();
	RegisterXactCallback(at_transaction_event, NULL);
}

/*
 * Returns the attached image that has the wanted key, or NULL.  Images of the same kind and scope
 * with other keys are marked as outdated.
 */
static Image *
find_attached(const Image *wanted)
{
	Image *found = NULL;
	dlist_iter iter;

	dlist_foreach(iter, &attached)
	{
		Image *image = dlist_container(Image, node, iter.cur);

		if (image->kind != wanted->kind || !str_equal(image->scope, wanted->scope))
			continue;
		image->outdated = memcmp(image->key.hash, wanted->key.hash, sizeof(image->key.hash)) != 0;
		if (!image->outdated)
			found = image;
	}
	return found;
}

static void
point_to_parents(void *view, const Image *image)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && image->parents[i]; i++)
		((const void **) view)[i] = image->parents[i]->view;
}

static void
abandon_build(int code, Datum claim)
{
	declared_sources.image = NULL;
	store_drop_claim((BuildClaim *) DatumGetPointer(claim));
}

/* Maps the shared image, and has a worker build it if it is missing.  The header may be NULL. */
static FlatImage
open_with_worker(const Image *image, ImageRequest *request)
{
	FlatImage block = store_open(image->kind, image->scope, &image->key);

	if (block.header || request->had_worker || !build_needs_worker(image->kind))
		return block;

	/* If the transaction has edited a source of the requested image, this ancestor is all there is.
	 */
	request->had_worker = build_in_worker(request->kind, request->scope);
	if (!request->had_worker)
		(void) build_in_worker(image->kind, image->scope);
	return store_open(image->kind, image->scope, &image->key);
}

static FlatImage
open_or_build(const Image *image, ImageRequest *request)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem image build", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	FlatImage block = image->key.shareable ? open_with_worker(image, request) : (FlatImage){};
	uint64 parent_builds[MAX_IMAGE_PARENTS] = {};
	BuildClaim claim;

	for (int i = 0; i < MAX_IMAGE_PARENTS && image->parents[i]; i++)
		parent_builds[i] = image->parents[i]->block.header->build_id;
	if (block.header == NULL)
		block = store_open_or_claim(image->kind, image->scope, &image->key, &claim);
	if (block.header == NULL)
	{
		PG_ENSURE_ERROR_CLEANUP(abandon_build, PointerGetDatum(&claim));
		{
			void *view = palloc0(image->kind->view_size);

			point_to_parents(view, image);
			declared_sources = (DeclaredSources){image->kind->name, image_sources(image->kind)};
			image->kind->build(view, image->scope);
			declared_sources.image = NULL;
			block = store_flatten(image->kind, view, &image->key, parent_builds, &claim);
		}
		PG_END_ENSURE_ERROR_CLEANUP(abandon_build, PointerGetDatum(&claim));
		elog(DEBUG1, "lexsem built a %s %s image", block.shared ? "shared" : "private",
			 image->kind->name);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return block;
}

static Image *
attach(const Image *wanted, ImageRequest *request)
{
	size_t view_size = wanted->kind->view_size;
	FlatImage block = open_or_build(wanted, request);
	Image *image =
		MemoryContextAllocZero(TopMemoryContext, sizeof(Image) + view_size + wanted->scope.len);

	*image = *wanted;
	image->block = block;
	image->view = image + 1;
	if (wanted->scope.len > 0)
		image->scope.data =
			memcpy((char *) image->view + view_size, wanted->scope.data, wanted->scope.len);
	point_to_parents(image->view, image);
	store_attach(image->kind, image->view, block);
	for (int i = 0; i < MAX_IMAGE_PARENTS && image->parents[i]; i++)
		image->parents[i]->references++;
	dlist_push_head(&attached, &image->node);
	return image;
}

static void
acquire_parents(Image *image, ImageRequest *request)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && image->kind->parents[i]; i++)
	{
		Image *parent = acquire(image->kind->parents[i], image->scope, request);

		image->parents[i] = parent;
		image->key.shareable &= parent->key.shareable;
		key_add(&image->key, &parent->block.header->build_id, sizeof(uint64));
	}
}

static Image *
acquire(const ImageKind *kind, Str scope, ImageRequest *request)
{
	Image *wanted = palloc0(sizeof(Image));
	Image *volatile image = NULL;

	wanted->kind = kind;
	wanted->scope = kind->scoped ? scope : STR("");
	wanted->key = key_for_sources(kind, wanted->scope);

	PG_TRY();
	{
		acquire_parents(wanted, request);
		image = find_attached(wanted);
		if (image == NULL)
		{
			detach_unwanted();
			image = attach(wanted, request);
		}
	}
	PG_FINALLY();
	{
		for (int i = 0; i < MAX_IMAGE_PARENTS && wanted->parents[i]; i++)
			image_release(wanted->parents[i]);
	}
	PG_END_TRY();

	pfree(wanted);
	image->references++;
	dlist_move_head(&attached, &image->node);
	return image;
}

/*
 * The image that agrees with the tables under the active snapshot.  Raises an error unless the
 * current user may read them.  The caller must release it.
 */
Image *
image_acquire(const ImageKind *kind, Str scope)
{
	if (declared_sources.image)
		elog(ERROR, "the %s image must get the %s image as a parent", declared_sources.image,
			 kind->name);
	return acquire(kind, scope, &(ImageRequest){kind, scope});
}

void
image_release(Image *image)
{
	Assert(image->references > 0);
	image->references--;
}

const void *
image_view(const Image *image)
{
	return image->view;
}
