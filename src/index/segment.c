/*
 * segment.c
 *	  Gathers rows in memory, inverts them, and writes them as a segment.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"

#include "index/packed_terms.h"
#include "index/segment.h"

/*
 * Estimates of peak memory use.  That of a term allows for the growth of the hash table and of the
 * array.  That of a posting allows for its share of a chunk, and for the copy that a merge reads.
 */
#define BYTES_PER_INCOMING_POSTING 9
#define BYTES_PER_TERM 112
#define MAX_SEGMENT_POSTINGS (1 << 28)

#define KEYS_PER_BATCH 32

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

/*
 * A term's postings lie in a chain of chunks, which double in size.  So they take little more than
 * their four bytes, and a segment can be large: a search pays for each one's dictionary.
 */
typedef struct Chunk
{
	struct Chunk *next;
	Posting postings[FLEXIBLE_ARRAY_MEMBER];
} Chunk;

#define FIRST_CHUNK_BYTES 16
#define MAX_CHUNK_BYTES 256
#define POOL_BYTES 32768

typedef struct DraftTerm
{
	Term term;
	Chunk *first;
	Chunk *last;
	uint16 used; /* of the last chunk's postings */
	uint16 room;
} DraftTerm;

struct SegmentDraft
{
	MemoryContext context;
	term_slots_hash *slots;
	ARRAY_OF(DraftTerm) terms; /* in the order of their arrival */
	ARRAY_OF(IndexRow) rows;
	size_t npostings;
	bool packs_dictionary;
	char *pool; /* where chunks are cut from */
	size_t pool_left;
	size_t pool_total;
};

/* Converts a vector to the index's form: its norm, and its values as rounded fractions of that. */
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

	draft->context = CurrentMemoryContext;
	draft->slots = term_slots_create(CurrentMemoryContext, 256, NULL);
	array_reserve(&draft->terms, 1);
	array_reserve(&draft->rows, 1);
	return draft;
}

/* Makes the segment smaller, and a little slower to search.  Version 1 does not allow it. */
void
segment_draft_pack_dictionary(SegmentDraft *draft)
{
	draft->packs_dictionary = true;
}

/*
 * Whether this much more would fit in one segment, and in maintenance_work_mem.  An empty draft has
 * room for anything.
 */
bool
segment_draft_has_room(const SegmentDraft *draft, size_t nrows, size_t nterms, size_t npostings)
{
	nrows += draft->rows.count;
	nterms += draft->terms.count;
	return draft->rows.count == 0 ||
		   (nrows <= MAX_SEGMENT_ROWS && draft->npostings + npostings <= MAX_SEGMENT_POSTINGS &&
			nrows * sizeof(IndexRow) + nterms * BYTES_PER_TERM + draft->pool_total +
					npostings * BYTES_PER_INCOMING_POSTING <=
				(size_t) maintenance_work_mem * 1024);
}

/* The number of the draft's rows plus that of its postings. */
size_t
segment_draft_size(const SegmentDraft *draft)
{
	return draft->rows.count + draft->npostings;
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
		array_push(&draft->terms, (DraftTerm){{key, 0, 0, PG_INT16_MAX, PG_INT16_MIN}});
	}
	return slot->term;
}

/* The postings that fit in the chunk after one that holds so many, or after none. */
static inline uint32
next_chunk_room(uint32 room)
{
	size_t bytes = room == 0 ? FIRST_CHUNK_BYTES : 2 * (sizeof(Chunk) + room * sizeof(Posting));

	return (Min(bytes, MAX_CHUNK_BYTES) - sizeof(Chunk)) / sizeof(Posting);
}

static void
add_chunk(SegmentDraft *draft, DraftTerm *term)
{
	uint32 room = next_chunk_room(term->room);
	size_t bytes = sizeof(Chunk) + room * sizeof(Posting);
	Chunk *chunk;

	if (draft->pool_left < bytes)
	{
		draft->pool = MemoryContextAlloc(draft->context, POOL_BYTES);
		draft->pool_left = POOL_BYTES;
		draft->pool_total += POOL_BYTES;
	}
	draft->pool_left -= bytes;
	chunk = (Chunk *) (draft->pool + draft->pool_left);
	*(term->last ? &term->last->next : &term->first) = chunk;
	term->last = chunk;
	term->used = 0;
	term->room = room;
}

static inline void
add_posting(SegmentDraft *draft, uint32 number, Posting posting)
{
	DraftTerm *term = &draft->terms.items[number];

	if (term->used == term->room)
		add_chunk(draft, term);
	term->last->postings[term->used++] = posting;
	term->term.count++;
	term->term.min_weight = Min(term->term.min_weight, posting.weight);
	term->term.max_weight = Max(term->term.max_weight, posting.weight);
	draft->npostings++;
}

