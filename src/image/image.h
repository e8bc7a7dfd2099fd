/*
 * image.h
 *	  Compiled, shared, read-only views of tables.  docs/architecture.md gives the protocol.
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
	uint64 sources; /* as TABLE_BITs: the tables it reads, but for its parents' */
	bool scoped;    /* there is one for each lexicon, space or the like */

	/* The images whose ids it uses.  Those that are scoped have its scope. */
	const struct ImageKind *parents[MAX_IMAGE_PARENTS];

	/* Fills the view from the sources, under the active snapshot, with memory to waste. */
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
 * Two snapshots with one stamp see the same rows.  While xmax stands still, transactions can only
 * leave the running set, so its size tells the sets apart.  But a transaction that is in PREPARE
 * TRANSACTION is listed twice; where that command is enabled, the list is hashed as well.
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
