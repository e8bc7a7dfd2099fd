/*
 * segment.c
 *	  Gathers rows in memory, inverts them, and writes them as a segment.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"

#include "index/segment.h"

/* Of memory, at the peak.  A term's allows for the hash table's growth. */
#define BYTES_PER_POSTING 12
#define BYTES_PER_TERM 64
#define MAX_SEGMENT_POSTINGS (1 << 28)

typedef struct TermSlot
{
	uint32 key;
	uint32 term;
	char status;
} TermSlot;

#define SH_PREFIX term_slots
#define SH_ELEMENT_TYPE TermSlot
#define SH_KEY_TYPE uint32
#define SH_KEY key
#define SH_HASH_KEY(table, key) murmurhash32(key)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

typedef struct LoosePosting
{
	uint32 term;
	Posting posting;
} LoosePosting;

struct SegmentDraft
{
	term_slots_hash *slots;
	ARRAY_OF(Term) terms; /* in the order of their arrival */
	ARRAY_OF(IndexRow) rows;
	ARRAY_OF(LoosePosting) postings;
};

/* A vector as the index keeps it. */
PendingRow *
make_pending_row(ItemPointer tid, Datum value, bool is_null)
{
	const Lexvec *v = is_null ? NULL : DatumGetLexvec(value);
	int count = v ? lexvec_count(v) : 0;
	PendingRow *row = palloc0(pending_row_size(count));
	int16 *weights = (int16 *) (row->keys + count);

	row->row = (IndexRow){*tid, is_null ? ROW_IS_NULL : 0, v ? sqrt(v->squares) : 0};
	row->count = count;
	for (int i = 0; i < count; i++)
	{
		double exact = lexvec_values(v)[i] * (WEIGHT_SCALE / row->row.norm);

		row->keys[i] = v->keys[i];
		weights[i] = (int16) (exact + copysign(0.5, exact));
	}
	return row;
}

SegmentDraft *
segment_draft_create(void)
{
	SegmentDraft *draft = palloc0(sizeof(SegmentDraft));

	draft->slots = term_slots_create(CurrentMemoryContext, 256, NULL);
	array_reserve(&draft->terms, 1);
	array_reserve(&draft->rows, 1);
	array_reserve(&draft->postings, 1);
	return draft;
}

/* Within maintenance_work_mem.  An empty draft has room for anything. */
bool
segment_draft_has_room(const SegmentDraft *draft, size_t nrows, size_t nterms, size_t npostings)
{
	nrows += draft->rows.count;
	nterms += draft->terms.count;
	npostings += draft->postings.count;
	return draft->rows.count == 0 ||
		   (nrows <= MAX_SEGMENT_ROWS && npostings <= MAX_SEGMENT_POSTINGS &&
			nrows * sizeof(IndexRow) + nterms * BYTES_PER_TERM + npostings * BYTES_PER_POSTING <=
				(size_t) maintenance_work_mem * 1024);
}

/* Its rows and postings together. */
size_t
segment_draft_size(const SegmentDraft *draft)
{
	return draft->rows.count + draft->postings.count;
}

static inline uint32
term_for_key(SegmentDraft *draft, uint32 key)
{
	bool found;
	TermSlot *slot = term_slots_insert(draft->slots, key, &found);

	if (!found)
	{
		CHECK_FOR_INTERRUPTS();
		slot->term = draft->terms.count;
		array_push(&draft->terms, (Term){key, slot->term, 0, PG_INT16_MAX, PG_INT16_MIN});
	}
	return slot->term;
}

static inline void
add_posting(SegmentDraft *draft, uint32 number, Posting posting)
{
	Term *term = &draft->terms.items[number];

	term->count++;
	term->min_weight = Min(term->min_weight, posting.weight);
	term->max_weight = Max(term->max_weight, posting.weight);
	array_push(&draft->postings, (LoosePosting){number, posting});
}

void
segment_draft_add_row(SegmentDraft *draft, const PendingRow *row)
{
	for (uint32 i = 0; i < row->count; i++)
		add_posting(draft, term_for_key(draft, row->keys[i]),
					(Posting){draft->rows.count, pending_weights(row)[i]});
	array_push(&draft->rows, row->row);
}

