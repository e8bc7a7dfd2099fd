/*
 * journal.c
 *	  Writes and reads a space's recent small changes.
 *
 * Writing to lexsem.vocabulary or lexsem.count_blocks makes readers compile the whole space again.
 * And a row that one transaction updates again and again gets slower to find each time.  So a small
 * change only inserts rows into lexsem.space_journal, until change.c moves them to those tables.
 *
 * A row of the kind "word" gives the number of a word that lexsem.vocabulary does not have yet.
 *
 * A row of the kind "change" is one call of a function that counts.  Even a call that wrote to the
 * large tables leaves one, so the last of them always has the space's totals.  Its data is a
 * version byte and then entries.  An entry is a word's number, the changes to its count and to its
 * number of texts, the length of its cells, and the cells (rows.c).  All numbers are varints.
 *
 * The table's other rows belong to fingerprints.c.
 */
#include "postgres.h"

#include "pg/arguments.h"
#include "pg/query.h"
#include "space/journal.h"

#define CHANGE_VERSION 1

/*
 * Readers go through the whole journal after each change, so its size is limited.  The limit is
 * room for about 5,000 short sentences.  Reading a row takes about as long as ROW_BYTES of its
 * data.
 */
#define MAX_JOURNAL_BYTES ((int64) 1024 * 1024)
#define ROW_BYTES 64

/* A batch that may have more cells than this is not a small change. */
#define MAX_BATCH_CELLS 100000

/*
 * A transaction copies the totals to lexsem.spaces in this many calls.  After that, a deferred
 * trigger copies them when it commits.  sql/50_space_tables.sql has the trigger.
 */
#define MAX_PROMPT_CALLS 100

#define CHANGES " FROM lexsem.space_journal WHERE kind = 'change' AND space = $1"
#define LAST_CHANGE CHANGES " ORDER BY number DESC LIMIT 1"
#define TOTALS "documents, total, last_word, last_document"
#define WORDS_AND_CHANGES                                                                          \
	" FROM lexsem.space_journal WHERE kind IN ('word', 'change') AND space = $1"

/* Runs a command on the journal.  $1 is the space. */
#define WRITE(writer, sql, callback, state, ...)                                                   \
	query_write_private(TABLE_SPACE_JOURNAL, sql,                                                  \
						PARAMETERS(text_parameter((writer)->space) __VA_OPT__(, ) __VA_ARGS__),    \
						callback, state)

static Str
number_bytes(const uint32 *number)
{
	return (Str){(const char *) number, sizeof(*number)};
}

/* Returns NULL if the journal does not mention the word. */
const JournalWord *
journal_find(const Journal *journal, uint32 number)
{
	uint32 id = strtab_id(&journal->numbers, number_bytes(&number));

	return id == NO_ID ? NULL : &journal->words.items[id];
}

/* Returns NULL unless this is a word that only the journal has. */
const JournalWord *
journal_find_new(const Journal *journal, Str word)
{
	const StrtabEntry *entry = strtab_find(&journal->new_words, word);

	return entry ? journal_find(journal, *(const uint32 *) strtab_payload(entry)) : NULL;
}

static JournalWord *
enter_word(Journal *journal, uint64 stored_number)
{
	uint32 number = (uint32) stored_number;
	uint32 id = strtab_add(&journal->numbers, number_bytes(&number));

	if (stored_number < 1 || stored_number > MAX_WORD_NUMBER)
		counts_are_damaged();
	if (id == journal->words.count)
		array_push(&journal->words, (JournalWord){number, NO_ID, NO_ID});
	return &journal->words.items[id];
}

static void
read_entries(Journal *journal, Str data)
{
	size_t start = journal->cells.count;
	ByteCursor rest;

	if (data.len == 0 || data.data[0] != CHANGE_VERSION)
		counts_are_damaged();
	bytes_append(&journal->cells, data.data, data.len);
	rest = (ByteCursor){(const uint8 *) data.data + 1, (const uint8 *) data.data + data.len};
	while (rest.at < rest.end)
	{
		JournalWord *word = enter_word(journal, varint_get(&rest));
		uint64 len;

		word->change.count += zigzag_decode(varint_get(&rest));
		word->change.documents += zigzag_decode(varint_get(&rest));
		len = varint_get(&rest);
		if (len > (uint64) (rest.end - rest.at))
			counts_are_damaged();
		if (len == 0)
			continue;
		array_push(&journal->rows, (JournalRow){start + (rest.at - (const uint8 *) data.data),
												(uint32) len, word->last_row});
		word->last_row = journal->rows.count - 1;
		rest.at += len;
	}
}

/* (number, word, data) */
static void
read_row(void *state, QueryRow *row)
{
	Journal *journal = state;
	Str name = row_str(row, 1);

	if (name.data == NULL)
		read_entries(journal, row_str(row, 2));
	else
	{
		JournalWord *word = enter_word(journal, row_int64(row, 0));

		word->new_word =
			strtab_insert(&journal->new_words, name, strtab_hash(&journal->new_words, name),
						  &word->number, sizeof(word->number));
	}
}

