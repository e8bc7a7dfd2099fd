/*
 * add_counts.c
 *	  add_counts(): merges counts that were made elsewhere into a space.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/progress.h"
#include "pg/query.h"
#include "space/change.h"
#include "space/segments.h"

/* A count.  Its ids are the batch's own until flush() replaces them with the stored numbers. */
typedef struct CountTriple
{
	uint32 word;
	uint32 context;
	int64 count;
} CountTriple;

#define ST_SORT sort_triples
#define ST_ELEMENT_TYPE CountTriple
#define ST_COMPARE(a, b)                                                                           \
	COMPARE((uint64) (a)->word << 32 | (a)->context, (uint64) (b)->word << 32 | (b)->context)
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

typedef struct CountMerger
{
	SpaceChange target;
	int64 rows;

	/* For refuse_ambiguous_documents(). */
	uint32 last_old_document;
	int64 shards; /* the rows that give a number of texts */
	bool has_unnamed;
	bool had_unnamed; /* one of the unnamed documents was made by an earlier call */

	MemoryContext context; /* of the batch */
	Strtab words;
	Strtab documents;
	ARRAY_OF(WordCounts) changes; /* by token */
	ARRAY_OF(CountTriple) triples;
} CountMerger;

static void
start_batch(CountMerger *merger)
{
	MemoryContext caller = MemoryContextSwitchTo(merger->context);

	MemoryContextReset(merger->context);
	strtab_init(&merger->words, 0);
	strtab_init(&merger->documents, 0);
	memset(&merger->changes, 0, sizeof(merger->changes));
	memset(&merger->triples, 0, sizeof(merger->triples));
	array_push(&merger->changes, (WordCounts){});
	MemoryContextSwitchTo(caller);
}

/* Whether the id is like "#1", which is how lexsem.cooccurrences names a document without an id. */
static bool
is_unnamed(Str id)
{
	for (int i = 1; i < id.len; i++)
		if (id.data[i] < '0' || id.data[i] > '9')
			return false;
	return id.len > 1 && id.data[0] == '#';
}

/* Each shard numbers its documents from one, so merging them by name would mix different texts. */
static void
refuse_ambiguous_documents(const CountMerger *merger)
{
	if (merger->has_unnamed && merger->shards + merger->had_unnamed > 1)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("cannot merge documents without ids from several spaces"),
						errdetail("A name such as \"#1\" means another text in each of them."),
						errhint("Count the texts with ids.")));
}

/*
 * Returns the keys of the batch's documents, and creates those that are new.  A document's stored
 * text is dropped, because it no longer matches the counts.
 */
static uint32 *
document_keys(CountMerger *merger)
{
	SpaceOptions *options = &merger->target.definition.options;
	RowWriter *writer = writer_open(TABLE_DOCUMENTS, DOCUMENT_COLUMNS);
	uint32 *keys = new_array(uint32, strtab_count(&merger->documents));
	Datum space = str_to_datum(merger->target.space);

	for (uint32 i = 0; i < strtab_count(&merger->documents); i++)
	{
		Str id = strtab_string(&merger->documents, i);
		bool found = writer_find(writer, "documents_id_space_key", str_to_datum(id), space);

		keys[i] = found ? DatumGetUInt32(writer_found(writer, 2)) : next_document_key(options);
		options->documents += !found;
		if (is_unnamed(id))
		{
			merger->has_unnamed = true;
			merger->had_unnamed |= keys[i] <= merger->last_old_document;
		}
		writer_str(writer, merger->target.space);
		writer_str(writer, id);
		writer_datum(writer, UInt32GetDatum(keys[i]));
		writer_str(writer, NULL_STR);
	}
	writer_close(writer);
	return keys;
}

static void
write_triples(const CountMerger *merger)
{
	const CountTriple *triples = merger->triples.items;
	SegmentWriter *writer = segment_begin(merger->target.space);
	CountRow row = {};

	for (size_t i = 0; i < merger->triples.count; i++)
	{
		if (row.count > 0 && row.items[row.count - 1].context == triples[i].context)
			row.items[row.count - 1].count += triples[i].count;
		else
			array_push(&row, (CountCell){triples[i].context, triples[i].count});
		if (i + 1 == merger->triples.count || triples[i + 1].word != triples[i].word)
		{
			segment_add_row(writer, triples[i].word, &row);
			row.count = 0;
		}
	}
	segment_end(writer);
}

