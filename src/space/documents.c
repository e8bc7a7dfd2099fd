/*
 * documents.c
 *	  Keeps the texts that may have to be taken out of a space again.
 *
 * These are the texts that have ids, and all those of a document space.  One is stored as a version
 * byte and a varint for each token: its word's key, or zero.
 */
#include "postgres.h"

#include "core/query.h"
#include "space/documents.h"
#include "space/vocabulary.h"

#define TOKENS_VERSION 1

/* The result replaces what the buffer held. */
static Str
encode_text(const TokenBatch *batch, BatchText text, ByteArray *buffer)
{
	char *out;

	buffer->count = 0;
	array_reserve(buffer, (size_t) (text.end - text.start) * 5 + 1);
	out = buffer->items;
	*out++ = TOKENS_VERSION;
	for (uint32 i = text.start; i < text.end; i++)
		out = varint_put(out, batch->keys[batch->tokens.items[i]]);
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
 * A text takes the place, and the key, of a stored one with its id.  An empty one just deletes
 * it.
 */
void
documents_store(Str space, SpaceOptions *options, Batch *batch, TextRemover remove, void *state)
{
	RowWriter *writer = writer_open(TABLE_DOCUMENTS, DOCUMENT_COLUMNS);
	Datum name = str_to_datum(space);
	bool was_empty = options->last_document == 0;
	ByteArray buffer = {0};

	for (uint32 i = 0; i < batch->texts.texts.count; i++)
	{
		BatchText *text = &batch->texts.texts.items[i];
		Str id = text->id == NO_ID ? NULL_STR : strtab_string(&batch->ids, text->id);

		if (id.data ? batch->text_of_id.items[text->id] != i : options->context != CONTEXT_DOCUMENT)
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

typedef struct Matching
{
	TokenBatch *batch;
	Strtab encodings;
	IdArray first_text; /* by encoding: a list, through next_text, of those not matched yet */
	uint32 *next_text;
} Matching;

static void
match_stored(void *state, QueryRow *row)
{
	Matching *matching = state;
	uint32 encoding = strtab_id(&matching->encodings, row_str(row, 1));
	uint32 text = encoding == NO_ID ? NO_ID : matching->first_text.items[encoding];

	if (text == NO_ID)
		return;
	matching->batch->texts.items[text].key = (uint32) row_int64(row, 0);
	matching->first_text.items[encoding] = matching->next_text[text];
}

/* For texts that are removed without ids: each takes a stored one with the same words along. */
void
documents_delete_matching(Str space, const SpaceOptions *options, Batch *batch)
{
	TokenBatch *texts = &batch->texts;
	Matching matching = {texts, .next_text = new_array(uint32, texts->texts.count)};
	Datum name = str_to_datum(space);
	ByteArray buffer = {0};
	RowWriter *writer;

	strtab_init(&matching.encodings, 0);
	for (uint32 i = 0; i < texts->texts.count; i++)
	{
		uint32 encoding =
			strtab_add(&matching.encodings, encode_text(texts, texts->texts.items[i], &buffer));

		if (encoding == matching.first_text.count)
			array_push(&matching.first_text, NO_ID);
		matching.next_text[i] = matching.first_text.items[encoding];
		matching.first_text.items[encoding] = i;
	}
	query_write(
		"SELECT key, tokens FROM lexsem.documents WHERE space = $1 AND tokens IS NOT NULL ORDER BY key DESC",
		PARAMETERS(text_parameter(space)), match_stored, &matching);

	writer = writer_open(TABLE_DOCUMENTS, DOCUMENT_COLUMNS);
	for (uint32 i = 0; i < texts->texts.count; i++)
	{
		uint32 key = texts->texts.items[i].key;

		if (key != 0 && writer_find(writer, "documents_pkey", name, UInt32GetDatum(key)))
			writer_delete(writer);
		else if (options->context == CONTEXT_DOCUMENT)
			not_in_space(space, "No document has the same words.");
	}
	writer_close(writer);
}
