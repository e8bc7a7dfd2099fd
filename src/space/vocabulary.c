/*
 * vocabulary.c
 *	  Keeps a space's words, with their keys and counts, in lexsem.vocabulary.
 *
 * The arrays in this file are indexed by token, which is a word's id in its batch, plus one.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/arguments.h"
#include "space/vocabulary.h"

/*
 * The number of word keys.  A directional space has twice as many, which is the most dimensions
 * that pgvector's sparsevec allows.
 */
#define WORD_KEYS 500000000

/* Words are deleted in groups of this size, to limit the memory for their spellings. */
#define WORDS_DELETED_AT_ONCE 4096

/* The positions in VOCABULARY_COLUMNS. */
enum
{
	SPACE_COLUMN,
	WORD_COLUMN,
	KEY_COLUMN,
	COUNT_COLUMN,
	DOCUMENTS_COLUMN,
	MERGED_COLUMN,
	NUMBER_COLUMN
};

/*
 * Users store these keys, so this function must never change: the 64-bit FNV-1a hash of the word's
 * bytes, modulo WORD_KEYS, plus one.
 */
uint32
word_key(Str word)
{
	uint64 hash = UINT64CONST(14695981039346656037);

	for (int i = 0; i < word.len; i++)
		hash = (hash ^ (uint8) word.data[i]) * UINT64CONST(1099511628211);
	return hash % WORD_KEYS + 1;
}

void
not_in_space(Str space, const char *detail)
{
	ereport(ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg("cannot remove a text that was not added to space \"%.*s\"", STR_ARGS(space)),
			 errdetail("%s", detail)));
	pg_unreachable();
}

static WordCounts
found_counts(RowWriter *writer)
{
	return (WordCounts){DatumGetInt64(writer_found(writer, COUNT_COLUMN)),
						DatumGetInt64(writer_found(writer, DOCUMENTS_COLUMN)),
						DatumGetInt64(writer_found(writer, MERGED_COLUMN))};
}

/* Whether release 0.1.0 wrote the row that was found. */
static bool
found_is_old(RowWriter *writer)
{
	return writer_found(writer, NUMBER_COLUMN) == (Datum) 0;
}

static uint32
found_number(RowWriter *writer)
{
	return DatumGetUInt32(writer_found(writer, found_is_old(writer) ? KEY_COLUMN : NUMBER_COLUMN));
}

/* A number of zero is written as NULL. */
static void
write_word(RowWriter *writer, Str space, Str word, uint32 key, uint32 number, WordCounts counts)
{
	writer_str(writer, space);
	writer_str(writer, word);
	writer_datum(writer, UInt32GetDatum(key));
	writer_datum(writer, Int64GetDatum(counts.count));
	writer_datum(writer, Int64GetDatum(counts.documents));
	writer_datum(writer, Int64GetDatum(counts.merged));
	if (number == 0)
		writer_str(writer, NULL_STR);
	else
		writer_datum(writer, UInt32GetDatum(number));
}

/* Adds the change, times the sign, to the row that was found.  Returns the new counts. */
static WordCounts
update_found(RowWriter *writer, Str space, WordCounts change, int sign)
{
	Str word = str_from_datum(writer_found(writer, WORD_COLUMN));
	WordCounts old = found_counts(writer);
	WordCounts counts = {old.count + sign * change.count, old.documents + sign * change.documents,
						 old.merged + sign * change.merged};

	if (counts.count < 0 || counts.documents < 0)
		not_in_space(space,
					 psprintf("The count of \"%.*s\" would fall below zero.", STR_ARGS(word)));
	write_word(writer, space, word, DatumGetUInt32(writer_found(writer, KEY_COLUMN)),
			   DatumGetUInt32(writer_found(writer, NUMBER_COLUMN)), counts);
	return counts;
}

static bool
is_unused(WordCounts counts)
{
	return counts.count == 0 && counts.merged == 0;
}

static bool
find_number(RowWriter *writer, Datum space, uint32 number)
{
	return writer_find(writer, "vocabulary_numbers", space, UInt32GetDatum(number));
}

static bool
find_word(RowWriter *writer, Datum space, Str word)
{
	Datum text = str_to_datum(word);
	bool found = writer_find(writer, "vocabulary_pkey", text, space);

	pfree(DatumGetPointer(text));
	return found;
}

static void
forget_pending(Vocabulary *vocabulary)
{
	MemoryContext caller = MemoryContextSwitchTo(vocabulary->context);

	MemoryContextReset(vocabulary->context);
	vocabulary->last_stored = vocabulary->options->last_word;
	strtab_init(&vocabulary->words, 0);
	memset(&vocabulary->pending, 0, sizeof(vocabulary->pending));
	array_reserve(&vocabulary->pending, 1);
	MemoryContextSwitchTo(caller);
}

