/*
 * build.h
 *	  Gets the block of an image that is not attached.  This is for image.c alone.
 */
#ifndef LEXSEM_IMAGE_BUILD_H
#define LEXSEM_IMAGE_BUILD_H

#include "lib/ilist.h"

#include "image/store.h"

/*
 * An image of fewer rows is "small".  It is built in less time than a worker and a file would take,
 * so each backend builds its own, and a thousand tenants need no files.
 */
#define LARGE_IMAGE_ROWS 5000

struct Image
{
	dlist_node node;
	const ImageKind *kind;
	Layer layer;
	uint64 family; /* see scope_family() */
	ImageKey key;
	FlatImage block;
	int nparents;
	Image *parents[MAX_IMAGE_PARENTS];
	int references; /* from call sites, from children and from requests */
	bool outdated;  /* it is detached as soon as it has no references */
	void *view;
};

/* What a query asked for, while that image's ancestors are being found. */
typedef struct ImageRequest
{
	ImageName name;
	const Lexicons *lexicons;
	KeyReader keys;
	ARRAY_OF(Image *) found; /* a request needs no two images of one kind and layer */
	bool had_worker[2];      /* for the bases, and for the others */
} ImageRequest;

extern FlatImage open_or_build(const Image *image, const ImageScope *scope, ImageRequest *request,
							   bool is_new_backend);

static inline bool
is_small(const Image *image)
{
	return image->block.header->nrows < LARGE_IMAGE_ROWS;
}

static inline void
point_to_parents(void *view, const Image *image)
{
	for (int i = 0; i < image->nparents; i++)
		((const void **) view)[i] = image->parents[i]->view;
}

#endif
