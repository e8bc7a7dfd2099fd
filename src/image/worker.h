/*
 * worker.h
 *	  Builds large images in a background worker, so that a cancelled query loses no work.
 */
#ifndef LEXSEM_IMAGE_WORKER_H
#define LEXSEM_IMAGE_WORKER_H

#include "image/key.h"

/* Returns the kind of image that has a name, or NULL. */
typedef const ImageKind *KindFinder(const char *name);

extern bool build_needs_worker(const ImageKind *kind);
extern bool build_in_worker(const ImageScope *scope);
extern void run_image_worker(KindFinder *find_kind);

#endif
