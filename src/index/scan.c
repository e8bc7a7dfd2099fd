/*
 * scan.c
 *	  Scans of the lexvec index.
 *
 * The index holds rounded weights, so it knows only a lower bound on a row's distance.  A row
 * stream gives the rows in the order of those bounds.  Where the bounds leave a row's place in
 * doubt, the scan reads its exact distances from the table, and keeps it in a queue until no later
 * row can come before it.
 *
 * The executor could do that (xs_recheckorderby), but its queue copies whole rows and never spills,
 * and it ignores the keys that follow a NULL one.
 */
#include "postgres.h"

#include <float.h>

#include "miscadmin.h"
#include "pgstat.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "index/ball.h"
#include "index/distances.h"
#include "index/method.h"
#include "index/row_queue.h"
#include "index/row_stream.h"

/* A bound turns into a distance, and back, with less rounding than this. */
#define DISTANCE_SLACK 1e-12

/* Trying the plan's filter runs it twice on the rows that pass, so short scans do not. */
#define READS_BEFORE_FILTERING 64

/* Blocks that kept doubling would take up to twice the memory that the queue counts. */
#define QUEUE_BLOCK_BYTES ((Size) 32 * 1024)

/* What a rescan starts afresh. */
typedef struct ScanProgress
{
	RowStream stream;
	bool has_started;

	int ndistances; /* the ORDER BY keys that are not NULL; the others tie for all rows */
	RowQueue *queue;
	int64 nreads; /* of rows from the table */

	bool has_next;
	StreamRow next;
	double frontier; /* neither "next" nor any later row has a smaller first distance */
} ScanProgress;

typedef struct LexvecScan
{
	ScanProgress progress;
	MemoryContext context;          /* lasts as long as the scan */
	MemoryContext progress_context; /* is reset by a rescan */
	MemoryContext stream_context;
	DistanceReader *reader;
} LexvecScan;

IndexScanDesc
lexvec_begin_scan(Relation index, int nkeys, int norderbys)
{
	IndexScanDesc description = RelationGetIndexScan(index, nkeys, norderbys);
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec scan", ALLOCSET_DEFAULT_SIZES);
	LexvecScan *scan = description->opaque = MemoryContextAllocZero(context, sizeof(LexvecScan));

	scan->context = context;
	scan->progress_context =
		AllocSetContextCreate(context, "lexvec queue", ALLOCSET_DEFAULT_MINSIZE,
							  ALLOCSET_DEFAULT_INITSIZE, QUEUE_BLOCK_BYTES);
	scan->stream_context = AllocSetContextCreate(context, "lexvec batch", ALLOCSET_DEFAULT_SIZES);
	return description;
}

/* The first key that is not NULL becomes the stream's query. */
static void
apply_order(ScanProgress *progress, const ScanKeyData *keys, int nkeys)
{
	for (const ScanKeyData *key = keys; key < keys + nkeys; key++)
		if (!(key->sk_flags & SK_ISNULL) && progress->ndistances++ == 0)
		{
			progress->stream.search.query = DatumGetLexvec(key->sk_argument);
			progress->stream.search.is_dot = key->sk_strategy == STRATEGY_DOT;
			progress->stream.is_ordered = true;
		}
}

static bool
is_centered_on_query(const Ball *ball, const Search *search)
{
	return search->query != NULL && !search->is_dot &&
		   VARSIZE(ball->center) == VARSIZE(search->query) &&
		   memcmp(ball->center, search->query, VARSIZE(ball->center)) == 0;
}

/*
 * Each condition is a ball.  Those around the stream's query limit the stream, and the executor
 * tests the rest.  A radius below one leaves only rows that share a key with the center.  If there
 * is such a ball, but none around the query, the stream reads the smallest ball instead, and the
 * queue does all the ordering.
 */
static void
apply_conditions(RowStream *stream, const ScanKeyData *keys, int nkeys)
{
	Ball *balls = new_array(Ball, nkeys);
	const Ball *smallest = balls;
	bool query_is_limited = false;
	double radius = INFINITY;
	bool all_are_centered = true;

	for (int i = 0; i < nkeys; i++)
	{
		if ((keys[i].sk_flags & SK_ISNULL) || !ball_from_datum(keys[i].sk_argument, &balls[i]) ||
			!(balls[i].radius >= 0))
		{
			stream->is_done = true;
			return;
		}
		if (balls[i].radius < smallest->radius)
			smallest = &balls[i];
		query_is_limited |= balls[i].radius < 1 && is_centered_on_query(&balls[i], &stream->search);
	}
	if (!stream->is_ordered || (smallest->radius < 1 && !query_is_limited))
	{
		stream->search = (Search){.query = smallest->center};
		stream->is_ordered = false;
	}

	for (int i = 0; i < nkeys; i++)
		if (is_centered_on_query(&balls[i], &stream->search))
			radius = Min(radius, balls[i].radius);
		else
			all_are_centered = false;
	stream->has_conditions = true;
	stream->floor = Max(1 - radius - DISTANCE_SLACK, -DBL_MAX); /* no ball holds a NULL */
	stream->sure_radius = all_are_centered ? radius : -INFINITY;
}

