/*
 * search.c
 *	  Searches an index: its segments, and then the rows that are not inverted yet.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "index/pending.h"
#include "index/scores.h"
#include "lexvec/probe.h"

/* A record this many times longer than the query is searched for each key, and not read through. */
#define SEARCH_RATIO 32

typedef struct PendingSearch
{
	Search *search;
	int32 *factors; /* for each slot of the probe, the scaled value of its key */
	Probe probe;

	/* The row whose records are being added up. */
	bool has_row;
	IndexRow row;
	int32 score;
	bool shares_key;
} PendingSearch;

static void
prepare_query(PendingSearch *state)
{
	const Lexvec *query = state->search->query;

	probe_prepare(&state->probe, query);
	state->factors = new_array(int32, state->probe.slot_mask + 1);
	for (int k = 0; k < lexvec_count(query); k++)
		state->factors[probe_find(&state->probe, query->keys[k]) - state->probe.slots] =
			scale_value(lexvec_values(query)[k], state->search->query_norm);
}

static inline void
add_entry(PendingSearch *state, const PendingRow *record, size_t at)
{
	const ProbeSlot *slot = probe_find(&state->probe, record->keys[at]);

	if (slot->key == 0)
		return;
	state->score += score_product(make_factor(state->factors[slot - state->probe.slots]),
								  pending_weights(record)[at]);
	state->shares_key = true;
}

static void
add_shared_entries(PendingSearch *state, const PendingRow *record)
{
	const Lexvec *query = state->search->query;

	if (record->count / SEARCH_RATIO > lexvec_count(query))
	{
		for (int k = 0; k < lexvec_count(query); k++)
		{
			size_t at = ids_lower_bound(record->keys, record->count, query->keys[k]);

			if (at < record->count && record->keys[at] == query->keys[k])
				add_entry(state, record, at);
		}
		return;
	}
	for (uint32 base = 0; base < record->count; base += PROBE_BATCH)
	{
		uint64 passed = probe_filter(&state->probe, record->keys + base,
									 Min(record->count - base, PROBE_BATCH));

		for (; passed != 0; passed &= passed - 1)
			add_entry(state, record, base + pg_rightmost_one_pos64(passed));
	}
}

static inline void
finish_row(PendingSearch *state)
{
	if (state->score > 0 || (state->has_row && !state->search->positive))
		offer_row(state->search, &state->row,
				  state->score == 0 && state->shares_key ? CANCELLED_SCORE : state->score);
}

static void
score_record(void *argument, const PendingRow *record)
{
	PendingSearch *state = argument;

	if (!(record->row.flags & ROW_IS_CONTINUATION))
	{
		finish_row(state);
		state->has_row = true;
		state->row = record->row;
		state->score = 0;
		state->shares_key = false;
	}
	if (state->search->query)
		add_shared_entries(state, record);
}

static bool
search_pending(Search *search, const Contents *contents)
{
	PendingSearch state = {search};

	if (search->query)
		prepare_query(&state);
	if (!pending_scan(contents, score_record, &state))
		return false;
	finish_row(&state);
	return true;
}

/*
 * A product exceeds its true value by less than twice its allowance.  Apart from ALLOWANCE_BASE,
 * the allowances add up in proportion to the query's L1 norm.
 */
static void
measure_query(Search *search)
{
	int count = search->query ? lexvec_count(search->query) : 0;
	double allowances = 0;

	search->query_norm = count > 0 ? sqrt(search->query->squares) : 0;
	for (int k = 0; k < count; k++)
		allowances += fabsf(lexvec_values(search->query)[k]);
	if (count > 0)
		allowances *= FACTOR_SCALE / (2 << FACTOR_SHIFT) / search->query_norm;
	search->max_cosine_error = 2 * (allowances + ALLOWANCE_BASE * (count + 1.0)) / SCORE_SCALE;
}

/*
 * Passes the wanted rows to search->take.  Returns false if a writer reused pages meanwhile; the
 * caller must then discard those rows and search again.
 */
bool
search_index(Search *search, Relation index)
{
	Contents contents = contents_read(index);
	bool is_whole;

	measure_query(search);
	search->nrows = contents.meta.pending_rows;
	for (size_t i = 0; i < contents.segments.count; i++)
		search->nrows += contents.segments.items[i].nrows;
	is_whole = search_segments(search, index, &contents) &&
			   (contents.meta.npending == 0 || search_pending(search, &contents));
	if (!is_whole && contents_are_current(&contents))
		index_is_damaged(index);
	return is_whole;
}
