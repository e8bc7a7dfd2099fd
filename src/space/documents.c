/*
 * documents.c
 *	  Keeps the texts that may have to be taken out of a space again.
 *
 * These are the texts that have ids, and all those of a document space.  One is stored as a version
 * byte and a varint for each token: its word's number, or zero.  Of other texts only a fingerprint
 * is kept.
 */
#include "postgres.h"

#include "pg/query.h"
#include "space/documents.h"
#include "space/fingerprints.h"
#include "space/vocabulary.h"

#define TOKENS_VERSION 1

/* Encodes a text for storage.  It overwrites the buffer. */
static Str
encode_text(const TokenBatch *batch, BatchText text, ByteArray *buffer)
{
	char *out;

	buffer->count = 0;
	array_reserve(buffer, (size_t) (text.end - text.start) * 5 + 1);
	out = buffer->items;
	*out++ = TOKENS_VERSION;
	for (uint32 i = text.start; i < text.end; i++)
		out = varint_put(out, batch->numbers[batch->tokens.items[i]]);
	return (Str){buffer->items, (int) (out - buffer->items)};
}

static void
remove_found(RowWriter *writer, Str id, TextRemover remove, void *state)
{
	Datum stored = writer_found(writer, 3);
	struct varlena *copy;
	const uint8 *bytes;

	if (stored == (Datum) 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("cannot replace or remove document \"%.*s\"", STR_ARGS(id)),
						errdetail("Its counts came through lexsem.add_counts().")));
	copy = PG_DETOAST_DATUM_COPY(stored);
	bytes = (const uint8 *) VARDATA(copy);
	if (VARSIZE(copy) == VARHDRSZ || bytes[0] != TOKENS_VERSION)
		counts_are_damaged();
	remove(state, DatumGetUInt32(writer_found(writer, 2)),
		   (ByteCursor){bytes + 1, bytes + VARSIZE(copy) - VARHDRSZ});
	pfree(copy);
}

/*
 * Stores the batch's texts.  A text replaces a stored one with the same id and takes over its key;
 * an empty text only deletes it.  "remove" is called for each text that is replaced or deleted.
 */
void
documents_store(Str space, SpaceOptions *options, TextBatch *batch, TextRemover remove, void *state)
{
	Datum name = str_to_datum(space);
	bool was_empty = options->last_document == 0;
	ByteArray buffer = {};
	RowWriter *writer;

	/* Either all of a batch's texts have ids, or none has. */
	if (strtab_count(&batch->ids) == 0 && options->context != CONTEXT_DOCUMENT)
	{
		fingerprints_store(space, &batch->texts);
		return;
	}
	writer = writer_open(TABLE_DOCUMENTS, DOCUMENT_COLUMNS);
	for (uint32 i = 0; i < batch->texts.texts.count; i++)
	{
		BatchText *text = &batch->texts.texts.items[i];
		Str id = text->id == NO_ID ? NULL_STR : strtab_string(&batch->ids, text->id);

		if (id.data && batch->text_of_id.items[text->id] != i)
			continue;
		if (id.data && !was_empty &&
			writer_find(writer, "documents_id_space_key", str_to_datum(id), name))
		{
			text->key = DatumGetUInt32(writer_found(writer, 2));
			remove_found(writer, id, remove, state);
			if (text->start == text->end)
				writer_delete(writer);
		}
		if (text->start == text->end)
			continue;
		if (text->key == 0)
			text->key = next_document_key(options);
		writer_str(writer, space);
		writer_str(writer, id);
		writer_datum(writer, UInt32GetDatum(text->key));
		writer_str(writer, encode_text(&batch->texts, *text, &buffer));
	}
	writer_close(writer);
}

/* Pairs the texts that are to be removed with the records of texts that were added. */
typedef struct TextMatching
{
	TokenBatch *batch;
	bool *is_matched; /* by text */
	size_t unmatched;
	int64 other_records; /* those that were read and match no text */

	/* For each record, a list through next_text of the unmatched texts that would have it. */
	Strtab records;
	IdArray first_text;
	uint32 *next_text;
} TextMatching;

