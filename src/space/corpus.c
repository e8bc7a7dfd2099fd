/*
 * corpus.c
 *	  add_corpus() and remove_corpus().
 *
 * Texts are read into a batch of tokens until it fills its share of maintenance_work_mem.  The
 * batch is then counted (counting.c) and written to the tables as a segment (segments.c), so a
 * corpus of any size needs no temporary files.  Removing a text adds its counts with a minus sign.
 * A small batch goes to the journal instead (change.c).
 *
 * There are two batches: the texts that the query gives, and the stored texts that they replace.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/progress.h"
#include "pg/query.h"
#include "space/change.h"
#include "space/documents.h"
#include "space/reader.h"
#include "space/segments.h"

/* The memory that counting a batch will need, in addition to the batch itself. */
#define WORK_BYTES_PER_TOKEN 4
#define WORK_BYTES_PER_WORD 72
#define WORK_BYTES_PER_TEXT 48

/*
 * The two batches' shares of maintenance_work_mem.  The stored batch is counted first, in memory
 * that counting the given batch will use afterwards.
 */
#define GIVEN_SHARE 0.55
#define STORED_SHARE 0.25

#define MAX_BATCH_TOKENS (1U << 30)
#define MAX_ID_BYTES 1000

typedef struct CorpusChange
{
	SpaceChange target;
	SpaceReader reader;
	bool is_removal;
	bool must_check; /* some removed texts had no record of having been added */
	int64 texts_read;
	int64 texts_changed;

	TextBatch given;
	Strtab tokens;    /* those of the given batch; the payload is the number counted */
	TextBatch stored; /* texts that are replaced or deleted by id */
} CorpusChange;

static void
reset_batch(TextBatch *batch, MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);

	MemoryContextReset(context);
	*batch = (TextBatch){context};
	strtab_init(&batch->words, 0);
	strtab_init(&batch->ids, 0);
	array_push(&batch->texts.tokens, TEXT_BOUNDARY);
	MemoryContextSwitchTo(caller);
}

static bool
is_full(const TextBatch *batch, size_t other_bytes, double share)
{
	size_t bytes = batch->texts.tokens.count * (sizeof(uint32) + WORK_BYTES_PER_TOKEN) +
				   (size_t) strtab_count(&batch->words) * WORK_BYTES_PER_WORD +
				   batch->texts.texts.count * WORK_BYTES_PER_TEXT + strtab_memory(&batch->words) +
				   strtab_memory(&batch->ids) + other_bytes;

	return (double) bytes >= share * maintenance_work_mem * 1024.0 ||
		   batch->texts.tokens.count >= MAX_BATCH_TOKENS;
}

static void
end_text(TextBatch *batch, uint32 start, uint32 key, uint32 id)
{
	array_push(&batch->texts.texts, (BatchText){start, batch->texts.tokens.count, key, id});
	array_push(&batch->texts.tokens, TEXT_BOUNDARY);
}

/* Counts each word's occurrences and texts.  Returns the number of texts that are not empty. */
static int64
count_words(TextBatch *batch, WordCounts **counts)
{
	const TokenBatch *texts = &batch->texts;
	uint32 nwords = batch->texts.nwords = strtab_count(&batch->words);
	uint32 *last_text = new_id_array(nwords + 1);
	int64 ntexts = 0;

	*counts = new_zeroed_array(WordCounts, nwords + 1);
	for (uint32 t = 0; t < texts->texts.count; t++)
	{
		CHECK_FOR_INTERRUPTS();
		ntexts += texts->texts.items[t].end > texts->texts.items[t].start;
		for (uint32 i = texts->texts.items[t].start; i < texts->texts.items[t].end; i++)
		{
			uint32 token = texts->tokens.items[i];

			(*counts)[token].count++;
			(*counts)[token].documents += last_text[token] != t;
			last_text[token] = t;
		}
	}
	pfree(last_text);
	return ntexts;
}

/* Turns to the large tables, unless the batch is small and the journal has room for it. */
static void
choose_tables(CorpusChange *change, const TextBatch *batch)
{
	const SpaceOptions *options = &change->target.definition.options;
	size_t contexts = options->context == CONTEXT_DOCUMENT
						  ? 1
						  : 2 * Min((size_t) options->window_size, batch->texts.nwords);

	if (!journal_has_room(&change->target.journal, batch->texts.tokens.count * (contexts + 1)))
		space_change_fold(&change->target);
}

