/*
 * key.h
 *	  An image's key, which identifies the rows that the active snapshot sees in its sources.
 */
#ifndef LEXSEM_IMAGE_KEY_H
#define LEXSEM_IMAGE_KEY_H

#include "image/image.h"

typedef struct ImageKey
{
	uint64 hash[2];
	bool shareable; /* the key means the same rows in every backend */
} ImageKey;

extern void keys_init(void);
extern void key_add(ImageKey *key, const void *data, size_t size);
extern ImageKey key_for_sources(const ImageKind *kind, Str scope);
extern ImageKey key_for_all_sources(const ImageKind *kind, Str scope);
extern uint64 image_sources(const ImageKind *kind);

#endif
