/*
 * segment_search.c
 *	  Finds the rows of the segments that may score best against a query.
 *
 * In each segment, the terms' postings are added up in an array with a score for each row.  Once
 * there is a floor, the longest lists that cannot together lift a row to it are deferred: they are
 * only looked into for rows that the other terms found (MaxScore; Turtle and Flood, 1995).
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "index/buffers.h"
#include "index/dictionary.h"
#include "index/marks.h"
#include "index/scores.h"

/*
 * The deferred terms may add at most this share of the needed score.  If they could add all of it,
 * every row that another term finds would remain a candidate.
 */
#define DEFERRED_SHARE 0.7

/* Looking a row up in a list costs about as much as passing this many postings. */
#define POSTINGS_PER_LOOKUP 10

/*
 * Deferring pays only for long lists, and only if they hold most of the postings: otherwise there
 * are so many candidates that adding the lists up is quicker.
 */
#define MIN_DEFERRED_POSTINGS MIN_POSTINGS_WITH_WEIGHTS
#define MIN_DEFERRED_RATIO 3

/* With this many times fewer postings than rows, the rows are found through the postings. */
#define SPARSE_RATIO 8

/* Rows are collected in stretches of this many times 64, so that the floor can rise in between. */
#define STRETCH_WORDS 16

#define GROUP_POSTINGS 4
#define PREFETCHED_POSTINGS 128
#define PREFETCHED_TERMS 2
#define PREFETCHED_ROWS 8

typedef struct WeightedTerm
{
	Term term;
	Factor factor;
	bool is_deferred;
} WeightedTerm;

typedef struct DeferredTerm
{
	WeightedTerm *term;
	double priority;
	double max_gain; /* the most that it and those before it can add */
} DeferredTerm;

typedef struct CandidateRow
{
	uint32 row;
	int32 score;
} CandidateRow;

/*
 * Working memory for one segment.  All scores are zero between two segments.  It is kept for the
 * life of the backend, so that a search need not allocate and zero it.
 */
typedef struct Scratch
{
	int32 scores[MAX_SEGMENT_ROWS];
	bool is_dirty; /* an error left scores behind */
	uint64 marks[MAX_SEGMENT_ROWS / 64];
	CandidateRow candidates[MAX_SEGMENT_ROWS];
} Scratch;

typedef struct SegmentSearch
{
	Search *search;
	const SegmentInfo *segment;
	RunReader reader;
	ARRAY_OF(WeightedTerm) terms;
	DeferredTerm *deferred;
	size_t ndeferred;
	uint32 ncandidates;
} SegmentSearch;

static Scratch *scratch;

/* What a row of the segment must score for the search to want it. */
static int32
needed_score(const SegmentSearch *state)
{
	const Search *search = state->search;
	double needed;

	if (!search->positive)
		return search->floor < 0 ? PG_INT32_MIN + 1 : 0;
	needed = search->floor * SCORE_SCALE /
			 (search->is_dot ? state->segment->max_norm * search->query_norm : 1);
	return (int32) Max(1.0, Min(needed - 1, (double) PG_INT32_MAX));
}

static void
find_terms(SegmentSearch *state, Term *by_key)
{
	const Lexvec *query = state->search->query;

	dictionary_find(&state->reader, state->segment, query->keys, lexvec_count(query), by_key);
	for (int k = 0; k < lexvec_count(query); k++)
		if (by_key[k].count > 0)
			state->terms.items[state->terms.count++] = (WeightedTerm){
				by_key[k],
				make_factor(scale_value(lexvec_values(query)[k], state->search->query_norm))};
}

static int
by_priority(const void *a, const void *b)
{
	return COMPARE(((const DeferredTerm *) b)->priority, ((const DeferredTerm *) a)->priority);
}

/*
 * Chooses the terms to defer, preferring long lists that weigh little in the query.  The most that
 * a set of terms can add to a score is limited by the sum of their best products.  Since rows are
 * unit vectors, it is also limited by the norm of their part of the query (Cauchy-Schwarz).
 */
