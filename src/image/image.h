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

#include "image/lexicons.h"
#include "pg/settings.h"
#include "util/layered.h"

/* An overlay's base counts among its parents. */
#define MAX_IMAGE_PARENTS 4

/* How many images of a kind a database has for each name. */
typedef enum ImageExtent
{
	EXTENT_DATABASE, /* one */
	EXTENT_TAXONOMY, /* one for each isolated lexicon, and one that the others share */
	EXTENT_LEXICON   /* one for each lexicon */
} ImageExtent;

/* The ways in which an image picks some of a table's rows.  rows.h reads them. */
typedef enum RowSet
{
	ROWS_VISIBLE,            /* all but those of isolated lexicons that its own does not extend */
	ROWS_TAGGED,             /* the same, if only the senses that have a tag count matter */
	ROWS_OF_CHAIN,           /* those of its lexicon, and of the lexicons that this extends */
	ROWS_OF_ROOTS,           /* those too of all visible lexicons that extend no other */
	ROWS_OF_ENGLISH,         /* those of the visible English lexicons that extend no other */
	ROWS_THAT_NAME_LEXICONS, /* for lexicons.c alone */
	NUM_ROW_SETS
} RowSet;

typedef enum Layer
{
	LAYER_WHOLE,  /* all rows */
	LAYER_BASE,   /* the loaded rows of lexicons that are not isolated */
	LAYER_OVERLAY /* the rows that its base lacks */
} Layer;

/* What tells one image from the others of its kind, apart from the contents of the tables. */
typedef struct ImageScope
{
	const struct ImageKind *kind;
	Layer layer;
	Str name;           /* of its space, model or counts; otherwise empty */
	LexiconChain chain; /* of its lexicon; for a taxonomy, from the nearest isolated one on */
} ImageScope;

/*
 * A kind of image.  Its view is the struct through which code reads it.  The view's first members
 * are pointers to its parents' views and then, if the kind is layered, one to the view of its base,
 * which is NULL unless it is an overlay.  They are set before either function is called.
 */
typedef struct ImageKind
{
	const char *name;
	size_t view_size;
	uint64 sources;            /* TABLE_BITs of the tables that it reads whole, or by its name */
	uint64 rows[NUM_ROW_SETS]; /* those of the tables from which it picks rows by their lexicon */
	ImageExtent extent;
	bool is_named;   /* there is one for each space, model or set of counts */
	bool is_layered; /* it can be built as a base and an overlay; so must its parents be */
	bool is_light;   /* like an overlay's, its size follows its own rows and not its parents' */
	bool is_quick;   /* given its parents, it is built in less time than a worker takes to start */

	/* The images that it is built on.  They have its name and its lexicon. */
	const struct ImageKind *parents[MAX_IMAGE_PARENTS];

	/*
	 * Fills the view from the sources, under the active snapshot.  It need not free anything, since
	 * its memory context is deleted once "layout" has copied the view.
	 */
	void (*build)(void *view, const ImageScope *scope);
	void (*layout)(Layout *layout, void *view);
} ImageKind;

/* An image as a query names it.  Its kind ignores what it has no use for. */
typedef struct ImageName
{
	const ImageKind *kind;
	Str name;
	Str lexicon;
	bool is_base; /* the base is wanted, and not the overlay on it */
} ImageName;

typedef struct Image Image;

extern void images_init(void);
extern bool image_is_readable(const ImageKind *kind);
extern Image *image_acquire(ImageName name);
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