static void
write_counts(CorpusChange *change, TextBatch *batch, int64 ntexts, int sign)
{
	SpaceOptions *options = &change->target.definition.options;
	JournalWriter *journal = &change->target.journal;

	if (journal->is_open)
		space_add_to_total(options,
						   count_batch(&batch->texts, options, sign, journal_add_row, journal));
	else
	{
		SegmentWriter *writer = segment_begin(change->target.space);

		space_add_to_total(options,
						   count_batch(&batch->texts, options, sign, segment_add_row, writer));
		segment_end(writer);
	}
	options->documents += sign * ntexts;
	if (options->documents < 0)
		not_in_space(change->target.space, "It holds fewer texts than were to be removed.");
	if ((sign < 0) == change->is_removal)
		change->texts_changed += ntexts;
}

static void
flush_stored(CorpusChange *change)
{
	TextBatch *batch = &change->stored;
	MemoryContext caller = MemoryContextSwitchTo(batch->context);
	WordCounts *counts;
	int64 ntexts = count_words(batch, &counts);

	batch->texts.numbers = new_zeroed_array(uint32, batch->texts.nwords + 1);
	for (uint32 id = 0; id < batch->texts.nwords; id++)
		memcpy(&batch->texts.numbers[id + 1], strtab_string(&batch->words, id).data,
			   sizeof(uint32));
	if (ntexts > 0)
	{
		choose_tables(change, batch);
		vocabulary_write(&change->target.vocabulary); /* this call may have added the text too */
		vocabulary_subtract(&change->target.vocabulary, batch->texts.numbers, counts,
							batch->texts.nwords);
		write_counts(change, batch, ntexts, -1);
	}
	MemoryContextSwitchTo(caller);
	reset_batch(batch, batch->context);
}

static void
remove_stored(void *state, uint32 document, ByteCursor numbers)
{
	CorpusChange *change = state;
	TextBatch *batch = &change->stored;
	MemoryContext caller = MemoryContextSwitchTo(batch->context);
	uint32 start = batch->texts.tokens.count;

	while (numbers.at < numbers.end)
	{
		uint32 number = (uint32) varint_get(&numbers);

		CHECK_FOR_INTERRUPTS();
		array_push(&batch->texts.tokens,
				   number == 0
					   ? UNCOUNTED_TOKEN
					   : strtab_add(&batch->words, (Str){(const char *) &number, sizeof(number)}) +
							 1);
	}
	end_text(batch, start, document, NO_ID);
	MemoryContextSwitchTo(caller);
	if (is_full(batch, 0, STORED_SHARE))
		flush_stored(change);
}

static void
start_given(CorpusChange *change)
{
	MemoryContext caller = MemoryContextSwitchTo(change->given.context);

	reset_batch(&change->given, change->given.context);
	strtab_init(&change->tokens, 0);
	MemoryContextSwitchTo(caller);
}

static void
flush_given(CorpusChange *change)
{
	SpaceOptions *options = &change->target.definition.options;
	TextBatch *batch = &change->given;
	MemoryContext caller = MemoryContextSwitchTo(batch->context);
	bool by_text = change->is_removal && strtab_count(&batch->ids) == 0;
	WordCounts *counts;
	int64 ntexts = count_words(batch, &counts);

	choose_tables(change, batch);
	if (!by_text)
	{
		batch->texts.numbers = vocabulary_add(&change->target.vocabulary, &batch->words, counts);
		documents_store(change->target.space, options, batch, remove_stored, change);
		flush_stored(change);
	}
	else if (ntexts > 0)
	{
		bool *is_old = new_zeroed_array(bool, batch->texts.nwords + 1);

		batch->texts.numbers =
			vocabulary_look_up(&change->target.vocabulary, &batch->words, is_old);
		if (!documents_delete_matching(change->target.space, options, batch, is_old))
		{
			change->must_check = true;
			space_change_fold(&change->target); /* the check reads only the segments */
		}
		vocabulary_subtract(&change->target.vocabulary, batch->texts.numbers, counts,
							batch->texts.nwords);
	}
	if (ntexts > 0)
		write_counts(change, batch, ntexts, by_text ? -1 : 1);
	MemoryContextSwitchTo(caller);
	start_given(change);
	if (!change->target.journal.is_open)
		segments_compact(change->target.space);
}