static void
copy_part(RunReader *reader, size_t offset, void *out, size_t size)
{
	if (!run_copy(reader, offset, out, size))
		index_is_damaged(reader->index);
}

/* Dead rows are left behind.  The caller must hold the writers' lock. */
void
segment_draft_add_segment(SegmentDraft *draft, Relation index, const SegmentInfo *segment)
{
	IndexRow *rows = new_array(IndexRow, segment->nrows);
	uint32 *numbers = new_id_array(MAX_SEGMENT_ROWS);
	Term *terms = new_array(Term, segment->nterms);
	Posting *postings = new_array(Posting, segment->npostings);
	RunReader reader;

	run_open(&reader, index, segment->run);
	copy_part(&reader, term_offset(segment, 0), terms, segment->nterms * sizeof(Term));
	copy_part(&reader, row_offset(segment, 0), rows, segment->nrows * sizeof(IndexRow));
	copy_part(&reader, posting_offset(segment, 0), postings, segment->npostings * sizeof(Posting));

	for (uint32 row = 0; row < segment->nrows; row++)
		if (!(rows[row].flags & ROW_IS_DEAD))
		{
			numbers[row] = draft->rows.count;
			array_push(&draft->rows, rows[row]);
		}
	for (const Term *term = terms; term < terms + segment->nterms; term++)
	{
		uint32 number = NO_ID;

		CHECK_FOR_INTERRUPTS();
		if ((uint64) term->first + term->count > segment->npostings)
			index_is_damaged(index);
		for (uint32 i = term->first; i < term->first + term->count; i++)
		{
			if (numbers[postings[i].row] == NO_ID)
				continue;
			if (number == NO_ID)
				number = term_for_key(draft, term->key);
			add_posting(draft, number, (Posting){numbers[postings[i].row], postings[i].weight});
		}
	}
	pfree(rows);
	pfree(numbers);
	pfree(terms);
	pfree(postings);
}

static int
by_key(const void *a, const void *b)
{
	return COMPARE(((const Term *) a)->key, ((const Term *) b)->key);
}

/* Sorts the terms.  Until then, a term's "first" is its number. */
static Posting *
invert(SegmentDraft *draft)
{
	uint32 *next = new_array(uint32, draft->terms.count);
	Posting *postings = new_array(Posting, draft->postings.count);
	uint32 total = 0;

	sort_array(draft->terms.items, draft->terms.count, sizeof(Term), by_key);
	for (Term *term = draft->terms.items; term < draft->terms.items + draft->terms.count; term++)
	{
		next[term->first] = total;
		term->first = total;
		total += term->count;
	}
	for (size_t i = 0; i < draft->postings.count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		postings[next[draft->postings.items[i].term]++] = draft->postings.items[i].posting;
	}
	return postings;
}

/* The draft must have a row, and is of no use afterwards. */
SegmentInfo
segment_draft_write(SegmentDraft *draft, RunWriter *writer)
{
	static const char padding[16] = {0};
	SegmentInfo segment = {.nrows = draft->rows.count,
						   .nterms = draft->terms.count,
						   .npostings = draft->postings.count};
	Posting *postings = invert(draft);
	double work = 0;

	for (uint32 i = 0; i < segment.nterms; i++)
	{
		const Term *term = &draft->terms.items[i];

		if (i % TERMS_PER_FENCE == 0)
			run_append(writer, &term->key, sizeof(uint32));
		work += (double) term->count * term->count;
	}
	run_append(writer, padding, term_offset(&segment, 0) - fence_count(&segment) * sizeof(uint32));
	run_append(writer, draft->terms.items, segment.nterms * sizeof(Term));
	run_append(writer, draft->rows.items, segment.nrows * sizeof(IndexRow));
	run_append(writer, postings, segment.npostings * sizeof(Posting));

	for (uint32 row = 0; row < segment.nrows; row++)
		segment.max_norm = Max(segment.max_norm, draft->rows.items[row].norm);
	segment.typical_work = (float4) (work / segment.nrows);
	segment.run = run_end(writer);
	return segment;
}
