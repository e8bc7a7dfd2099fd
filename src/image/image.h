/*
 * image.h
 *	  Images: read-only data structures that are compiled from tables and shared by backends.
 *
 * docs/architecture.md describes how they are kept in step with the tables.
 */
#ifndef LEXSEM_IMAGE_IMAGE_H
#define LEXSEM_IMAGE_IMAGE_H

#include "access/twophase.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "pg/settings.h"
#include "pg/tables.h"
#include "util/layout.h"

#define MAX_IMAGE_PARENTS 3

/*
 * A kind of image.  Its view is the struct through which code reads it; the view's first members
 * are pointers to its parents' views, which are set before either function is called.
 */
typedef struct ImageKind
{
	const char *name;
	size_t view_size;
	uint64 sources; /* TABLE_BITs of the tables that it reads, beyond its ancestors' */
	bool scoped;    /* there is one image for each lexicon, space or model */

	/* The images that it is built on.  A scoped parent has the same scope as its child. */
	const struct ImageKind *parents[MAX_IMAGE_PARENTS];

	/*
	 * Fills the view from the sources, under the active snapshot.  It need not free anything, since
	 * its memory context is deleted once "layout" has copied the view.
	 */
	void (*build)(void *view, Str scope);
	void (*layout)(Layout *layout, void *view);
} ImageKind;

typedef struct Image Image;

extern void images_init(void);
extern bool image_is_readable(const ImageKind *kind);
extern Image *image_acquire(const ImageKind *kind, Str scope);
extern void image_release(Image *image);
extern const void *image_view(const Image *image);

/*
 * A summary of a snapshot.  Two snapshots with equal stamps see the same rows.
 *
 * While xmax stays the same, transactions can only leave the list of running ones, so the length of
 * that list identifies it.  The exception is PREPARE TRANSACTION, during which a transaction is
 * listed twice.  So where that command is enabled, the list is hashed as well.
 */
typedef struct SnapshotStamp
{
	TransactionId xmax;
	uint32 xcnt;
	int32 subxcnt;
	CommandId curcid;
	uint64 running_hash;
} SnapshotStamp;

static inline SnapshotStamp
active_snapshot_stamp(void)
{
	Snapshot snapshot = GetActiveSnapshot();
	SnapshotStamp stamp = {snapshot->xmax, snapshot->xcnt, snapshot->subxcnt, snapshot->curcid};

	if (unlikely(snapshot->xcnt > 1 && max_prepared_xacts > 0))
		stamp.running_hash = hash_bytes_extended((const uint8 *) snapshot->xip,
												 (int) (snapshot->xcnt * sizeof(TransactionId)), 0);
	return stamp;
}

#endif
