/*
 * row_queue.c
 *	  A priority queue of rows, ordered by their distances, that stays within its memory.
 *
 * Rows wait in a heap.  When that is full they move to a tuplesort, which can spill to disk, and
 * new rows follow them there until one is popped.  The sort is then performed, and new rows go to
 * the heap again.  The first row of the queue is the lesser of the heap's and the sort's.
 *
 * An entry is an array of integers that compares lexicographically: the distances, and then the
 * row.  So rows that tie come in the order of the table.
 */
#include "postgres.h"

#include "catalog/pg_operator.h"
#include "catalog/pg_type.h"
#include "executor/tuptable.h"
#include "lib/pairingheap.h"
#include "utils/memutils.h"
#include "utils/tuplesort.h"

#include "index/row_queue.h"
#include "index/scan_memory.h"
#include "index/spool.h"

typedef struct HeapEntry
{
	pairingheap_node node; /* must be first */
	int64 fields[FLEXIBLE_ARRAY_MEMBER];
} HeapEntry;

struct RowQueue
{
	int nfields;
	pairingheap heap;
	size_t heap_bytes;

	Tuplesortstate *sort; /* NULL if it would be empty */
	bool is_sorted;
	int64 *sort_first; /* the least entry of the sort; once sorted, it has been taken out */
	TupleTableSlot *input;
	TupleTableSlot *output;
};

/* Maps the bits of a float to an integer that sorts as the float does, and back again. */
static inline int64
flip_if_negative(int64 bits)
{
	return bits < 0 ? bits ^ PG_INT64_MAX : bits;
}

static inline int64
distance_to_field(double distance)
{
	int64 bits;

	distance += 0.0; /* turns -0 into 0 */
	memcpy(&bits, &distance, sizeof(bits));
	return flip_if_negative(bits);
}

static inline double
field_to_distance(int64 field)
{
	int64 bits = flip_if_negative(field);
	double distance;

	memcpy(&distance, &bits, sizeof(distance));
	return distance;
}

static inline int
compare_entries(const RowQueue *queue, const int64 *a, const int64 *b)
{
	for (int i = 0; i < queue->nfields; i++)
		if (a[i] != b[i])
			return COMPARE(a[i], b[i]);
	return 0;
}

/* A pairing heap has its greatest node on top. */
static int
least_on_top(const pairingheap_node *a, const pairingheap_node *b, void *queue)
{
	return compare_entries(queue, ((const HeapEntry *) b)->fields, ((const HeapEntry *) a)->fields);
}

RowQueue *
row_queue_create(int ndistances)
{
	RowQueue *queue = palloc0(sizeof(RowQueue));

	queue->nfields = ndistances + 1;
	queue->heap = (pairingheap){.ph_compare = least_on_top, .ph_arg = queue};
	return queue;
}

static void
create_slots(RowQueue *queue)
{
	TupleDesc description = CreateTemplateTupleDesc(queue->nfields);

	for (int i = 1; i <= queue->nfields; i++)
		TupleDescInitEntry(description, (AttrNumber) i, NULL, INT8OID, -1, 0);
	queue->input = MakeSingleTupleTableSlot(description, &TTSOpsVirtual);
	queue->output = MakeSingleTupleTableSlot(description, &TTSOpsMinimalTuple);
	queue->sort_first = new_array(int64, queue->nfields);
}

static void
begin_sort(RowQueue *queue)
{
	AttrNumber *columns = new_array(AttrNumber, queue->nfields);
	Oid *operators = new_array(Oid, queue->nfields);
	Oid *collations = new_zeroed_array(Oid, queue->nfields);
	bool *nulls_first = new_zeroed_array(bool, queue->nfields);

	if (queue->input == NULL)
		create_slots(queue);
	for (int i = 0; i < queue->nfields; i++)
	{
		columns[i] = (AttrNumber) (i + 1);
		operators[i] = Int8LessOperator;
		queue->sort_first[i] = PG_INT64_MAX;
	}
	queue->sort = tuplesort_begin_heap(queue->input->tts_tupleDescriptor, queue->nfields, columns,
									   operators, collations, nulls_first,
									   (int) (SORT_MEMORY / 1024), NULL, TUPLESORT_NONE);
	queue->is_sorted = false;
}