static void
defer_terms(SegmentSearch *state, int32 needed)
{
	DeferredTerm *deferred = state->deferred;
	size_t nlong = 0;
	size_t count = 0;
	size_t all_postings = 0;
	size_t deferred_postings = 0;
	double best_products = 0;
	double allowances = 0;
	double squares = 0;

	for (WeightedTerm *term = state->terms.items; term < state->terms.items + state->terms.count;
		 term++)
	{
		double size = term->factor.allowance; /* in proportion to the factor, and never zero */

		all_postings += term->term.count;
		if (term->term.count >= MIN_DEFERRED_POSTINGS)
			deferred[nlong++] = (DeferredTerm){term, term->term.count / (size * size)};
	}
	sort_array(deferred, nlong, sizeof(DeferredTerm), by_priority);

	for (; count < nlong; count++)
	{
		const WeightedTerm *term = deferred[count].term;
		int32 best = Max(score_product(term->factor, term->term.min_weight),
						 score_product(term->factor, term->term.max_weight));

		best_products += Max(best, 0);
		allowances += 2.0 * term->factor.allowance;
		squares += (double) term->factor.scaled * (double) term->factor.scaled;
		deferred[count].max_gain =
			Min(best_products, sqrt(squares) * (SCORE_SCALE / FACTOR_SCALE) + allowances);
		if (deferred[count].max_gain >= DEFERRED_SHARE * needed)
			break;
		deferred_postings += term->term.count;
	}
	if (all_postings >= state->segment->nrows / SPARSE_RATIO &&
		deferred_postings >= MIN_DEFERRED_RATIO * (all_postings - deferred_postings))
		for (; state->ndeferred < count; state->ndeferred++)
			deferred[state->ndeferred].term->is_deferred = true;
}

static inline void
prefetch_postings(const SegmentSearch *state, const Term *term)
{
	if (term->count > 0)
		run_prefetch(&state->reader, posting_offset(state->segment, term->first),
					 term->count * sizeof(Posting));
}

/* The next postings of a term that lie on one page; none at the end, or if the run is stale. */
static inline const Posting *
next_postings(SegmentSearch *state, Term *rest, uint32 *count)
{
	size_t size = rest->count * sizeof(Posting);
	const Posting *postings =
		size > 0 ? run_at(&state->reader, posting_offset(state->segment, rest->first), &size)
				 : NULL;

	*count = size / sizeof(Posting);
	rest->first += *count;
	rest->count -= *count;
	prefetch_postings(state, rest);
	return postings;
}

/*
 * Adds a term's products to the scores of its rows.  If "touched" is not NULL, the rows are also
 * appended there, and the new end of that list is returned.
 */
static CandidateRow *
add_term(SegmentSearch *state, const WeightedTerm *term, CandidateRow *touched)
{
	int32 *scores = scratch->scores;
	Factor factor = term->factor;
	Term rest = term->term;
	const Posting *posting;
	uint32 count;

	while ((posting = next_postings(state, &rest, &count)) != NULL)
	{
		const Posting *end = posting + count;

		for (uint32 i = 0; touched && i < count; i++)
			(touched++)->row = posting[i].row;

		/* A list has each row once, so a group's loads need not wait for its stores. */
		for (; end - posting >= GROUP_POSTINGS; posting += GROUP_POSTINGS)
		{
			int32 sums[GROUP_POSTINGS];
			uint32 rows[GROUP_POSTINGS];

			__builtin_prefetch(posting + PREFETCHED_POSTINGS);
#pragma GCC unroll 4
			for (int i = 0; i < GROUP_POSTINGS; i++)
			{
				rows[i] = posting[i].row;
				sums[i] = scores[rows[i]] + score_product(factor, posting[i].weight);
			}
#pragma GCC unroll 4
			for (int i = 0; i < GROUP_POSTINGS; i++)
				scores[rows[i]] = sums[i];
		}
		for (; posting < end; posting++)
			scores[posting->row] += score_product(factor, posting->weight);
	}
	return touched;
}

/*
 * Gives CANCELLED_SCORE to the term's rows whose products add up to zero, since a score of zero
 * must mean that a row shares no key.
 */
static void
mark_cancelled_scores(SegmentSearch *state, const WeightedTerm *term)
{
	Term rest = term->term;
	const Posting *postings;
	uint32 count;

	/* Each such row has a product that is not positive. */
	if (score_product(term->factor, rest.min_weight) > 0 &&
		score_product(term->factor, rest.max_weight) > 0)
		return;
	while ((postings = next_postings(state, &rest, &count)) != NULL)
		for (uint32 i = 0; i < count; i++)
			if (scratch->scores[postings[i].row] == 0)
				scratch->scores[postings[i].row] = CANCELLED_SCORE;
}

