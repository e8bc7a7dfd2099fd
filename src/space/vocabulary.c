/*
 * vocabulary.c
 *	  Keeps a space's words, with their keys and counts, in lexsem.vocabulary.
 *
 * A word keeps its row when its count falls to zero, so that its key never changes.  The arrays
 * here are by token: a word's id in its table, plus one.
 */
#include "postgres.h"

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
find_word(RowWriter *writer, Datum space, Str word)
{
	Datum text = str_to_datum(word);
	bool found = writer_find(writer, "vocabulary_pkey", space, text);

	pfree(DatumGetPointer(text));
	return found;
}

/* Returns the words' keys.  New words get theirs in the table's order. */
uint32 *
vocabulary_add(Str space, SpaceOptions *options, const Strtab *words, const WordCounts *changes)
{
	RowWriter *writer = writer_open(TABLE_VOCABULARY, VOCABULARY_COLUMNS);
	uint32 *keys = new_zeroed_array(uint32, strtab_count(words) + 1);
	Datum name = str_to_datum(space);
	bool was_empty = options->last_word == 0;

	for (uint32 token = 1; token <= strtab_count(words); token++)
	{
		Str word = strtab_string(words, token - 1);
		WordCounts old = {0};

		if (!was_empty && find_word(writer, name, word))
		{
			keys[token] = DatumGetUInt32(writer_found(writer, 2));
			old = found_counts(writer);
		}
		else if (options->last_word >= MAX_WORD_KEY)
			ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
							errmsg("a space cannot have more than %d words", MAX_WORD_KEY)));
		else
			keys[token] = ++options->last_word;
		write_word(writer, space, word, keys[token], old, changes[token], 1);
	}
	writer_close(writer);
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
		if (!writer_find(writer, "vocabulary_space_key_key", name, UInt32GetDatum(keys[token])))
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