static void
init_journal(Journal *journal)
{
	*journal = (Journal){};
	strtab_init(&journal->numbers, 0);
	strtab_init(&journal->new_words, 0);
}

/* Reads the journal under the calling statement's snapshot. */
void
journal_read(Str space, Journal *journal)
{
	init_journal(journal);
	query_read_private(TABLE_SPACE_JOURNAL, "SELECT number, word, data" WORDS_AND_CHANGES,
					   PARAMETERS(text_parameter(space)), read_row, journal);
}

/* Reads the journal as it is now, with what the writer has collected so far. */
void
journal_read_latest(const JournalWriter *writer, Journal *journal)
{
	init_journal(journal);
	WRITE(writer, "SELECT number, word, data" WORDS_AND_CHANGES, read_row, journal);
	read_entries(journal, (Str){writer->entries.items, (int) writer->entries.count});
}

/*
 * Replaces the row's contents with the cells that the journal adds to a word.  They are in no
 * order, and a context may have several; see row_normalize().
 */
void
journal_cells(const Journal *journal, const JournalWord *word, CountRow *row)
{
	row->count = 0;
	for (uint32 i = word ? word->last_row : NO_ID; i != NO_ID; i = journal->rows.items[i].previous)
	{
		const uint8 *cells = (const uint8 *) journal->cells.items + journal->rows.items[i].start;

		row_append((ByteCursor){cells, cells + journal->rows.items[i].len}, 0, row);
	}
}

static void
read_totals(void *state, QueryRow *row)
{
	SpaceOptions *options = state;

	options->documents = row_int64(row, 0);
	options->total = row_int64(row, 1);
	options->last_word = (int32) row_int64(row, 2);
	options->last_document = (int32) row_int64(row, 3);
	if (options->documents < 0 || options->last_word < 0 || options->last_word > MAX_WORD_NUMBER ||
		options->last_document < 0)
		counts_are_damaged();
}

/* Replaces the totals with those after the last change that the statement's snapshot sees. */
void
journal_read_totals(Str space, SpaceOptions *options)
{
	query_read_private(TABLE_SPACE_JOURNAL, "SELECT " TOTALS LAST_CHANGE,
					   PARAMETERS(text_parameter(space)), read_totals, options);
}

static void
build_journal(void *view, const ImageScope *scope)
{
	journal_read(scope->name, view);
}

static void
layout_journal(Layout *layout, void *view)
{
	Journal *journal = view;

	strtab_layout(layout, &journal->numbers);
	layout_growable(layout, journal->words);
	strtab_layout(layout, &journal->new_words);
	layout_growable(layout, journal->rows);
	layout_growable(layout, journal->cells);
}

/* The SQL views read this image to show rare words, which a space's own image leaves out. */
const ImageKind journal_image = {
	.name = "journal",
	.view_size = sizeof(Journal),
	.sources = TABLE_BIT(TABLE_SPACE_JOURNAL),
	.is_named = true,
	.is_quick = true,
	.build = build_journal,
	.layout = layout_journal,
};

typedef struct LastChange
{
	JournalWriter *writer;
	SpaceOptions *options;
} LastChange;

static void
read_last_change(void *state, QueryRow *row)
{
	const LastChange *last = state;

	read_totals(last->options, row);
	last->writer->last_change = row_int64(row, 4);
	last->writer->bytes = row_int64(row, 5);
	last->writer->earlier_calls = (int32) row_int64(row, 6);
}

/* Starts a change, and brings the totals up to date.  The caller must have locked the space. */
void
journal_begin(JournalWriter *writer, Str space, SpaceOptions *options)
{
	*writer = (JournalWriter){space};
	array_push(&writer->entries, CHANGE_VERSION);
	WRITE(writer,
		  "SELECT " TOTALS ", number, bytes,"
		  " CASE WHEN transaction = pg_current_xact_id() THEN calls END" LAST_CHANGE,
		  read_last_change, (&(LastChange){writer, options}));

	/* While a space has no words, there is nothing that readers would have to compile again. */
	writer->is_open = options->last_word > 0;
}

/* Whether a batch that has at most this many cells may go into the journal. */
bool
journal_has_room(const JournalWriter *writer, size_t cells)
{
	return cells <= MAX_BATCH_CELLS &&
		   writer->bytes < MAX_JOURNAL_BYTES - (int64) writer->entries.count;
}

typedef struct WordSearch
{
	const Strtab *words;
	uint32 *numbers;
} WordSearch;

/* (word, number) */
static void
take_number(void *state, QueryRow *row)
{
	const WordSearch *search = state;
	int64 number = row_int64(row, 1);

	if (number < 1 || number > MAX_WORD_NUMBER)
		counts_are_damaged();
	search->numbers[strtab_id(search->words, row_str(row, 0)) + 1] = (uint32) number;
}

