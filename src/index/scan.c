/*
 * scan.c
 *	  Scans of the lexvec index.
 *
 * Rows come in batches, by falling bound, and the executor puts them in their exact order.  The
 * number of rows that it wants is unknown, so each batch is larger than the one before, up to
 * work_mem.  Nothing is held between batches: a TID that is reused meanwhile leads to a row that
 * the scan's snapshot cannot see.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "index/method.h"
#include "index/search.h"

#define FIRST_BATCH_ROWS 16
#define BATCH_GROWTH 16

/* A bound turns into a distance, and back, with less rounding than this. */
#define DISTANCE_SLACK 1e-12

typedef struct ScanProgress
{
	Search search; /* must be first */
	MemoryContext context;
	MemoryContext batch_context;
	double floor; /* that the conditions set */
	bool is_done;
	size_t batch_rows;
	TopK batch;
	size_t next;
	TIDBitmap *bitmap;
	int64 bitmap_rows;
} ScanProgress;

IndexScanDesc
lexvec_begin_scan(Relation index, int nkeys, int norderbys)
{
	IndexScanDesc description = RelationGetIndexScan(index, nkeys, norderbys);
	ScanProgress *scan = description->opaque = palloc0(sizeof(ScanProgress));

	scan->context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec scan", ALLOCSET_DEFAULT_SIZES);
	scan->batch_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexvec batch", ALLOCSET_DEFAULT_SIZES);
	description->xs_orderbyvals = palloc(norderbys * sizeof(Datum));
	description->xs_orderbynulls = palloc(norderbys * sizeof(bool));
	return description;
}

/*
 * A condition is a center and a radius.  It bounds the search if that is for the same vector, and
 * is otherwise left to the executor, which tests them all again.
 */
static void
apply_condition(ScanProgress *scan, const ScanKeyData *key, bool sets_query)
{
	bool is_null[2] = {true, true};
	Datum fields[2] = {0};
	const Lexvec *center;
	double radius;

	for (int i = 0; i < 2 && !(key->sk_flags & SK_ISNULL); i++)
		fields[i] = GetAttributeByNum(DatumGetHeapTupleHeader(key->sk_argument),
									  (AttrNumber) (i + 1), &is_null[i]);
	if (is_null[0] || is_null[1])
	{
		scan->is_done = true;
		return;
	}
	center = DatumGetLexvec(fields[0]);
	radius = DatumGetFloat8(fields[1]);
	if (sets_query)
		scan->search.query = center;
	if (scan->search.query && !scan->search.is_dot &&
		VARSIZE(center) == VARSIZE(scan->search.query) &&
		memcmp(center, scan->search.query, VARSIZE(center)) == 0)
		scan->floor = fmax(scan->floor, 1 - radius - DISTANCE_SLACK);
}

void
lexvec_rescan(IndexScanDesc description, ScanKey keys, int nkeys, ScanKey orderbys, int norderbys)
{
	ScanProgress *scan = description->opaque;
	MemoryContext caller = MemoryContextSwitchTo(scan->context);

	if (keys && nkeys > 0)
		memmove(description->keyData, keys, nkeys * sizeof(ScanKeyData));
	if (orderbys && norderbys > 0)
		memmove(description->orderByData, orderbys, norderbys * sizeof(ScanKeyData));
	MemoryContextReset(scan->context);
	*scan = (ScanProgress){
		.context = scan->context, .batch_context = scan->batch_context, .floor = -INFINITY};

	if (description->numberOfOrderBys > 0 && !(description->orderByData->sk_flags & SK_ISNULL))
	{
		scan->search.query = DatumGetLexvec(description->orderByData->sk_argument);
		scan->search.is_dot = description->orderByData->sk_strategy == STRATEGY_DOT;
	}
	for (int i = 0; i < description->numberOfKeys; i++)
		apply_condition(scan, &description->keyData[i],
						i == 0 && description->numberOfOrderBys == 0);
	scan->search.positive = scan->search.query != NULL;
	scan->search.after.score = INFINITY;
	MemoryContextSwitchTo(caller);
}

