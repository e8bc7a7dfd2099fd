/*
 * store.h
 *	  Images as flat blocks: in files that all backends map, or in private memory.
 */
#ifndef LEXSEM_IMAGE_STORE_H
#define LEXSEM_IMAGE_STORE_H

#include "image/key.h"

typedef struct ImageHeader
{
	uint32 magic;
	uint32 format; /* the checksum of the sources of the library that wrote it */
	uint64 size;
	uint64 key[2];
	uint64 build_id; /* children's keys hold it, as two builds may assign other ids */
	uint64 parent_builds[MAX_IMAGE_PARENTS]; /* zero for one that needs no file */
	uint64 nrows; /* that it and its overlay parents were built from, up to LARGE_IMAGE_ROWS */
} ImageHeader;

typedef struct FlatImage
{
	const ImageHeader *header; /* NULL if there is no block */
	size_t size;
	void *memory; /* that holds a private block; NULL for a file */
} FlatImage;

/*
 * A locked file to which an image will be written.  Other backends wait for it instead of building
 * the same image.
 */
typedef struct BuildClaim
{
	int fd; /* or -1 */
	char family[80];
	char *path;
} BuildClaim;

extern void store_init(void);
extern FlatImage store_open(const ImageScope *scope, const ImageKey *key);
extern FlatImage store_open_or_claim(const ImageScope *scope, const ImageKey *key,
									 BuildClaim *claim);
extern FlatImage store_flatten(const ImageKind *kind, void *view, ImageHeader header,
							   BuildClaim *claim);
extern void store_leave_request(const ImageScope *scope, const ImageKey *key);
extern bool store_has_request(const ImageScope *scope, const ImageKey *key);
extern void store_drop_claim(BuildClaim *claim);
extern void store_remove_at_commit(Str scope);
extern void store_attach(const ImageKind *kind, void *view, FlatImage block);
extern void store_close(FlatImage block);

#endif