void
vocabulary_begin(Vocabulary *vocabulary, Str space, SpaceOptions *options, JournalWriter *journal)
{
	*vocabulary = (Vocabulary){
		space, options, journal,
		AllocSetContextCreate(CurrentMemoryContext, "lexsem vocabulary", ALLOCSET_DEFAULT_SIZES)};
	array_reserve(&vocabulary->emptied, 1); /* so that it outlives the batches */
	forget_pending(vocabulary);
}

static void
write_pending_to_journal(const Vocabulary *vocabulary)
{
	for (uint32 id = 0; id < vocabulary->pending.count; id++)
	{
		PendingWord pending = vocabulary->pending.items[id];
		Str word = strtab_string(&vocabulary->words, id);

		if (pending.number > vocabulary->last_stored)
			journal_add_word(vocabulary->journal, word, word_key(word), pending.number);
		journal_add_frequency(vocabulary->journal, pending.number, pending.change, 1);
	}
}

static void
write_pending_to_table(const Vocabulary *vocabulary)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(vocabulary->space);

	for (uint32 id = 0; id < vocabulary->pending.count; id++)
	{
		PendingWord pending = vocabulary->pending.items[id];
		Str word = strtab_string(&vocabulary->words, id);

		if (pending.number <= vocabulary->last_stored && find_number(writer, name, pending.number))
			update_found(writer, vocabulary->space, pending.change, 1);
		else
			write_word(writer, vocabulary->space, word, word_key(word), pending.number,
					   pending.change);
	}
	writer_close(writer);
}

void
vocabulary_write(Vocabulary *vocabulary)
{
	if (vocabulary->journal->is_open)
		write_pending_to_journal(vocabulary);
	else
		write_pending_to_table(vocabulary);
	forget_pending(vocabulary);
}

/* Writes the journal's words and their counts to the table, but not those that were deleted. */
void
vocabulary_fold(Vocabulary *vocabulary, const Journal *journal)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(vocabulary->space);

	for (size_t i = 0; i < journal->words.count; i++)
	{
		const JournalWord *changed = &journal->words.items[i];

		if (find_number(writer, name, changed->number))
			update_found(writer, vocabulary->space, changed->change, 1);
		else if (changed->new_word != NO_ID)
		{
			Str word = strtab_string(&journal->new_words, changed->new_word);

			write_word(writer, vocabulary->space, word, word_key(word), changed->number,
					   changed->change);
		}
	}
	writer_close(writer);
}

/*
 * Returns the words' numbers, with zero for a word that the space does not have.  If is_old is not
 * NULL, it is set for each word whose row release 0.1.0 wrote.
 */
static uint32 *
find_numbers(const Vocabulary *vocabulary, const Strtab *words, bool *is_old)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	uint32 *numbers = new_zeroed_array(uint32, strtab_count(words) + 1);
	Datum name = str_to_datum(vocabulary->space);

	for (uint32 token = 1; token <= strtab_count(words); token++)
	{
		Str word = strtab_string(words, token - 1);
		uint32 pending = strtab_id(&vocabulary->words, word);

		if (pending != NO_ID)
			numbers[token] = vocabulary->pending.items[pending].number;
		else if (vocabulary->last_stored > 0 && find_word(writer, name, word))
		{
			numbers[token] = found_number(writer);
			if (is_old)
				is_old[token] = found_is_old(writer);
		}
	}
	writer_close(writer);
	journal_look_up(vocabulary->journal, words, numbers);
	return numbers;
}

static uint32
next_word_number(SpaceOptions *options)
{
	if (options->last_word >= MAX_WORD_NUMBER)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a space cannot have more than %d words", MAX_WORD_NUMBER)));
	return ++options->last_word;
}

/*
 * Records additions to the words' counts, and returns their numbers.  New words are numbered in the
 * order in which "words" has them.
 */
uint32 *
vocabulary_add(Vocabulary *vocabulary, const Strtab *words, const WordCounts *changes)
{
	uint32 *numbers = find_numbers(vocabulary, words, NULL);

	for (uint32 token = 1; token <= strtab_count(words); token++)
	{
		uint32 id = strtab_add(&vocabulary->words, strtab_string(words, token - 1));
		PendingWord *pending;

		if (numbers[token] == 0)
			numbers[token] = next_word_number(vocabulary->options);
		if (id == vocabulary->pending.count)
			array_push(&vocabulary->pending, (PendingWord){numbers[token]});
		pending = &vocabulary->pending.items[id];
		pending->change.count += changes[token].count;
		pending->change.documents += changes[token].documents;
		pending->change.merged += changes[token].merged;
	}
	if ((double) (strtab_memory(&vocabulary->words) +
				  vocabulary->pending.count * sizeof(PendingWord)) >
		VOCABULARY_SHARE * maintenance_work_mem * 1024)
		vocabulary_write(vocabulary);
	return numbers;
}

