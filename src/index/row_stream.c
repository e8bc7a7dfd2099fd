/*
 * row_stream.c
 *	  Reads the rows of an index by falling bound, as far as its caller wants them.
 *
 * The number of rows wanted is unknown, so the stream searches for a small batch of the best rows,
 * and then for larger and larger batches of the next best.  Every search costs about the same, so
 * after a few it changes method: one search puts all remaining rows of a stage into a spool.  They
 * come out in the order of the index, which is close to that of the table, and share one bound.
 *
 * No lock or pin is held between searches.  If a TID is reused meanwhile, it leads to a row that
 * the scan's snapshot cannot see.
 */
#include "postgres.h"

#include <float.h>

#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "index/row_stream.h"
#include "index/scan_memory.h"

/* Past this many rows, a batch takes no more than this share of the index. */
#define LARGE_BATCH_ROWS 4096
#define LARGE_BATCH_SHARE 64

/* The ranges of bounds that are searched one after the other. */
static const struct
{
	double highest;
	double lowest;
} stages[] = {
	{INFINITY, DBL_MIN},    /* rows that may score above zero */
	{0, 0},                 /* rows that share no key with the query */
	{-DBL_MIN, -DBL_MAX},   /* rows that score below zero */
	{-INFINITY, -INFINITY}, /* NULLs */
};

static inline bool
bound_is_exact(double bound)
{
	return bound == 0 || bound == -INFINITY;
}

static inline double
least_score(const RowStream *stream, double bound)
{
	return bound_is_exact(bound) ? bound : bound - search_max_error(&stream->search);
}

static inline bool
needs_recheck(const RowStream *stream, double bound)
{
	return stream->has_conditions && 1 - least_score(stream, bound) > stream->sure_radius;
}

static void
take_into_batch(Search *search, double bound, ItemPointer tid)
{
	RowStream *stream = (RowStream *) search;
	TopK *batch = &stream->batch;
	uint64 id = tid_to_id(tid);

	/* Rows that tie mostly come by ascending TID, and so lose to the worst row of a full batch. */
	if (bound == batch->threshold && batch->best.count == batch->k && id > batch->best.items[0].id)
		return;
	top_k_offer(batch, bound, id);
	search->floor = Max(search->floor, batch->threshold);
}

static void
take_into_spool(Search *search, double bound, ItemPointer tid)
{
	RowStream *stream = (RowStream *) search;

	spool_put(&stream->spool, tid_to_id(tid) << 1 | needs_recheck(stream, bound));
}

static void
take_into_bitmap(Search *search, double bound, ItemPointer tid)
{
	RowStream *stream = (RowStream *) search;

	tbm_add_tuples(stream->bitmap, tid, 1, needs_recheck(stream, bound));
	stream->bitmap_rows++;
}

/* Searches the rest of the current stage, and starts again if a writer got in the way. */
static void
search_stage(RowStream *stream, RowTaker take, size_t batch_rows)
{
	MemoryContext caller = MemoryContextSwitchTo(stream->context);

	if (stream->stage == 0 && stream->nbatches == 0)
		stream->search.after.score = INFINITY;
	stream->search.take = take;
	stream->search.positive = stream->stage == 0;
	stream->next = 0;
	do
	{
		spool_clear(&stream->spool);
		MemoryContextReset(stream->context);
		stream->batch = top_k_begin(batch_rows, NULL, NULL);
		stream->search.floor = Max(stream->floor, stages[stream->stage].lowest);
	} while (!search_index(&stream->search, stream->index));
	MemoryContextSwitchTo(caller);
}

static void
end_stage(RowStream *stream)
{
	double lowest = stages[stream->stage++].lowest;

	stream->search.after = (Scored){lowest, PG_UINT64_MAX};
	stream->is_done = stream->stage == lengthof(stages) ||
					  stream->floor > stages[stream->stage].highest ||
					  (stages[stream->stage].highest == -INFINITY && !stream->search.has_met_null);
}

static size_t
largest_batch(const RowStream *stream)
{
	size_t rows = Max(LARGE_BATCH_ROWS, stream->search.nrows / LARGE_BATCH_SHARE);

	/* A batch's array grows by doubling. */
	return Min(rows, pg_prevpower2_size_t(BATCH_MEMORY / sizeof(Scored)));
}

static void
fill_batch(RowStream *stream)
{
	const Lexvec *query = stream->search.query;
	size_t rows = stream->batch.k * BATCH_GROWTH;
	TopK *batch = &stream->batch;

	/* A long query's bounds are looser, so the scan has to look further ahead. */
	if (stream->nbatches == 0)
		rows = FIRST_BATCH_ROWS + (query ? Min(lexvec_count(query) / 16, 48) : 0);
	search_stage(stream, take_into_batch, Min(rows, largest_batch(stream)));
	top_k_sort(batch);
	if (batch->best.count == batch->k)
		stream->search.after = batch->best.items[batch->k - 1];
	else
		end_stage(stream);
	stream->is_spooling = ++stream->nbatches >= MIN_BATCHES && rows >= largest_batch(stream);
}

static void
fill_spool(RowStream *stream)
{
	double bound = stream->is_ordered
					   ? Min(stream->search.after.score, stages[stream->stage].highest)
					   : INFINITY;

	stream->spooled = (StreamRow){.bound = bound, .is_exact = bound_is_exact(bound)};
	search_stage(stream, take_into_spool, 0);
	spool_start_reading(&stream->spool);
	end_stage(stream);
}

/* Returns false after the last row. */
bool
row_stream_next(RowStream *stream, StreamRow *row)
{
	for (;;)
	{
		if (stream->next < stream->batch.best.count)
		{
			const Scored *item = &stream->batch.best.items[stream->next++];

			*row = (StreamRow){.ref = item->id << 1 | needs_recheck(stream, item->score),
							   .bound = item->score,
							   .is_exact = bound_is_exact(item->score),
							   .beats_later = stream->next < stream->batch.best.count &&
											  least_score(stream, item->score) > item[1].score};
			return true;
		}
		*row = stream->spooled;
		if (spool_get(&stream->spool, &row->ref))
			return true;
		if (stream->is_done)
			return false;
		if (stream->is_ordered && !stream->is_spooling)
			fill_batch(stream);
		else
			fill_spool(stream);
	}
}

/* A search that starts again adds rows twice, which a bitmap does not mind. */
int64
row_stream_fill_bitmap(RowStream *stream, TIDBitmap *bitmap)
{
	stream->bitmap = bitmap;
	for (; !stream->is_done; end_stage(stream))
		search_stage(stream, take_into_bitmap, 0);
	return stream->bitmap_rows;
}

void
row_stream_end(RowStream *stream)
{
	spool_clear(&stream->spool);
}
