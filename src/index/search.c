/*
 * search.c
 *	  Searches an index: its segments, and then the rows that are not inverted yet.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "index/scores.h"

static void
score_pending_row(void *argument, const PendingRow *row)
{
	Search *search = argument;
	int32 score = 0;

	for (uint32 base = 0; base < row->count && search->query; base += PROBE_BATCH)
	{
		uint64 passed =
			probe_filter(&search->probe, row->keys + base, Min(row->count - base, PROBE_BATCH));

		for (; passed != 0; passed &= passed - 1)
		{
			uint32 at = base + pg_rightmost_one_pos64(passed);
			float4 value = probe_find(&search->probe, row->keys[at])->value;

			if (value != 0)
				score += product(make_factor(value, search->query_norm), pending_weights(row)[at]);
		}
	}
	if (score > 0 || !search->positive)
		consider(search, &row->row, score);
}

/* False if a writer reused pages meanwhile: drop what was taken, and search again. */
bool
search_index(Search *search, Relation index)
{
	Contents contents = contents_read(index);
	bool is_whole;

	search->query_norm = search->query ? sqrt(search->query->squares) : 0;
	if (search->query && contents.meta.npending > 0)
		probe_prepare(&search->probe, search->query);
	is_whole = search_segments(search, index, &contents) &&
			   contents_visit_pending(&contents, score_pending_row, search);
	if (!is_whole && contents_are_current(&contents))
		index_is_damaged(index);
	return is_whole;
}