static inline uint32
number_token(CorpusChange *change, const Token *token)
{
	/* An acronym must not be taken for the stop word that has the same key. */
	Str name = token->form && token->form->is_acronym ? token_text(&change->reader.text, token)
													  : token->key;
	uint32 hash = strtab_hash(&change->tokens, name);
	const StrtabEntry *entry = strtab_find_hashed(&change->tokens, name, hash);
	uint32 number;
	Str term;

	if (likely(entry != NULL))
		return *(const uint32 *) strtab_payload(entry);
	term = space_reader_term(&change->reader, token);
	number = term.len == 0 ? UNCOUNTED_TOKEN : strtab_add(&change->given.words, term) + 1;
	strtab_insert(&change->tokens, name, hash, &number, sizeof(number));
	return number;
}

/* Registers a text's id.  If an earlier text of the batch has the same id, that text is emptied. */
static uint32
register_id(TextBatch *batch, Str name)
{
	uint32 id;

	if (name.data == NULL)
		ereport(ERROR,
				(errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("a text's id must not be null")));
	if (name.len > MAX_ID_BYTES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a text's id cannot have more than %d bytes", MAX_ID_BYTES)));
	id = strtab_add(&batch->ids, name);
	if (id == batch->text_of_id.count)
		array_push(&batch->text_of_id, 0);
	else
	{
		BatchText *earlier = &batch->texts.texts.items[batch->text_of_id.items[id]];

		for (; earlier->end > earlier->start; earlier->end--)
			batch->texts.tokens.items[earlier->end - 1] = UNCOUNTED_TOKEN;
	}
	batch->text_of_id.items[id] = batch->texts.texts.count;
	return id;
}

/* Adds a row's text to the batch.  Removing a text by its id is replacing it with an empty text. */
static void
read_text(void *state, QueryRow *row)
{
	CorpusChange *change = state;
	TextBatch *batch = &change->given;
	MemoryContext caller = MemoryContextSwitchTo(batch->context);
	bool has_id = row_width(row) == 2;
	uint32 id = has_id ? register_id(batch, row_str(row, 0)) : NO_ID;
	uint32 start = batch->texts.tokens.count;

	text_reader_start(&change->reader.text,
					  has_id && change->is_removal ? NULL_STR : row_str(row, has_id));
	for (const Token *token; (token = space_reader_next(&change->reader)) != NULL;)
		array_push(&batch->texts.tokens, number_token(change, token));
	if (has_id || batch->texts.tokens.count > start)
		end_text(batch, start, 0, id);
	MemoryContextSwitchTo(caller);

	progress_update(++change->texts_read);
	if (is_full(batch, strtab_memory(&change->tokens), GIVEN_SHARE))
		flush_given(change);
}

/* Raises an error if a word's counts show that a removed text had never been added. */
static void
refuse_impossible_counts(void *state, uint32 word, const CountRow *row)
{
	const CorpusChange *change = state;
	const IdArray *deleted = &change->target.vocabulary.emptied;
	size_t at = ids_lower_bound(deleted->items, deleted->count, word);

	if (at < deleted->count && deleted->items[at] == word)
		not_in_space(change->target.space, "A word would be gone, but not all of its pairs.");
	for (size_t i = 0; i < row->count; i++)
		if (row->items[i].count < 0)
			not_in_space(change->target.space,
						 "The count of a pair of words would fall below zero.");
}

/* (space, query) */
static Datum
change_corpus(FunctionCallInfo fcinfo, bool is_removal)
{
	static const QueryShape shape = {{"t", "*t"}, "a text, or an id and a text"};
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem corpus", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	CorpusChange change = {.is_removal = is_removal};

	space_change_begin(&change.target, PG_GETARG_STR(0));
	space_reader_prepare(&change.reader, &change.target.definition, call_site_create(context));
	reset_batch(&change.stored,
				AllocSetContextCreate(context, "lexsem stored texts", ALLOCSET_DEFAULT_SIZES));
	change.given.context =
		AllocSetContextCreate(context, "lexsem given texts", ALLOCSET_DEFAULT_SIZES);
	start_given(&change);

	progress_phase("counting texts", 0);
	query_user(PG_GETARG_STR(1), &shape, read_text, &change);
	flush_given(&change);
	space_change_end(&change.target);
	if (change.must_check)
		segments_read(change.target.space, true, refuse_impossible_counts, &change);
	progress_end();

	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	PG_RETURN_INT64(change.texts_changed);
}

PG_FUNCTION_INFO_V1(lexsem_add_corpus);
Datum
lexsem_add_corpus(PG_FUNCTION_ARGS)
{
	return change_corpus(fcinfo, false);
}

PG_FUNCTION_INFO_V1(lexsem_remove_corpus);
Datum
lexsem_remove_corpus(PG_FUNCTION_ARGS)
{
	return change_corpus(fcinfo, true);
}