static void
take_into_batch(Search *search, double bound, ItemPointer tid)
{
	ScanProgress *scan = (ScanProgress *) search;

	top_k_offer(&scan->batch, bound, tid_to_id(tid));
	search->floor = Max(search->floor, scan->batch.threshold);
}

/* After the rows with positive bounds come the others, unless a condition rules those out. */
static void
end_stage(ScanProgress *scan)
{
	scan->is_done = !scan->search.positive || scan->floor > 0;
	scan->search.positive = false;
}

static void
run_search(IndexScanDesc description, size_t batch_rows)
{
	ScanProgress *scan = description->opaque;
	MemoryContext caller = MemoryContextSwitchTo(scan->batch_context);

	if (!IsMVCCSnapshot(description->xs_snapshot))
		elog(ERROR, "a lexvec index needs an MVCC snapshot");
	if (scan->batch_rows == 0)
		count_index_search(description);
	scan->batch_rows = batch_rows;
	do
	{
		MemoryContextReset(scan->batch_context);
		scan->batch = top_k_begin(batch_rows, NULL, NULL);
		scan->search.floor = scan->floor;
		scan->search.probe = (Probe){0};
	} while (!search_index(&scan->search, description->indexRelation));
	MemoryContextSwitchTo(caller);
}

/* A long query's bounds are looser, so the executor has to look further ahead. */
static void
fetch_batch(IndexScanDesc description)
{
	ScanProgress *scan = description->opaque;
	size_t most = (size_t) work_mem * 1024 / sizeof(Scored);
	size_t rows = scan->batch_rows * BATCH_GROWTH;

	if (description->numberOfOrderBys == 0)
		rows = most;
	else if (rows == 0)
		rows = FIRST_BATCH_ROWS +
			   (scan->search.query ? Min(lexvec_count(scan->search.query) / 16, 48) : 0);
	scan->search.take = take_into_batch;
	run_search(description, Min(rows, most));

	top_k_sort(&scan->batch);
	scan->next = 0;
	if (scan->batch.best.count > 0)
		scan->search.after = scan->batch.best.items[scan->batch.best.count - 1];
	if (scan->batch.best.count < scan->batch.k)
		end_stage(scan);
}

bool
lexvec_get_tuple(IndexScanDesc description, ScanDirection direction)
{
	ScanProgress *scan = description->opaque;
	Scored row;

	while (scan->next == scan->batch.best.count)
	{
		if (scan->is_done)
			return false;
		fetch_batch(description);
	}
	row = scan->batch.best.items[scan->next++];
	ItemPointerSet(&description->xs_heaptid, row.id >> 16, row.id & 0xFFFF);
	description->xs_recheck = false; /* the support function keeps the user's own condition */
	description->xs_recheckorderby = true;

	/* Of any further distance, nothing is known. */
	for (int i = 0; i < description->numberOfOrderBys; i++)
	{
		description->xs_orderbynulls[i] = i == 0 && isinf(row.score);
		description->xs_orderbyvals[i] =
			Float8GetDatum(i > 0 ? -INFINITY : !scan->search.is_dot - row.score);
	}
	return true;
}

static void
take_into_bitmap(Search *search, double bound, ItemPointer tid)
{
	ScanProgress *scan = (ScanProgress *) search;

	tbm_add_tuples(scan->bitmap, tid, 1, false);
	scan->bitmap_rows++;
}

/* A search that starts again adds rows twice, which a bitmap does not mind. */
int64
lexvec_get_bitmap(IndexScanDesc description, TIDBitmap *bitmap)
{
	ScanProgress *scan = description->opaque;

	scan->bitmap = bitmap;
	scan->search.take = take_into_bitmap;
	for (; !scan->is_done; end_stage(scan))
		run_search(description, 1);
	return scan->bitmap_rows;
}

void
lexvec_end_scan(IndexScanDesc description)
{
	ScanProgress *scan = description->opaque;

	MemoryContextDelete(scan->context);
	MemoryContextDelete(scan->batch_context);
	pfree(scan);
}
