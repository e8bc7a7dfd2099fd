/*
 * key.h
 *	  An image's key, which identifies the rows that the active snapshot sees in its sources.
 */
#ifndef LEXSEM_IMAGE_KEY_H
#define LEXSEM_IMAGE_KEY_H

#include "image/rows.h"

typedef struct ImageKey
{
	uint64 hash[2];
	bool shareable; /* the key means the same rows in every backend */
} ImageKey;

/* Saves work while the keys of an image and its ancestors are computed.  Start with zeros. */
typedef struct KeyReader
{
	uint64 locked; /* TABLE_BITs */
	uint64 permitted;
	Oid relids[NUM_TABLES];
	RowReader tokens;
} KeyReader;

extern void keys_init(void);
extern void key_add(ImageKey *key, const void *data, size_t size);
extern ImageKey key_for_sources(KeyReader *reader, const ImageScope *scope);
extern ImageKey key_for_all_sources(KeyReader *reader, const ImageScope *scope);
extern void key_reader_pause(KeyReader *reader);

#endif