static void
release_files(ScanProgress *progress)
{
	row_stream_end(&progress->stream);
	if (progress->queue != NULL)
		row_queue_end(progress->queue);
}

void
lexvec_rescan(IndexScanDesc description, ScanKey keys, int nkeys, ScanKey orderbys, int norderbys)
{
	LexvecScan *scan = description->opaque;
	ScanProgress *progress = &scan->progress;
	MemoryContext caller = MemoryContextSwitchTo(scan->progress_context);

	if (keys && nkeys > 0)
		memmove(description->keyData, keys, nkeys * sizeof(ScanKeyData));
	if (orderbys && norderbys > 0)
		memmove(description->orderByData, orderbys, norderbys * sizeof(ScanKeyData));
	release_files(progress);
	MemoryContextReset(scan->progress_context);
	*progress = (ScanProgress){.stream = {.index = description->indexRelation,
										  .context = scan->stream_context,
										  .floor = -INFINITY},
							   .frontier = -INFINITY};

	apply_order(progress, description->orderByData, description->numberOfOrderBys);
	if (description->numberOfKeys > 0)
		apply_conditions(&progress->stream, description->keyData, description->numberOfKeys);
	if (progress->ndistances > 0)
		progress->queue = row_queue_create(progress->ndistances);
	MemoryContextSwitchTo(caller);
}

static void
start_scan(IndexScanDesc description, ScanProgress *progress)
{
	if (!IsMVCCSnapshot(description->xs_snapshot))
		elog(ERROR, "a lexvec index needs an MVCC snapshot");
	count_index_search(description);
	progress->has_started = true;
}

/* Whether a row at this first distance may be returned before all that the stream has left. */
static inline bool
precedes_stream(const ScanProgress *progress, double distance)
{
	return distance < progress->frontier || progress->frontier == INFINITY ||
		   (distance == progress->frontier && progress->ndistances == 1);
}

/* As distance_reader_read(). */
static const double *
read_distances(IndexScanDesc description, RowRef row)
{
	LexvecScan *scan = description->opaque;

	if (scan->reader == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(scan->context);

		scan->reader = distance_reader_create(description);
		MemoryContextSwitchTo(caller);
	}
	return distance_reader_read(scan->reader, row_ref_tid(row),
								++scan->progress.nreads > READS_BEFORE_FILTERING);
}

static bool
next_in_order(IndexScanDesc description, ScanProgress *progress, RowRef *row)
{
	for (;;)
	{
		double first_queued;
		bool has_queued = row_queue_peek(progress->queue, &first_queued);
		const double *distances;

		CHECK_FOR_INTERRUPTS();
		if (!progress->has_next && !(has_queued && precedes_stream(progress, first_queued)))
		{
			progress->has_next = row_stream_next(&progress->stream, &progress->next);
			progress->frontier = progress->has_next
									 ? !progress->stream.search.is_dot - progress->next.bound
									 : INFINITY;
		}
		if (has_queued && precedes_stream(progress, first_queued))
		{
			*row = row_queue_pop(progress->queue);
			return true;
		}
		if (!progress->has_next)
			return false;

		progress->has_next = false;
		*row = progress->next.ref;
		if ((progress->next.is_exact && precedes_stream(progress, progress->frontier)) ||
			(progress->next.beats_later && !progress->next.is_exact && !has_queued))
			return true;
		distances = read_distances(description, *row);
		if (distances == NULL)
			continue;
		if (precedes_stream(progress, distances[0]))
			return true;
		row_queue_push(progress->queue, distances, *row);
	}
}

bool
lexvec_get_tuple(IndexScanDesc description, ScanDirection direction)
{
	LexvecScan *scan = description->opaque;
	ScanProgress *progress = &scan->progress;
	MemoryContext caller = MemoryContextSwitchTo(scan->progress_context);
	StreamRow row = {};
	bool found;

	if (!progress->has_started)
		start_scan(description, progress);
	found = progress->ndistances > 0 ? next_in_order(description, progress, &row.ref)
									 : row_stream_next(&progress->stream, &row);
	MemoryContextSwitchTo(caller);
	if (!found)
		return false;
	description->xs_heaptid = row_ref_tid(row.ref);
	description->xs_recheck = row_ref_needs_recheck(row.ref);
	description->xs_recheckorderby = false;
	return true;
}

int64
lexvec_get_bitmap(IndexScanDesc description, TIDBitmap *bitmap)
{
	LexvecScan *scan = description->opaque;

	start_scan(description, &scan->progress);
	return row_stream_fill_bitmap(&scan->progress.stream, bitmap);
}

void
lexvec_end_scan(IndexScanDesc description)
{
	LexvecScan *scan = description->opaque;

	release_files(&scan->progress);
	if (scan->reader != NULL)
		distance_reader_end(scan->reader);
	MemoryContextDelete(scan->context);
}
