/*
 * decompressor.h
 *	  Undoes one layer of gzip, bzip2, xz or zstd, and verifies its checksums.
 */
#ifndef LEXSEM_LOAD_DECOMPRESSOR_H
#define LEXSEM_LOAD_DECOMPRESSOR_H

#include "load/libarchive.h"

typedef struct Decompressor Decompressor;

extern Decompressor *decompressor_create(const char *path, Str content);
extern int decompressor_feed(Decompressor *decompressor, struct archive *archive);
extern void decompressor_read_to_end(Decompressor *decompressor);
extern const char *decompressor_failure(const Decompressor *decompressor);
extern void decompressor_free(Decompressor *decompressor);

#endif
