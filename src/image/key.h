/*
 * key.h
 *	  Names the data that the active snapshot sees in an image's sources.
 */
#ifndef LEXSEM_IMAGE_KEY_H
#define LEXSEM_IMAGE_KEY_H

#include "image/image.h"

typedef struct ImageKey
{
	uint64 hash[2];
	bool shareable; /* other backends can come to the same key, and mean the same data */
} ImageKey;

extern void keys_init(void);
extern void key_add(ImageKey *key, const void *data, size_t size);
extern ImageKey key_for_sources(const ImageKind *kind, Str scope);

#endif