/* Moves a row's score out of the scratch, and keeps it as a candidate if it is enough. */
static inline void
take_score(SegmentSearch *state, uint32 *count, uint32 row, int32 needed)
{
	int32 score = scratch->scores[row];

	scratch->scores[row] = 0;
	scratch->candidates[*count] = (CandidateRow){row, score};
	*count += score >= needed && row < state->segment->nrows;
}

/*
 * Adds up the terms that are not deferred.  If their postings are few, it also lists the rows that
 * score enough, zeroes the scores, and returns true.
 */
static bool
add_terms(SegmentSearch *state, int32 needed)
{
	CandidateRow *touched = NULL;
	size_t npostings = 0;
	uint32 count = 0;

	for (size_t i = 0; i < state->terms.count; i++)
		npostings += state->terms.items[i].term.count;
	if (npostings < state->segment->nrows / SPARSE_RATIO && needed > 0 && state->ndeferred == 0)
		touched = scratch->candidates;
	for (size_t i = 0; i < state->terms.count + PREFETCHED_TERMS; i++)
	{
		if (i < state->terms.count && !state->terms.items[i].is_deferred)
			prefetch_postings(state, &state->terms.items[i].term);
		if (i >= PREFETCHED_TERMS && !state->terms.items[i - PREFETCHED_TERMS].is_deferred)
			touched = add_term(state, &state->terms.items[i - PREFETCHED_TERMS], touched);
	}
	for (size_t i = 0; i < state->terms.count && !state->search->positive; i++)
		mark_cancelled_scores(state, &state->terms.items[i]);

	for (const CandidateRow *next = scratch->candidates; touched && next < touched; next++)
		take_score(state, &count, next->row, needed);
	state->ncandidates = count;
	return touched != NULL;
}

/* Lists in order the rows in these words of "marks" that score enough, and zeroes all scores. */
static void
list_candidates(SegmentSearch *state, uint32 first, uint32 end, int32 needed)
{
	uint32 count = 0;

	mark_scores(scratch->scores, scratch->marks, first, end, needed);
	for (uint32 word = first; word < end; word++)
		for (uint64 bits = scratch->marks[word]; bits != 0; bits &= bits - 1)
			take_score(state, &count, word * 64 + pg_rightmost_one_pos64(bits), needed);
	memset(scratch->scores + (size_t) first * 64, 0, (size_t) (end - first) * 64 * sizeof(int32));
	state->ncandidates = count;
}

/*
 * Finds a row's posting, or returns NULL.  Rows are spread evenly, so this guesses the position by
 * interpolation, gallops from there, and ends with a binary search.
 */
static inline const Posting *
find_posting(const Posting *postings, uint32 count, uint32 row)
{
	uint32 first = postings[0].row;
	uint32 low = row <= first ? 0 : (row - first) * (count - 1) / (postings[count - 1].row - first);
	uint32 span = 16;

	for (; low > 0 && postings[low].row > row; span *= 2)
		low -= Min(low, span);
	while (low + span < count && postings[low + span].row <= row)
	{
		low += span;
		span *= 2;
	}
	for (span = Min(span, count - low); span > 1; span -= span / 2)
		low += postings[low + span / 2].row <= row ? span / 2 : 0;
	return postings[low].row == row ? &postings[low] : NULL;
}

/*
 * Adds a deferred term's products to the candidates' scores.  It looks each candidate up if they
 * are few, and otherwise reads the whole list.
 */
static void
add_deferred_term(SegmentSearch *state, const WeightedTerm *term)
{
	CandidateRow *candidate = scratch->candidates;
	const CandidateRow *end = candidate + state->ncandidates;
	bool look_up = (size_t) state->ncandidates * POSTINGS_PER_LOOKUP < term->term.count;
	int32 *products = scratch->scores;
	Term rest = term->term;
	const Posting *postings;
	uint32 count;

	while (candidate < end && (postings = next_postings(state, &rest, &count)) != NULL)
	{
		uint32 last = postings[count - 1].row;

		for (; look_up && candidate < end && candidate->row <= last; candidate++)
		{
			const Posting *found = find_posting(postings, count, candidate->row);

			if (found)
				candidate->score += score_product(term->factor, found->weight);
		}
		if (look_up)
			continue;
		for (uint32 i = 0; i < count; i++)
			products[postings[i].row] = score_product(term->factor, postings[i].weight);
		for (; candidate < end && candidate->row <= last; candidate++)
			candidate->score += products[candidate->row];
		for (uint32 i = 0; i < count; i++)
			products[postings[i].row] = 0;
	}
}

