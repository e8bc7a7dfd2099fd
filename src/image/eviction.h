/*
 * eviction.h
 *	  Chooses the image files to remove, so that a new one fits.
 */
#ifndef LEXSEM_IMAGE_EVICTION_H
#define LEXSEM_IMAGE_EVICTION_H

#include "image/store.h"
#include "util/array.h"

typedef struct StoredFile
{
	ImageHeader header;
	char *path;
	Oid database;
	double modified;
	bool is_other_version; /* of the new image: it has the same database, kind and scope */
	bool is_evicted;       /* this is the result */
} StoredFile;

typedef ARRAY_OF(StoredFile) StoredFiles;

extern bool choose_evictions(StoredFiles *files, const ImageHeader *new_image, Oid database,
							 int64 capacity);

#endif
