/*
 * image.c
 *	  The images that this backend has attached: finding and releasing them.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/memutils.h"

#include "image/build.h"
#include "image/edits.h"

/* How many images stay attached while no query uses them, and the size of the small ones. */
#define MAX_IDLE_IMAGES 32
#define MAX_IDLE_SMALL_IMAGES 256
#define MAX_IDLE_SMALL_BYTES (32 * 1024 * 1024)

#define MAX_SMALL_IMAGES_WHILE_NEW 16

/* Most recently used first.  A parent counts as used after its child, and so comes before it. */
static dlist_head attached = DLIST_STATIC_INIT(attached);

/* Whether any attached image is private or outdated. */
static bool has_passing_images;

/* It stays new until it has seen an edit, or has more than a few small images. */
static bool is_new_backend = true;

static void
detach(Image *image)
{
	for (int i = 0; i < image->nparents; i++)
		image_release(image->parents[i]);
	dlist_delete(&image->node);
	store_close(image->block);
	pfree(image);
}

static void
detach_unwanted(void)
{
	int nidle[2] = {}; /* by whether they are small */
	size_t small_bytes = 0;
	dlist_iter iter;

	dlist_foreach(iter, &attached)
	{
		Image *image = dlist_container(Image, node, iter.cur);

		for (int i = 0; i < image->nparents; i++)
			image->outdated |= image->parents[i]->outdated;
		small_bytes += is_small(image) ? image->block.size : 0;
		if (image->references == 0 && !image->outdated)
			image->outdated = is_small(image) ? ++nidle[true] > MAX_IDLE_SMALL_IMAGES ||
													small_bytes > MAX_IDLE_SMALL_BYTES
											  : ++nidle[false] > MAX_IDLE_IMAGES;
	}
	is_new_backend &= nidle[true] <= MAX_SMALL_IMAGES_WHILE_NEW;
	has_passing_images = false;
	for (dlist_node *node = attached.head.prev; node != &attached.head;)
	{
		Image *image = dlist_container(Image, node, node);

		node = node->prev;
		if (image->references == 0 && image->outdated)
			detach(image);
		else
			has_passing_images |= image->outdated || !image->key.shareable;
	}
}

/* A private image shows a transaction's own edits, so it is outdated when the transaction ends. */
static void
at_transaction_event(XactEvent event, void *argument)
{
	dlist_iter iter;

	if (!has_passing_images ||
		(event != XACT_EVENT_COMMIT && event != XACT_EVENT_ABORT && event != XACT_EVENT_PREPARE))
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
 * Returns the attached image that has the wanted key, or NULL.  Images of the same scope that were
 * used since that one are marked as outdated.
 */
static Image *
find_attached(const Image *wanted)
{
	dlist_iter iter;

	dlist_foreach(iter, &attached)
	{
		Image *image = dlist_container(Image, node, iter.cur);

		if (image->kind != wanted->kind || image->family != wanted->family)
			continue;
		image->outdated = memcmp(image->key.hash, wanted->key.hash, sizeof(image->key.hash)) != 0;
		if (!image->outdated)
			return image;
		has_passing_images = true;
		is_new_backend = false;
	}
	return NULL;
}

static Image *
attach(Image *wanted, const ImageScope *scope, ImageRequest *request)
{
	Image *image;

	key_reader_pause(&request->keys);
	detach_unwanted();
	wanted->block = open_or_build(wanted, scope, request, is_new_backend);

	image = MemoryContextAllocZero(TopMemoryContext, sizeof(Image) + wanted->kind->view_size);
	*image = *wanted;
	image->view = image + 1;
	point_to_parents(image->view, image);
	store_attach(image->kind, image->view, image->block);
	for (int i = 0; i < image->nparents; i++)
		image->parents[i]->references++;
	dlist_push_tail(&attached, &image->node);
	has_passing_images |= !image->key.shareable;
	return image;
}

/* The request holds a reference to the result. */
static Image *
acquire(const ImageScope *scope, ImageRequest *request)
{
	ImageScope parents[MAX_IMAGE_PARENTS];
	Image wanted;
	Image *image;

	for (size_t i = 0; i < request->found.count; i++)
		if (request->found.items[i]->kind == scope->kind &&
			request->found.items[i]->layer == scope->layer)
			return request->found.items[i];

	wanted = (Image){.kind = scope->kind,
					 .layer = scope->layer,
					 .family = scope_family(scope),
					 .key = key_for_sources(&request->keys, scope),
					 .nparents = parent_scopes(scope, parents)};
	for (int i = 0; i < wanted.nparents; i++)
	{
		wanted.parents[i] = acquire(&parents[i], request);
		wanted.key.shareable &= wanted.parents[i]->key.shareable;
		key_add(&wanted.key, &wanted.parents[i]->block.header->build_id, sizeof(uint64));
	}
	array_reserve(&request->found, 1);
	image = find_attached(&wanted);
	if (image == NULL)
		image = attach(&wanted, scope, request);
	image->references++;
	array_push(&request->found, image);
	return image;
}

static Image *
acquire_by_name(ImageRequest *request)
{
	ImageScope scope = {&lexicons_image};
	Image *image;

	if (request->name.kind->extent != EXTENT_DATABASE)
		request->lexicons = acquire(&scope, request)->view;
	scope = scope_of(request->name, request->lexicons);
	image = acquire(&scope, request);
	key_reader_pause(&request->keys);
	image->references++;
	return image;
}

/*
 * The image that agrees with the tables under the active snapshot.  Raises an error unless the
 * current user may read them.  The caller must release it.
 */
Image *
image_acquire(ImageName name)
{
	ImageRequest *request = palloc0(sizeof(ImageRequest));
	Image *volatile image = NULL;

	if (declared_sources.image)
		elog(ERROR, "the %s image must get the %s image as a parent", declared_sources.image,
			 name.kind->name);
	request->name = name;
	PG_TRY();
	{
		image = acquire_by_name(request);
	}
	PG_FINALLY();
	{
		for (size_t i = request->found.count; i-- > 0;)
		{
			dlist_move_head(&attached, &request->found.items[i]->node);
			image_release(request->found.items[i]);
		}
	}
	PG_END_TRY();
	pfree(request->found.items);
	pfree(request);
	return image;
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