/*
 * Returns the numbers of words that are about to be removed; a missing one is an error.  Sets
 * is_old for each word whose row release 0.1.0 wrote.
 */
uint32 *
vocabulary_look_up(const Vocabulary *vocabulary, const Strtab *words, bool *is_old)
{
	uint32 *numbers = find_numbers(vocabulary, words, is_old);

	for (uint32 token = 1; token <= strtab_count(words); token++)
		if (numbers[token] == 0)
			not_in_space(vocabulary->space, psprintf("The space has no word \"%s\".",
													 strtab_string(words, token - 1).data));
	return numbers;
}

/*
 * Subtracts from the words' counts.  A word whose count reaches zero keeps its row until
 * vocabulary_delete_emptied(), because a later text of the same call may have it again.
 */
void
vocabulary_subtract(Vocabulary *vocabulary, const uint32 *numbers, const WordCounts *changes,
					uint32 nwords)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(vocabulary->space);

	for (uint32 token = 1; token <= nwords; token++)
	{
		if (vocabulary->journal->is_open)
			journal_add_frequency(vocabulary->journal, numbers[token], changes[token], -1);
		else if (!find_number(writer, name, numbers[token]))
			not_in_space(vocabulary->space, "One of its words is missing from lexsem.vocabulary.");
		else if (!is_unused(update_found(writer, vocabulary->space, changes[token], -1)))
			continue;
		array_push(&vocabulary->emptied, numbers[token]);
	}
	writer_close(writer);
}

static void
delete_trained(Table table, const char *index, Datum space, const StrArray *words)
{
	RowWriter *writer = writer_open(table, DENSE_COLUMNS);

	for (size_t i = 0; i < words->count; i++)
		if (writer_find(writer, index, space, str_to_datum(words->items[i])))
			writer_delete(writer);
	writer_close(writer);
}

/* Returns how many of the words it deleted, and moves their numbers to the front. */
static size_t
delete_unused(Vocabulary *vocabulary, uint32 *numbers, size_t count)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(vocabulary->space);
	StrArray words = {};
	Journal journal;

	journal_read_latest(vocabulary->journal, &journal);
	for (size_t i = 0; i < count; i++)
	{
		const JournalWord *changed = journal_find(&journal, numbers[i]);
		bool is_stored = find_number(writer, name, numbers[i]);
		WordCounts counts = is_stored ? found_counts(writer) : (WordCounts){};

		counts.count += changed ? changed->change.count : 0;
		if (!is_unused(counts))
			continue;
		if (is_stored)
		{
			array_push(&words, str_copy(str_from_datum(writer_found(writer, WORD_COLUMN))));
			writer_delete(writer);
		}
		else if (changed && changed->new_word != NO_ID)
		{
			array_push(&words, strtab_string(&journal.new_words, changed->new_word));
			journal_delete_word(vocabulary->journal, numbers[i]);
		}
		else
			continue;
		numbers[words.count - 1] = numbers[i];
	}
	writer_close(writer);
	delete_trained(TABLE_EMBEDDINGS, "embeddings_pkey", name, &words);
	delete_trained(TABLE_TOPIC_WORDS, "topic_words_pkey", name, &words);
	return words.count;
}

/*
 * Deletes from every table the words that are no longer in any text.  Afterwards "emptied" holds
 * just their numbers, sorted.  The pending additions must have been written.
 */
void
vocabulary_delete_emptied(Vocabulary *vocabulary)
{
	uint32 *numbers = vocabulary->emptied.items;
	size_t count = ids_sort_unique(numbers, vocabulary->emptied.count);

	vocabulary->emptied.count = 0;
	for (size_t first = 0; first < count; first += WORDS_DELETED_AT_ONCE)
	{
		MemoryContext caller = MemoryContextSwitchTo(vocabulary->context);
		size_t deleted =
			delete_unused(vocabulary, numbers + first, Min(count - first, WORDS_DELETED_AT_ONCE));

		MemoryContextSwitchTo(caller);
		forget_pending(vocabulary); /* which frees their spellings */
		memmove(numbers + vocabulary->emptied.count, numbers + first, deleted * sizeof(uint32));
		vocabulary->emptied.count += deleted;
	}
}

uint32
next_document_key(SpaceOptions *options)
{
	if (options->last_document == PG_INT32_MAX)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a space cannot number more than %d documents", PG_INT32_MAX)));
	return ++options->last_document;
}
