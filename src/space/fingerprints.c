/*
 * fingerprints.c
 *	  Remembers which texts were counted without ids, so that no other text can be removed.
 *
 * A text's fingerprint is a 64-bit hash of its words' numbers.  A row for each text would slow
 * counting down, so they are packed into blocks.  A block is a version byte and then the
 * fingerprints, each with its most significant byte first.  The blocks stay in lexsem.space_journal
 * for good, because there a change to one does not make readers compile the whole space.
 */
#include "postgres.h"

#include "port/pg_bswap.h"

#include "pg/query.h"
#include "space/fingerprints.h"

#define BLOCK_VERSION 1
#define BLOCK_BYTES ((size_t) 64 * 1024)
#define FINGERPRINT_BYTES ((int) sizeof(uint64))

#define OF_SPACE " WHERE kind = 'fingerprints' AND space = $1"

/* Fingerprints are stored, so this function must never change.  It overwrites the buffer. */
Str
text_fingerprint(const TokenBatch *batch, BatchText text, ByteArray *buffer)
{
	uint64 hash = UINT64CONST(0x243F6A8885A308D3);

	for (uint32 i = text.start; i < text.end; i++)
	{
		hash = (hash ^ batch->numbers[batch->tokens.items[i]]) * UINT64CONST(0x9E3779B97F4A7C15);
		hash ^= hash >> 32;
	}
	hash = pg_hton64(hash);
	buffer->count = 0;
	bytes_append(buffer, &hash, FINGERPRINT_BYTES);
	return (Str){buffer->items, FINGERPRINT_BYTES};
}

static Parameter
block_parameter(const ByteArray *block)
{
	return (Parameter){BYTEAOID, str_to_datum((Str){block->items, (int) block->count}), false};
}

/* Stores the fingerprint of each text of the batch.  The caller must have locked the space. */
void
fingerprints_store(Str space, const TokenBatch *batch)
{
	ByteArray buffer = {};
	ByteArray block = {};

	for (size_t i = 0; i < batch->texts.count; i++)
	{
		if (block.count == 0)
			array_push(&block, BLOCK_VERSION);
		bytes_append(&block, text_fingerprint(batch, batch->texts.items[i], &buffer).data,
					 FINGERPRINT_BYTES);
		if (block.count < BLOCK_BYTES && i + 1 < batch->texts.count)
			continue;
		query_write_private(TABLE_SPACE_JOURNAL,
							"INSERT INTO lexsem.space_journal (kind, space, data, number)"
							" VALUES ('fingerprints', $1, $2, coalesce((SELECT number + 1"
							" FROM lexsem.space_journal" OF_SPACE
							" ORDER BY space_journal.number DESC LIMIT 1), 0))",
							PARAMETERS(text_parameter(space), block_parameter(&block)), NULL, NULL);
		block.count = 0;
	}
}

typedef struct FingerprintDeletion
{
	Parameter space;
	FingerprintFilter filter;
	void *state;
	ByteArray kept; /* of the current block */
	int64 remaining;
} FingerprintDeletion;

/* (number, data) */
static void
filter_block(void *state, QueryRow *row)
{
	FingerprintDeletion *deletion = state;
	Parameter number = INT8_PARAMETER(row_int64(row, 0));
	Str data = row_str(row, 1);
	Parameter kept;

	if (data.len % FINGERPRINT_BYTES != 1 || data.data[0] != BLOCK_VERSION)
		counts_are_damaged();
	deletion->kept.count = 0;
	array_push(&deletion->kept, BLOCK_VERSION);
	for (int at = 1; at < data.len; at += FINGERPRINT_BYTES)
		if (!deletion->filter(deletion->state, str_slice(data, at, at + FINGERPRINT_BYTES)))
			bytes_append(&deletion->kept, data.data + at, FINGERPRINT_BYTES);
	deletion->remaining += (int64) deletion->kept.count / FINGERPRINT_BYTES;
	if (deletion->kept.count == (size_t) data.len)
		return;

	kept = block_parameter(&deletion->kept);
	query_write_private(TABLE_SPACE_JOURNAL,
						deletion->kept.count == 1
							? "DELETE FROM lexsem.space_journal" OF_SPACE " AND number = $2"
							: "UPDATE lexsem.space_journal SET data = $3" OF_SPACE
							  " AND number = $2",
						PARAMETERS(deletion->space, number, kept), NULL, NULL);
	pfree(DatumGetPointer(kept.value));
}

/* Offers each stored fingerprint to the filter.  Returns how many remain. */
int64
fingerprints_delete(Str space, FingerprintFilter filter, void *state)
{
	FingerprintDeletion deletion = {text_parameter(space), filter, state};

	query_write_private(TABLE_SPACE_JOURNAL,
						"SELECT number, data FROM lexsem.space_journal" OF_SPACE,
						PARAMETERS(deletion.space), filter_block, &deletion);
	return deletion.remaining;
}