static void
put_in_sort(RowQueue *queue, const int64 *fields)
{
	ExecClearTuple(queue->input);
	for (int i = 0; i < queue->nfields; i++)
	{
		queue->input->tts_values[i] = Int64GetDatum(fields[i]);
		queue->input->tts_isnull[i] = false;
	}
	tuplesort_puttupleslot(queue->sort, ExecStoreVirtualTuple(queue->input));
	if (compare_entries(queue, fields, queue->sort_first) < 0)
		memcpy(queue->sort_first, fields, queue->nfields * sizeof(int64));
}

/* Takes the sort's next entry out, or ends the sort if it has none. */
static void
advance_sort(RowQueue *queue)
{
	CHECK_FOR_INTERRUPTS();
	if (!tuplesort_gettupleslot(queue->sort, true, false, queue->output, NULL))
	{
		row_queue_end(queue);
		return;
	}
	slot_getallattrs(queue->output);
	for (int i = 0; i < queue->nfields; i++)
		queue->sort_first[i] = DatumGetInt64(queue->output->tts_values[i]);
}

static void
free_heap_top(RowQueue *queue)
{
	pairingheap_node *top = pairingheap_remove_first(&queue->heap);

	queue->heap_bytes -= GetMemoryChunkSpace(top);
	pfree(top);
}

static inline const int64 *
heap_first(const RowQueue *queue)
{
	return ((const HeapEntry *) queue->heap.ph_root)->fields;
}

/* Moves all entries to a new sort.  Those of an old one pass through a spool, to save memory. */
static void
spill(RowQueue *queue)
{
	int64 *fields = new_array(int64, queue->nfields);
	Spool rest = {};

	for (; queue->sort != NULL; advance_sort(queue))
		for (int i = 0; i < queue->nfields; i++)
			spool_put(&rest, queue->sort_first[i]);
	spool_start_reading(&rest);

	begin_sort(queue);
	for (int i = 0; spool_get(&rest, (uint64 *) &fields[i]); i = (i + 1) % queue->nfields)
	{
		CHECK_FOR_INTERRUPTS();
		if (i == queue->nfields - 1)
			put_in_sort(queue, fields);
	}
	for (; !pairingheap_is_empty(&queue->heap); free_heap_top(queue))
	{
		CHECK_FOR_INTERRUPTS();
		put_in_sort(queue, heap_first(queue));
	}
	spool_clear(&rest);
	pfree(fields);
}

void
row_queue_push(RowQueue *queue, const double *distances, uint64 row)
{
	HeapEntry *entry = palloc(offsetof(HeapEntry, fields) + queue->nfields * sizeof(int64));

	for (int i = 0; i < queue->nfields - 1; i++)
		entry->fields[i] = distance_to_field(distances[i]);
	entry->fields[queue->nfields - 1] = (int64) row;

	if (queue->sort != NULL && !queue->is_sorted)
	{
		put_in_sort(queue, entry->fields);
		pfree(entry);
		return;
	}
	pairingheap_add(&queue->heap, &entry->node);
	queue->heap_bytes += GetMemoryChunkSpace(entry);
	if (queue->heap_bytes > HEAP_MEMORY)
		spill(queue);
}

/* NULL if the queue is empty. */
static inline const int64 *
first_entry(const RowQueue *queue)
{
	if (pairingheap_is_empty(&queue->heap))
		return queue->sort != NULL ? queue->sort_first : NULL;
	return queue->sort != NULL && compare_entries(queue, queue->sort_first, heap_first(queue)) < 0
			   ? queue->sort_first
			   : heap_first(queue);
}

/* Gives the first distance of the first row.  Returns false if the queue is empty. */
bool
row_queue_peek(const RowQueue *queue, double *first_distance)
{
	const int64 *first = first_entry(queue);

	if (first != NULL)
		*first_distance = field_to_distance(first[0]);
	return first != NULL;
}

/* The queue must not be empty. */
uint64
row_queue_pop(RowQueue *queue)
{
	const int64 *first = first_entry(queue);
	uint64 row = first[queue->nfields - 1];

	if (first != queue->sort_first)
	{
		free_heap_top(queue);
		return row;
	}
	if (!queue->is_sorted)
	{
		tuplesort_performsort(queue->sort);
		queue->is_sorted = true;
		advance_sort(queue);
	}
	advance_sort(queue);
	return row;
}

/* Releases the sort and its files.  The rest goes with the memory context. */
void
row_queue_end(RowQueue *queue)
{
	if (queue->sort != NULL)
		tuplesort_end(queue->sort);
	queue->sort = NULL;
}
