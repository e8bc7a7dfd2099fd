/*
 * top_k.c
 *	  Keeps the k highest scores of a stream.
 *
 * The items are in a binary heap with the worst one at its root.  Once the heap has k items, the
 * root's score is the threshold, and top_k_offer() rejects lower scores without touching the heap.
 * Unlike PostgreSQL's binaryheap, this one holds its items by value and grows on demand, since k
 * often comes from the user and may be far larger than the stream.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"

#include "util/top_k.h"

TopK
top_k_begin(size_t k, TieBreaker tie_breaker, const void *argument)
{
	return (TopK){k, tie_breaker, argument, k > 0 ? -INFINITY : NAN};
}

static inline bool
is_worse(const TopK *top, Scored a, Scored b)
{
	if (a.score != b.score)
		return a.score < b.score;
	return top->tie_breaker ? top->tie_breaker(a.id, b.id, top->argument) > 0 : a.id > b.id;
}

static void
replace_worst(const TopK *top, size_t count, Scored item)
{
	Scored *heap = top->best.items;
	size_t at = 0;

	for (size_t child = 1; child < count; at = child, child = 2 * at + 1)
	{
		if (child + 1 < count && is_worse(top, heap[child + 1], heap[child]))
			child++;
		if (!is_worse(top, heap[child], item))
			break;
		heap[at] = heap[child];
	}
	heap[at] = item;
}

void
top_k_admit(TopK *top, Scored candidate)
{
	CHECK_FOR_INTERRUPTS();
	if (top->best.count < top->k)
	{
		size_t at = top->best.count;

		array_push(&top->best, candidate);
		for (; at > 0 && is_worse(top, candidate, top->best.items[(at - 1) / 2]); at = (at - 1) / 2)
			top->best.items[at] = top->best.items[(at - 1) / 2];
		top->best.items[at] = candidate;
	}
	else if (is_worse(top, top->best.items[0], candidate))
		replace_worst(top, top->k, candidate);
	if (top->best.count == top->k)
		top->threshold = top->best.items[0].score;
}

/* Sorts top->best with the best item first.  No item may be offered afterwards. */
void
top_k_sort(TopK *top)
{
	for (size_t count = top->best.count; count > 1; count--)
	{
		Scored worst = top->best.items[0];

		CHECK_FOR_INTERRUPTS();
		replace_worst(top, count - 1, top->best.items[count - 1]);
		top->best.items[count - 1] = worst;
	}
}