/* Fills in the numbers of the words that only the journal has, indexed by id plus one. */
void
journal_look_up(const JournalWriter *writer, const Strtab *words, uint32 *numbers)
{
	StrArray missing = {};

	for (uint32 id = 0; writer->is_open && id < strtab_count(words); id++)
		if (numbers[id + 1] == 0)
			array_push(&missing, strtab_string(words, id));
	if (missing.count > 0)
		WRITE(writer,
			  "SELECT word, number FROM lexsem.space_journal WHERE word = ANY ($2) AND space = $1",
			  take_number, (&(WordSearch){words, numbers}),
			  {TEXTARRAYOID, strs_to_array(missing.items, missing.count, TEXTOID), false});
}

void
journal_add_word(JournalWriter *writer, Str word, uint32 key, uint32 number)
{
	WRITE(writer,
		  "INSERT INTO lexsem.space_journal (kind, space, number, word, key)"
		  " VALUES ('word', $1, $2, $3, $4)",
		  NULL, NULL, INT8_PARAMETER(number), text_parameter(word), INT4_PARAMETER(key));
	writer->bytes += ROW_BYTES;
}

void
journal_delete_word(JournalWriter *writer, uint32 number)
{
	WRITE(writer, "DELETE FROM lexsem.space_journal WHERE (kind, space, number) = ('word', $1, $2)",
		  NULL, NULL, INT8_PARAMETER(number));
}

static void
add_entry(JournalWriter *writer, uint32 number, int64 count, int64 documents, ByteArray cells)
{
	char header[4 * VARINT_MAX_BYTES];
	char *end = varint_put(header, number);

	end = varint_put(end, zigzag_encode(count));
	end = varint_put(end, zigzag_encode(documents));
	end = varint_put(end, cells.count);
	bytes_append(&writer->entries, header, end - header);
	if (cells.count > 0)
		bytes_append(&writer->entries, cells.items, cells.count);
}

/* Adds the change, times the sign, to a word's count and to its number of texts. */
void
journal_add_frequency(JournalWriter *writer, uint32 number, WordCounts change, int sign)
{
	add_entry(writer, number, sign * change.count, sign * change.documents, (ByteArray){});
}

/* Adds to a word's row of counts.  This is a RowVisitor. */
void
journal_add_row(void *writer, uint32 number, const CountRow *row)
{
	ByteArray cells = {};

	row_encode(row->items, row->count, 0, &cells);
	add_entry(writer, number, 0, 0, cells);
	pfree(cells.items);
}

[[noreturn]] static void
refuse_nested_change(const JournalWriter *writer)
{
	ereport(ERROR,
			(errcode(ERRCODE_OBJECT_IN_USE),
			 errmsg("the query must not change space \"%.*s\" itself", STR_ARGS(writer->space))));
	pg_unreachable();
}

static void
take_change_number(void *number, QueryRow *row)
{
	*(int64 *) number = row_int64(row, 0);
}

/* Other transactions are locked out, but the query that gives the texts is not. */
static void
require_no_other_change(const JournalWriter *writer)
{
	int64 last = 0;

	WRITE(writer, "SELECT number" LAST_CHANGE, take_change_number, &last);
	if (last != (writer->was_cleared ? 0 : writer->last_change))
		refuse_nested_change(writer);
}

/* Empties and closes the journal.  The caller moves its contents to the large tables. */
void
journal_clear(JournalWriter *writer)
{
	require_no_other_change(writer);
	WRITE(writer, "DELETE" WORDS_AND_CHANGES, NULL, NULL);
	writer->is_open = false;
	writer->was_cleared = true;
	writer->bytes = 0;
	writer->entries.count = 1;
}

/*
 * Stores the change and the new totals.
 *
 * Every writing transaction updates the space's row, which makes a concurrent writer with an older
 * snapshot fail to lock it.  The row must also cover the numbers that the large tables use.
 */
void
journal_end(JournalWriter *writer, const SpaceOptions *options)
{
	Str data = {writer->entries.items, (int) writer->entries.count};
	bool is_deferred = writer->is_open && writer->earlier_calls >= MAX_PROMPT_CALLS;

	require_no_other_change(writer);
	WRITE(writer,
		  "INSERT INTO lexsem.space_journal"
		  " (kind, space, number, data, bytes, transaction, calls, " TOTALS ")"
		  " VALUES ('change', $1, $2 + 1, $3, $4, pg_current_xact_id(), $5 + 1, $6, $7, $8, $9)",
		  NULL, NULL, INT8_PARAMETER(writer->last_change), {BYTEAOID, str_to_datum(data), false},
		  INT8_PARAMETER(writer->bytes + ROW_BYTES + data.len),
		  INT4_PARAMETER(writer->earlier_calls), INT8_PARAMETER(options->documents),
		  INT8_PARAMETER(options->total), INT4_PARAMETER(options->last_word),
		  INT4_PARAMETER(options->last_document));
	if (!is_deferred && !space_store_totals(writer->space, options))
		refuse_nested_change(writer);
}

/* Deletes all of a space's rows, the fingerprints included. */
void
journal_drop(Str space)
{
	WRITE(&(JournalWriter){space}, "DELETE FROM lexsem.space_journal WHERE space = $1", NULL, NULL);
}