static void
drop_candidates_below(SegmentSearch *state, int32 needed)
{
	CandidateRow *candidates = scratch->candidates;
	uint32 kept = 0;

	for (uint32 i = 0; i < state->ncandidates; i++)
	{
		candidates[kept] = candidates[i];
		kept += candidates[i].score >= needed;
	}
	state->ncandidates = kept;
}

/* The score that a row needs now, if the terms that are still deferred add all that they can. */
static int32
needed_so_far(const SegmentSearch *state, int32 needed)
{
	return state->ndeferred > 0 ? (int32) (needed - state->deferred[state->ndeferred - 1].max_gain)
								: needed;
}

/* Passes the candidates to the search.  Returns the needed score, which that may have raised. */
static int32
offer_candidates(SegmentSearch *state, int32 needed)
{
	double floor = state->search->floor;

	/* A search for rows that do not score wants most rows, which the CPU prefetches by itself. */
	uint32 ahead = state->search->positive ? 0 : state->ncandidates;

	for (uint32 i = 0; i < state->ncandidates; i++)
	{
		CandidateRow candidate = scratch->candidates[i];
		size_t size = sizeof(IndexRow);
		const IndexRow *row;

		for (; ahead < Min(i + PREFETCHED_ROWS, state->ncandidates); ahead++)
			if (scratch->candidates[ahead].score >= needed)
				run_prefetch(&state->reader,
							 row_offset(state->segment, scratch->candidates[ahead].row), size);
		if (candidate.score < needed)
			continue;
		row = run_at(&state->reader, row_offset(state->segment, candidate.row), &size);
		if (row == NULL)
			break;
		offer_row(state->search, row, candidate.score);
		if (state->search->floor != floor)
		{
			floor = state->search->floor;
			needed = needed_score(state);
		}
	}
	return needed;
}

static void
search_segment(SegmentSearch *state)
{
	int32 needed = needed_score(state);
	uint32 nwords = (state->segment->nrows + 63) / 64;

	state->ndeferred = 0;
	if (needed > 1)
		defer_terms(state, needed);
	if (add_terms(state, needed))
		offer_candidates(state, needed);
	else if (state->ndeferred == 0)
		for (uint32 first = 0; first < nwords; first += STRETCH_WORDS)
		{
			list_candidates(state, first, Min(first + STRETCH_WORDS, nwords), needed);
			needed = offer_candidates(state, needed);
		}
	else
	{
		list_candidates(state, 0, nwords, needed_so_far(state, needed));
		while (state->ndeferred > 0 && state->ncandidates > 0)
		{
			add_deferred_term(state, state->deferred[--state->ndeferred].term);
			drop_candidates_below(state, needed_so_far(state, needed));
		}
		offer_candidates(state, needed);
	}
}

/* Searches every segment.  Returns false if a writer reused a segment's pages meanwhile. */
bool
search_segments(Search *search, Relation index, const Contents *contents)
{
	int nkeys = search->query ? lexvec_count(search->query) : 0;
	Term *by_key = new_array(Term, nkeys);
	SegmentSearch *state = palloc0(sizeof(SegmentSearch));
	bool is_whole = true;

	if (scratch == NULL)
		scratch = MemoryContextAllocZero(TopMemoryContext, sizeof(Scratch));
	if (scratch->is_dirty)
		memset(scratch, 0, offsetof(Scratch, is_dirty));
	scratch->is_dirty = true;

	state->search = search;
	array_reserve(&state->terms, nkeys + 1);
	state->deferred = new_array(DeferredTerm, nkeys);
	for (size_t i = 0; i < contents->segments.count && is_whole; i++)
	{
		state->segment = &contents->segments.items[i];
		state->terms.count = 0;
		run_open(&state->reader, index, state->segment->run);
		if (i + 1 < contents->segments.count)
			prefetch_block(index, state->segment[1].run.head, 0, 1);
		if (search->query)
			find_terms(state, by_key);
		if (state->terms.count > 0 || !search->positive)
			search_segment(state);
		run_release(&state->reader);
		is_whole = !state->reader.is_stale;
	}
	scratch->is_dirty = false;
	return is_whole;
}