static void
list_unmatched(TextMatching *matching, Str (*record_of)(const TokenBatch *, BatchText, ByteArray *))
{
	const TokenBatch *batch = matching->batch;
	ByteArray buffer = {};

	strtab_init(&matching->records, 0);
	matching->first_text.count = 0;
	for (uint32 i = 0; i < batch->texts.count; i++)
	{
		uint32 record;

		if (matching->is_matched[i])
			continue;
		record = strtab_add(&matching->records, record_of(batch, batch->texts.items[i], &buffer));
		if (record == matching->first_text.count)
			array_push(&matching->first_text, NO_ID);
		matching->next_text[i] = matching->first_text.items[record];
		matching->first_text.items[record] = i;
	}
}

/*
 * Finds an unmatched text that has this record, and marks it as matched.  NO_ID if there is none.
 */
static uint32
match_record(TextMatching *matching, Str bytes)
{
	uint32 record = strtab_id(&matching->records, bytes);
	uint32 text = record == NO_ID ? NO_ID : matching->first_text.items[record];

	if (text == NO_ID)
		return NO_ID;
	matching->first_text.items[record] = matching->next_text[text];
	matching->is_matched[text] = true;
	matching->unmatched--;
	return text;
}

static bool
match_fingerprint(void *matching, Str fingerprint)
{
	return match_record(matching, fingerprint) != NO_ID;
}

/* (key, tokens) */
static void
match_stored(void *state, QueryRow *row)
{
	TextMatching *matching = state;
	uint32 text = match_record(matching, row_str(row, 1));

	if (text == NO_ID)
		matching->other_records++;
	else
		matching->batch->texts.items[text].key = (uint32) row_int64(row, 0);
}

static void
delete_stored(Str space, TextMatching *matching)
{
	const TokenBatch *batch = matching->batch;
	Datum name = str_to_datum(space);
	RowWriter *writer;

	list_unmatched(matching, encode_text);
	query_write(
		"SELECT key, tokens FROM lexsem.documents WHERE space = $1 AND tokens IS NOT NULL ORDER BY key DESC",
		PARAMETERS(text_parameter(space)), match_stored, matching);

	writer = writer_open(TABLE_DOCUMENTS, DOCUMENT_COLUMNS);
	for (uint32 i = 0; i < batch->texts.count; i++)
	{
		uint32 key = batch->texts.items[i].key;

		if (key != 0 && writer_find(writer, "documents_pkey", name, UInt32GetDatum(key)))
			writer_delete(writer);
	}
	writer_close(writer);
}

/*
 * Release 0.1.0 kept no fingerprints.  A text without a record can be one that it counted only if
 * the space has more texts than records, and if that release had all of the text's words.
 */
static bool
unmatched_may_be_old(const TextMatching *matching, const SpaceOptions *options, const bool *is_old)
{
	const TokenBatch *batch = matching->batch;

	if (options->context == CONTEXT_DOCUMENT ||
		options->documents < matching->other_records + (int64) batch->texts.count)
		return false;
	for (uint32 t = 0; t < batch->texts.count; t++)
	{
		BatchText text = batch->texts.items[t];

		for (uint32 i = text.start; i < text.end && !matching->is_matched[t]; i++)
			if (batch->tokens.items[i] != UNCOUNTED_TOKEN && !is_old[batch->tokens.items[i]])
				return false;
	}
	return true;
}

/*
 * Handles texts that are removed without ids.  For each, it deletes the record of one added text
 * that has the same words.  A text without a record is an error, unless release 0.1.0 may have
 * counted it; the function then returns false.  "is_old" comes from vocabulary_look_up().
 */
bool
documents_delete_matching(Str space, const SpaceOptions *options, TextBatch *batch,
						  const bool *is_old)
{
	size_t count = batch->texts.texts.count;
	TextMatching matching = {&batch->texts, new_zeroed_array(bool, count), count,
							 .next_text = new_array(uint32, count)};

	if (options->context != CONTEXT_DOCUMENT)
	{
		list_unmatched(&matching, text_fingerprint);
		matching.other_records = fingerprints_delete(space, match_fingerprint, &matching);
	}
	if (matching.unmatched > 0)
		delete_stored(space, &matching);
	if (matching.unmatched > 0 && !unmatched_may_be_old(&matching, options, is_old))
		not_in_space(space, "No text that lexsem.add_corpus() counted has the same words.");
	return matching.unmatched == 0;
}
