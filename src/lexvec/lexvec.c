/*
 * lexvec.c
 *	  Making vectors.  Every vector passes through lexvec_from_sorted(), which checks it.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "lexvec/lexvec.h"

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

void
entries_append(EntryArray *entries, const Lexvec *v, double factor)
{
	const float4 *values = lexvec_values(v);

	array_reserve(entries, lexvec_count(v));
	for (int i = 0; i < lexvec_count(v); i++)
		entries->items[entries->count++] = (Entry){(int32) v->keys[i], values[i] * factor};
}

/* Weights that round to zero are dropped.  Returns NULL after a soft error. */
Lexvec *
lexvec_from_sorted(const EntryArray *entries, Node *error_context)
{
	size_t count = 0;
	size_t size;
	double squares = 0;
	Lexvec *v;
	float4 *values;

	for (size_t i = 0; i < entries->count; i++)
	{
		Entry entry = entries->items[i];

		if (entry.key < 1)
			ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
					errmsg("lexvec keys must be positive, not %d", entry.key));
		if (i > 0 && entry.key <= entries->items[i - 1].key)
			ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
					errmsg("duplicate key %d in lexvec", entry.key));
		if (!isfinite(entry.weight))
			ereturn(error_context, NULL, errcode(ERRCODE_DATA_EXCEPTION),
					errmsg("lexvec values must be finite, but that of key %d is %s", entry.key,
						   isnan(entry.weight) ? "NaN" : "infinite"));
		if (isinf((float4) entry.weight))
			ereturn(
				error_context, NULL, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("value %g of key %d is out of range for lexvec", entry.weight, entry.key));
		count += (float4) entry.weight != 0;
	}
	if (count > LEXVEC_MAX_ENTRIES)
		ereturn(error_context, NULL, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("lexvec cannot have more than %d entries", LEXVEC_MAX_ENTRIES));

	size = offsetof(Lexvec, keys) + count * (sizeof(uint32) + sizeof(float4));
	v = palloc(size);
	SET_VARSIZE(v, size);
	v->version_and_count = LEXVEC_VERSION << 24 | (uint32) count;
	values = (float4 *) (v->keys + count);
	count = 0;
	for (size_t i = 0; i < entries->count; i++)
	{
		float4 value = (float4) entries->items[i].weight;

		if (value == 0)
			continue;
		v->keys[count] = entries->items[i].key;
		values[count++] = value;
		squares += (double) value * value;
	}
	v->squares = squares;
	return v;
}

/* From entries in any order, whose keys may repeat. */
Lexvec *
lexvec_from_sum(EntryArray *entries)
{
	entries_add_up(entries);
	return lexvec_from_sorted(entries, NULL);
}
