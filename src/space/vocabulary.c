/*
 * vocabulary.c
 *	  Keeps a space's words, with their keys and counts, in lexsem.vocabulary.
 *
 * A word keeps its row when its count falls to zero, so that its key never changes.  The arrays
 * here are by token: a word's id in its table, plus one.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "space/vocabulary.h"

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
	return (WordCounts){DatumGetInt64(writer_found(writer, 3)),
						DatumGetInt64(writer_found(writer, 4)),
						DatumGetInt64(writer_found(writer, 5))};
}

static void
write_word(RowWriter *writer, Str space, Str word, uint32 key, WordCounts old, WordCounts change,
		   int sign)
{
	WordCounts counts = {old.count + sign * change.count, old.documents + sign * change.documents,
						 old.merged + sign * change.merged};

	if (counts.count < 0 || counts.documents < 0)
		not_in_space(space,
					 psprintf("The count of \"%.*s\" would fall below zero.", STR_ARGS(word)));
	writer_str(writer, space);
	writer_str(writer, word);
	writer_datum(writer, UInt32GetDatum(key));
	writer_datum(writer, Int64GetDatum(counts.count));
	writer_datum(writer, Int64GetDatum(counts.documents));
	writer_datum(writer, Int64GetDatum(counts.merged));
}

static bool
find_key(RowWriter *writer, Datum space, uint32 key)
{
	return writer_find(writer, "vocabulary_space_key_key", space, UInt32GetDatum(key));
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
vocabulary_begin(Vocabulary *vocabulary, Str space, SpaceOptions *options)
{
	*vocabulary = (Vocabulary){
		space, options,
		AllocSetContextCreate(CurrentMemoryContext, "lexsem vocabulary", ALLOCSET_DEFAULT_SIZES)};
	forget_pending(vocabulary);
}

void
vocabulary_write(Vocabulary *vocabulary)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(vocabulary->space);

	for (uint32 id = 0; id < vocabulary->pending.count; id++)
	{
		PendingWord word = vocabulary->pending.items[id];
		bool is_stored = word.key <= vocabulary->last_stored && find_key(writer, name, word.key);

		write_word(writer, vocabulary->space, strtab_string(&vocabulary->words, id), word.key,
				   is_stored ? found_counts(writer) : (WordCounts){0}, word.change, 1);
	}
	writer_close(writer);
	forget_pending(vocabulary);
}

static uint32
key_for(Vocabulary *vocabulary, RowWriter *finder, Datum name, Str word)
{
	if (vocabulary->last_stored > 0 && find_word(finder, name, word))
		return DatumGetUInt32(writer_found(finder, 2));
	if (vocabulary->options->last_word >= MAX_WORD_KEY)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a space cannot have more than %d words", MAX_WORD_KEY)));
	return ++vocabulary->options->last_word;
}

/* Returns the words' keys.  New words get theirs in the table's order. */
uint32 *
vocabulary_add(Vocabulary *vocabulary, const Strtab *words, const WordCounts *changes)
{
	RowWriter *finder = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	uint32 *keys = new_zeroed_array(uint32, strtab_count(words) + 1);
	Datum name = str_to_datum(vocabulary->space);

	for (uint32 token = 1; token <= strtab_count(words); token++)
	{
		Str word = strtab_string(words, token - 1);
		uint32 id = strtab_add(&vocabulary->words, word);
		PendingWord *pending;

		if (id == vocabulary->pending.count)
			array_push(&vocabulary->pending,
					   (PendingWord){key_for(vocabulary, finder, name, word)});
		pending = &vocabulary->pending.items[id];
		pending->change.count += changes[token].count;
		pending->change.documents += changes[token].documents;
		pending->change.merged += changes[token].merged;
		keys[token] = pending->key;
	}
	writer_close(finder);
	if ((double) (strtab_memory(&vocabulary->words) +
				  vocabulary->pending.count * sizeof(PendingWord)) >
		VOCABULARY_SHARE * maintenance_work_mem * 1024)
		vocabulary_write(vocabulary);
	return keys;
}

/* The keys of words that are to be removed, and so must be there. */
uint32 *
vocabulary_look_up(Str space, const Strtab *words)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	uint32 *keys = new_zeroed_array(uint32, strtab_count(words) + 1);
	Datum name = str_to_datum(space);

	for (uint32 token = 1; token <= strtab_count(words); token++)
	{
		if (!find_word(writer, name, strtab_string(words, token - 1)))
			not_in_space(space, psprintf("The space has no word \"%s\".",
										 strtab_string(words, token - 1).data));
		keys[token] = DatumGetUInt32(writer_found(writer, 2));
	}
	writer_close(writer);
	return keys;
}

void
vocabulary_subtract(Str space, const uint32 *keys, const WordCounts *changes, uint32 nwords)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	Datum name = str_to_datum(space);

	for (uint32 token = 1; token <= nwords; token++)
	{
		if (!find_key(writer, name, keys[token]))
			not_in_space(space, "One of its words is missing from lexsem.vocabulary.");
		write_word(writer, space, str_from_datum(writer_found(writer, 1)), keys[token],
				   found_counts(writer), changes[token], -1);
	}
	writer_close(writer);
}

uint32
next_document_key(SpaceOptions *options)
{
	if (options->last_document == PG_INT32_MAX)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a space cannot number more than %d documents", PG_INT32_MAX)));
	return ++options->last_document;
}
