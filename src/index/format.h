/*
 * format.h
 *	  How the lexvec index lies on disk.
 *
 * The index is a set of segments, each an inverted file of up to 65,536 rows, and a few pending
 * pages of rows that are not inverted yet.  A directory lists the segments.  Segments and the
 * directory are runs: byte streams that are written once, to free pages, and then published by a
 * change to the metapage.  Whatever the metapage does not lead to is free.
 *
 * Every page ends with the id of its run, or of its generation of pending pages.  A reader holds no
 * lock between pages; if it meets another id than it expects, it starts again.  That works on a
 * standby too.
 *
 * Version 2 added more pending pages, pending rows that span pages, packed dictionaries and the
 * merge credit.  An index of version 1 is read and written without them, until it is rebuilt.
 */
#ifndef LEXSEM_INDEX_FORMAT_H
#define LEXSEM_INDEX_FORMAT_H

#include "storage/bufpage.h"
#include "storage/itemptr.h"

#define INDEX_MAGIC 0x4C585649
#define INDEX_VERSION 2
#define META_BLOCK 0

/* This is a multiple of every record's size, so that no record straddles two pages. */
#define RECORD_ALIGNMENT 16
#define PAGE_BYTES                                                                                 \
	TYPEALIGN_DOWN(RECORD_ALIGNMENT, BLCKSZ - MAXALIGN(SizeOfPageHeaderData) - sizeof(uint64))

#define MAX_PENDING_PAGES (BLCKSZ / 8)
#define V1_PENDING_PAGES 32
#define MAX_SEGMENT_ROWS 65536

/* A posting's weight is round(WEIGHT_SCALE * value / norm), with the norm of its row's vector. */
#define WEIGHT_SCALE 32767

typedef struct RunId
{
	uint64 id;
	BlockNumber head; /* the page that lists the others */
	uint32 npages;
} RunId;

/* A range of consecutive blocks.  A run's head page is an array of these. */
typedef struct Extent
{
	BlockNumber first;
	uint32 count;
} Extent;

typedef struct Meta
{
	uint32 magic;
	uint32 version;
	uint64 last_id;
	RunId directory; /* of SegmentInfos; its id is zero if there are none */
	uint32 nsegments;
	uint16 npending;  /* pages in use */
	uint16 nreserved; /* pages set aside as pending pages, used or not */
	uint64 pending_id;
	BlockNumber pending[MAX_PENDING_PAGES];
	int64 merge_credit;  /* the bytes of WAL that inserts of long rows may spend on merging */
	uint32 pending_rows; /* the pending rows, except those that start on the last page */
	uint32 unused;
} Meta;

/* In version 1, a Meta ends early in "pending", and a SegmentInfo before "packed_bytes". */
#define V1_META_BYTES (offsetof(Meta, pending) + V1_PENDING_PAGES * sizeof(BlockNumber))
#define V1_SEGMENT_INFO_BYTES offsetof(SegmentInfo, packed_bytes)

/* A segment's run holds its fences, its terms, its rows and its postings, in this order. */
typedef struct SegmentInfo
{
	RunId run;
	uint32 nrows;
	uint32 nterms;
	uint32 npostings;
	float4 typical_work; /* the mean number of postings read to search for one of its rows */
	float8 max_norm;
	uint32 packed_bytes; /* the size of the terms if they are packed (packed_terms.c), or zero */
	uint32 unused;
} SegmentInfo;

/*
 * A term is a key and the location of its postings.  Terms are sorted by key.  The key of every
 * TERMS_PER_FENCE-th term is repeated in an array of "fences", which a look-up searches first.
 */
typedef struct Term
{
	uint32 key;
	uint32 first; /* the position of its first posting in the segment */
	uint32 count;
	int16 min_weight;
	int16 max_weight;
} Term;

#define TERMS_PER_FENCE 32

/* A packed term with fewer postings does not record its weights, and has the widest range. */
#define MIN_POSTINGS_WITH_WEIGHTS 1024

#define ROW_IS_NULL 1
#define ROW_IS_DEAD 2         /* VACUUM has freed its TID; its postings mean nothing */
#define ROW_IS_CONTINUATION 4 /* this pending record has more entries of the previous one's row */

typedef struct IndexRow
{
	ItemPointerData tid;
	uint16 flags;
	float8 norm;
} IndexRow;

/* A term's postings ascend by row. */
typedef struct Posting
{
	uint16 row;
	int16 weight;
} Posting;

/*
 * A record on a pending page.  The keys are followed by as many int16 weights, and by padding to a
 * multiple of eight bytes.
 */
typedef struct PendingRow
{
	IndexRow row;
	uint32 count;
	uint32 keys[FLEXIBLE_ARRAY_MEMBER];
} PendingRow;

static_assert(V1_META_BYTES == 176 && sizeof(Meta) == 64 + BLCKSZ / 2 &&
				  V1_SEGMENT_INFO_BYTES == 40 && sizeof(SegmentInfo) == 48 && sizeof(Term) == 16 &&
				  sizeof(IndexRow) == 16 && sizeof(Posting) == 4 &&
				  offsetof(PendingRow, keys) == 20,
			  "the index's stored layout must not change");

static inline const int16 *
pending_weights(const PendingRow *row)
{
	return (const int16 *) (row->keys + row->count);
}

static inline size_t
pending_row_size(size_t count)
{
	return TYPEALIGN(8, offsetof(PendingRow, keys) + count * (sizeof(uint32) + sizeof(int16)));
}

static inline uint32
fence_count(const SegmentInfo *segment)
{
	return (segment->nterms + TERMS_PER_FENCE - 1) / TERMS_PER_FENCE;
}

static inline size_t
term_offset(const SegmentInfo *segment, size_t term)
{
	return TYPEALIGN(RECORD_ALIGNMENT, fence_count(segment) * sizeof(uint32)) + term * sizeof(Term);
}

static inline size_t
row_offset(const SegmentInfo *segment, size_t row)
{
	size_t term_bytes =
		segment->packed_bytes > 0 ? segment->packed_bytes : segment->nterms * sizeof(Term);

	return term_offset(segment, 0) + term_bytes + row * sizeof(IndexRow);
}

static inline size_t
posting_offset(const SegmentInfo *segment, size_t posting)
{
	return row_offset(segment, segment->nrows) + posting * sizeof(Posting);
}

#endif
