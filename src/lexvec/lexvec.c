/*
 * lexvec.c
 *	  Making vectors.  Every vector passes through lexvec_from_sorted(), which checks it.
 */
#include "postgres.h"

#include <float.h>

#include "miscadmin.h"

#include "lexvec/prefetch.h"
#include "util/top_k.h"

/* Weights break ties, so that a sum does not depend on the order of its terms. */
#define ST_SORT sort_entries
#define ST_ELEMENT_TYPE Entry
#define ST_COMPARE(a, b)                                                                           \
	((a)->key != (b)->key ? COMPARE((a)->key, (b)->key) : COMPARE((a)->weight, (b)->weight))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

void
entries_sort(EntryArray *entries)
{
	if (entries->count > 1)
		sort_entries(entries->items, entries->count);
}

/* Sorts the entries, and leaves one for each key. */
void
entries_add_up(EntryArray *entries)
{
	size_t kept = 0;

	entries_sort(entries);
	for (size_t i = 0; i < entries->count; i++)
	{
		if (kept > 0 && entries->items[kept - 1].key == entries->items[i].key)
			entries->items[kept - 1].weight += entries->items[i].weight;
		else
			entries->items[kept++] = entries->items[i];
	}
	entries->count = kept;
}

/*
 * Returns a magnitude that at least k entries reach, as a first threshold for TopK.  It divides the
 * entries into k parts, and takes the smallest of the parts' maxima.
 */
static double
magnitude_reached(const EntryArray *entries, size_t k)
{
	size_t run = entries->count / k;
	double least = INFINITY;

	for (size_t start = 0; start < k * run; start += run)
	{
		double greatest = 0;

		for (size_t i = start; i < start + run; i++)
			greatest = Max(greatest, fabs(entries->items[i].weight));
		least = Min(least, greatest);
	}
	return least;
}

/* Keeps the k entries of greatest magnitude, in their original order.  Earlier ones win ties. */
void
entries_keep_largest(EntryArray *entries, size_t k)
{
	TopK top = top_k_begin(k, NULL, NULL);
	size_t kept = 0;

	if (k >= entries->count)
		return;
	if (k > 0)
		top.threshold = magnitude_reached(entries, k);
	for (size_t i = 0; i < entries->count; i++)
		top_k_offer(&top, fabs(entries->items[i].weight), i);
	for (size_t i = 0; kept < k; i++)
	{
		double size = fabs(entries->items[i].weight);

		entries->items[kept] = entries->items[i];
		kept += size > top.threshold || (size == top.threshold && i <= top.best.items[0].id);
	}
	entries->count = k;
	array_free(top.best.items);
}

void
entries_append(EntryArray *entries, const Lexvec *v, double factor)
{
	const float4 *values = lexvec_values(v);
	int count = lexvec_count(v);
	size_t first = entries->count;

	prefetch_vector(v, VARSIZE(v));
	array_reserve(entries, count);
	for (int i = 0; i < count; i++)
		entries->items[first + i] = (Entry){(int32) v->keys[i], values[i] * factor};
	entries->count += count;
}

static pg_attribute_cold Lexvec *
refuse_entry(Entry entry, int32 last_key, Node *error_context)
{
	if (entry.key < 1)
		ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("lexvec keys must be positive, not %d", entry.key));
	if (entry.key <= last_key)
		ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("duplicate key %d in lexvec", entry.key));
	if (!isfinite(entry.weight))
		ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("lexvec values must be finite, but that of key %d is %s", entry.key,
					   isnan(entry.weight) ? "NaN" : "infinite"));
	ereturn(error_context, NULL, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("value %g of key %d is out of range for lexvec", entry.weight, entry.key));
}

static inline size_t
lexvec_size(size_t count)
{
	return offsetof(Lexvec, keys) + count * (sizeof(uint32) + sizeof(float4));
}

/* Weights that round to zero are dropped.  Returns NULL after a soft error. */
Lexvec *
lexvec_from_sorted(const EntryArray *entries, Node *error_context)
{
	Lexvec *v = palloc_extended(lexvec_size(entries->count), MCXT_ALLOC_HUGE);
	float4 *values = (float4 *) (v->keys + entries->count);
	int32 last_key = 0;
	size_t count = 0;
	double squares = 0;

	for (size_t i = 0; i < entries->count; i++)
	{
		Entry entry = entries->items[i];
		float4 value = (float4) entry.weight;

		/* Not isfinite(), which some builds make a library call. */
		if (unlikely(entry.key <= last_key || !(fabsf(value) <= FLT_MAX)))
			return refuse_entry(entry, last_key, error_context);
		v->keys[count] = last_key = entry.key;
		values[count] = value;
		count += value != 0;
		squares += (double) value * value;
	}
	if (count > LEXVEC_MAX_ENTRIES)
		ereturn(error_context, NULL, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("lexvec cannot have more than %d entries", LEXVEC_MAX_ENTRIES));

	if (count < entries->count)
		memmove(v->keys + count, values, count * sizeof(float4));
	SET_VARSIZE(v, lexvec_size(count));
	v->version_and_count = LEXVEC_VERSION << 24 | (uint32) count;
	v->squares = squares;
	return v;
}

Lexvec *
lexvec_scale(const Lexvec *v, double factor)
{
	Lexvec *result = memcpy(palloc(VARSIZE(v)), v, VARSIZE(v));
	float4 *values = (float4 *) (result->keys + lexvec_count(v));
	EntryArray entries = {};
	bool has_zero = false;
	double squares = 0;

	prefetch_vector(v, VARSIZE(v));
	for (int i = 0; i < lexvec_count(v); i++)
	{
		float4 value = (float4) (values[i] * factor);

		values[i] = value;
		has_zero |= fabsf(value) <= 0;
		squares += (double) value * value;
	}
	result->squares = squares;
	if (likely(!has_zero && squares <= DBL_MAX))
		return result;

	/* An entry must be dropped, or refused. */
	entries_append(&entries, v, factor);
	return lexvec_from_sorted(&entries, NULL);
}

/* Makes a vector from entries in any order, adding up those that have the same key. */
Lexvec *
lexvec_from_sum(EntryArray *entries)
{
	entries_add_up(entries);
	return lexvec_from_sorted(entries, NULL);
}