/*
 * Adds a row, or the next part of the last one.  Each key needs its hash slot, its term and its
 * chunk, which are all likely to miss the cache.  So a batch of keys prefetches each in turn.
 */
void
segment_draft_add_row(SegmentDraft *draft, const PendingRow *row)
{
	uint16 number;

	if (!(row->row.flags & ROW_IS_CONTINUATION))
		array_push(&draft->rows, row->row);
	number = draft->rows.count - 1;
	for (uint32 base = 0; base < row->count; base += KEYS_PER_BATCH)
	{
		uint32 count = Min(row->count - base, KEYS_PER_BATCH);
		const uint32 *keys = row->keys + base;
		uint32 numbers[KEYS_PER_BATCH];

		for (uint32 i = 0; i < count; i++)
			__builtin_prefetch(&draft->slots->data[murmurhash32(keys[i]) & draft->slots->sizemask]);
		for (uint32 i = 0; i < count; i++)
		{
			numbers[i] = term_for_key(draft, keys[i]);
			__builtin_prefetch(&draft->terms.items[numbers[i]].last);
		}
		for (uint32 i = 0; i < count; i++)
		{
			const DraftTerm *term = &draft->terms.items[numbers[i]];

			if (term->last)
				__builtin_prefetch(term->last->postings + term->used);
		}
		for (uint32 i = 0; i < count; i++)
			add_posting(draft, numbers[i], (Posting){number, pending_weights(row)[base + i]});
	}
}

static void
copy_part(RunReader *reader, size_t offset, void *out, size_t size)
{
	if (!run_copy(reader, offset, out, size))
		index_is_damaged(reader->index);
}

/* Adds a segment's live rows to the draft.  The caller must hold the writers' lock. */
void
segment_draft_add_segment(SegmentDraft *draft, Relation index, const SegmentInfo *segment)
{
	IndexRow *rows = new_array(IndexRow, segment->nrows);
	uint32 *numbers = new_id_array(MAX_SEGMENT_ROWS);
	Term *terms = new_array(Term, segment->nterms);
	Posting *postings = new_array(Posting, segment->npostings);
	RunReader reader;

	run_open(&reader, index, segment->run);
	if (segment->packed_bytes == 0)
		copy_part(&reader, term_offset(segment, 0), terms, segment->nterms * sizeof(Term));
	else if (!packed_terms_read(&reader, segment, terms))
		index_is_damaged(index);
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
	return COMPARE(((const DraftTerm *) a)->term.key, ((const DraftTerm *) b)->term.key);
}

static void
write_postings(RunWriter *writer, const DraftTerm *term)
{
	uint32 room = next_chunk_room(0);

	for (const Chunk *chunk = term->first; chunk != term->last; chunk = chunk->next)
	{
		__builtin_prefetch(chunk->next);
		run_append(writer, chunk->postings, room * sizeof(Posting));
		room = next_chunk_room(room);
	}
	run_append(writer, term->last->postings, term->used * sizeof(Posting));
}

/* Writes the draft as a segment.  It must have a row, and cannot be used afterwards. */
SegmentInfo
segment_draft_write(SegmentDraft *draft, RunWriter *writer)
{
	SegmentInfo segment = {.nrows = draft->rows.count, .nterms = draft->terms.count};
	DraftTerm *terms = draft->terms.items;
	TermPacker packer = {};
	double work = 0;

	sort_array(terms, segment.nterms, sizeof(DraftTerm), by_key);
	for (uint32 i = 0; i < segment.nterms; i += TERMS_PER_FENCE)
		run_append(writer, &terms[i].term.key, sizeof(uint32));
	run_align(writer);
	for (uint32 i = 0; i < segment.nterms; i++)
	{
		Term *term = &terms[i].term;

		term->first = segment.npostings;
		segment.npostings += term->count;
		work += (double) term->count * term->count;
		if (draft->packs_dictionary)
			term_packer_add(&packer, term);
		else
			run_append(writer, term, sizeof(Term));
	}
	if (packer.nterms > 0)
		segment.packed_bytes = term_packer_write(&packer, writer);
	run_append(writer, draft->rows.items, segment.nrows * sizeof(IndexRow));
	for (uint32 i = 0; i < segment.nterms; i++)
		write_postings(writer, &terms[i]);

	for (uint32 row = 0; row < segment.nrows; row++)
		segment.max_norm = Max(segment.max_norm, draft->rows.items[row].norm);
	segment.typical_work = (float4) (work / segment.nrows);
	segment.run = run_end(writer);
	return segment;
}