static void
flush(CountMerger *merger)
{
	MemoryContext caller = MemoryContextSwitchTo(merger->context);
	SpaceOptions *options = &merger->target.definition.options;
	const uint32 *numbers =
		vocabulary_add(&merger->target.vocabulary, &merger->words, merger->changes.items);
	const uint32 *contexts = options->context == CONTEXT_DOCUMENT ? document_keys(merger) : numbers;

	for (size_t i = 0; i < merger->triples.count; i++)
	{
		CountTriple *triple = &merger->triples.items[i];

		triple->word = numbers[triple->word];
		triple->context = options->context == CONTEXT_DIRECTIONAL
							  ? 2 * numbers[triple->context >> 1] - 1 + (triple->context & 1)
							  : contexts[triple->context];
	}
	sort_triples(merger->triples.items, merger->triples.count);
	write_triples(merger);
	segments_compact(merger->target.space);
	MemoryContextSwitchTo(caller);
	start_batch(merger);
}

static uint32
add_word(CountMerger *merger, Str word, int64 merged)
{
	FoldBuffer buffer;
	Str key = fold_word(word, &buffer);
	uint32 token;

	if (key.len == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("a word must have from 1 to %d bytes", MAX_WORD_BYTES)));
	token = strtab_add(&merger->words, key) + 1;
	if (token == merger->changes.count)
		array_push(&merger->changes, (WordCounts){});
	merger->changes.items[token].merged += merged;
	return token;
}

static uint32
add_context(CountMerger *merger, Str context, int64 count)
{
	ContextKind kind = merger->target.definition.options.context;
	bool is_after;

	if (kind == CONTEXT_DOCUMENT)
		return strtab_add(&merger->documents, context);
	if (kind == CONTEXT_WINDOW)
		return add_word(merger, context, count);
	is_after = context_is_after(context);
	return add_word(merger, str_slice(context, 1, context.len), count) << 1 | is_after;
}

static int64
count_column(QueryRow *row, int column)
{
	int64 count = column < row_width(row) ? row_int64(row, column) : 0;

	if (count < 0)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("a count must not be negative, but one is %lld", (long long) count)));
	return count;
}

/*
 * Reads (word, context, count[, documents]).  A row with a NULL context gives the word's own
 * frequency.  If the word is NULL too, it gives the number of texts.
 */
static void
read_row(void *state, QueryRow *row)
{
	CountMerger *merger = state;
	SpaceOptions *options = &merger->target.definition.options;
	int64 count = count_column(row, 2);
	int64 documents = count_column(row, 3);
	MemoryContext caller;

	if (count == 0 || (row_is_null(row, 0) && !row_is_null(row, 1)))
		return;
	space_add_to_total(options, count);
	space_add_to_total(options, documents);

	caller = MemoryContextSwitchTo(merger->context);
	if (!row_is_null(row, 1))
	{
		uint32 word = add_word(merger, row_str(row, 0), count);

		array_push(&merger->triples,
				   (CountTriple){word, add_context(merger, row_str(row, 1), count), count});
	}
	else if (!row_is_null(row, 0))
	{
		uint32 word = add_word(merger, row_str(row, 0), 0);

		merger->changes.items[word].count += count;
		merger->changes.items[word].documents += documents;
	}
	else if (options->context != CONTEXT_DOCUMENT)
		options->documents += count;
	else
		merger->shards++;
	MemoryContextSwitchTo(caller);

	progress_update(++merger->rows);
	if (merger->rows % 1024 == 0 && MemoryContextMemAllocated(merger->context, false) >=
										(size_t) maintenance_work_mem * 1024 / 2)
		flush(merger);
}

/* (space, query) */
PG_FUNCTION_INFO_V1(lexsem_add_counts);
Datum
lexsem_add_counts(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {{"t*n", "t*nn"}, "a word, a context and a count"};
	CountMerger merger = {};

	space_change_begin(&merger.target, PG_GETARG_STR(0));
	space_change_fold(&merger.target);
	merger.last_old_document = merger.target.definition.options.last_document;
	merger.context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem counts", ALLOCSET_DEFAULT_SIZES);
	start_batch(&merger);
	progress_phase("merging counts", 0);
	query_user(PG_GETARG_STR(1), &shape, read_row, &merger);
	flush(&merger);
	refuse_ambiguous_documents(&merger);
	space_change_end(&merger.target);
	progress_end();
	MemoryContextDelete(merger.context);
	PG_RETURN_INT64(merger.rows);
}
