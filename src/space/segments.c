/*
 * segments.c
 *	  Writes, reads and merges the segments in lexsem.count_blocks.
 *
 * A segment is cut into blocks between rows.  A block is a version byte and then, for each row,
 * the word's number, the length of its cells, and the cells (rows.c).  All numbers are varints.
 * Segments are numbered from zero.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "pg/arguments.h"
#include "pg/query.h"
#include "pg/tables.h"
#include "space/segments.h"

#define BLOCK_VERSION 1
#define BLOCK_BYTES ((size_t) 256 * 1024)

/*
 * Segments whose sizes are within a factor of 2^TIER_FACTOR_LOG2 form a tier.  When a tier has
 * TIER_SEGMENTS of them, they are merged into one.
 */
#define TIER_FACTOR_LOG2 2
#define TIER_SEGMENTS 4

struct SegmentWriter
{
	Str space;
	int64 segment;
	int32 blocks;
	ByteArray block;
	ByteArray cells;
};

typedef struct Segment
{
	int64 id;
	int64 bytes;
	int32 nblocks;

	/* While it is read. */
	int32 next_block;
	ByteArray block;
	ByteCursor rest;
	uint32 word; /* NO_ID at the end */
	ByteCursor cells;
} Segment;

typedef ARRAY_OF(Segment) Segments;

static void
add_segment(void *segments, QueryRow *row)
{
	array_push((Segments *) segments,
			   (Segment){row_int64(row, 0), row_int64(row, 1), (int32) row_int64(row, 2)});
}

static void
run_query(bool latest, const char *sql, const Parameter *parameters, RowCallback callback,
		  void *state)
{
	if (latest)
		query_write(sql, parameters, callback, state);
	else
		query_read_private(TABLE_COUNT_BLOCKS, sql, parameters, callback, state);
}

/* Lists a space's segments, the smallest first. */
static Segments
list_segments(Str space, bool latest)
{
	Segments segments = {};

	run_query(latest,
			  "SELECT segment, sum(octet_length(data)), max(block) + 1 FROM lexsem.count_blocks"
			  " WHERE space = $1 GROUP BY segment ORDER BY 2, 1",
			  PARAMETERS(text_parameter(space)), add_segment, &segments);
	return segments;
}

/* The caller must have locked the space. */
SegmentWriter *
segment_begin(Str space)
{
	SegmentWriter *writer = palloc0(sizeof(SegmentWriter));
	Segments others = list_segments(space, true);

	writer->space = space;
	for (size_t i = 0; i < others.count; i++)
		writer->segment = Max(writer->segment, others.items[i].id + 1);
	return writer;
}

static void
write_block(SegmentWriter *writer)
{
	RowWriter *rows =
		writer_open(TABLE_COUNT_BLOCKS, COLUMNS({"space", COLUMN_TEXT}, {"segment", COLUMN_INT8},
												{"block", COLUMN_INT4}, {"data", COLUMN_TEXT}));

	if (writer->block.count >= MaxAllocSize / 2)
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED), errmsg("a word has too many contexts")));
	writer_str(rows, writer->space);
	writer_datum(rows, Int64GetDatum(writer->segment));
	writer_datum(rows, Int32GetDatum(writer->blocks++));
	writer_str(rows, (Str){writer->block.items, (int) writer->block.count});
	writer_close(rows);
	writer->block.count = 0;
}

/* Appends a word's row to a SegmentWriter.  This is a RowVisitor. */
void
segment_add_row(void *state, uint32 word, const CountRow *row)
{
	SegmentWriter *writer = state;
	char header[2 * VARINT_MAX_BYTES];

	if (row->count == 0)
		return;
	if (writer->block.count == 0)
		array_push(&writer->block, BLOCK_VERSION);
	writer->cells.count = 0;
	row_encode(row->items, row->count, 0, &writer->cells);
	bytes_append(&writer->block, header,
				 varint_put(varint_put(header, word), writer->cells.count) - header);
	bytes_append(&writer->block, writer->cells.items, writer->cells.count);
	if (writer->block.count >= BLOCK_BYTES)
		write_block(writer);
}

void
segment_end(SegmentWriter *writer)
{
	if (writer->block.count > 0)
		write_block(writer);
	array_free(writer->block.items);
	array_free(writer->cells.items);
}

static void
take_block(void *state, QueryRow *row)
{
	Str data = row_str(row, 0);

	bytes_append(&((Segment *) state)->block, data.data, data.len);
}

static void
next_row(Segment *segment, Str space, bool latest)
{
	uint64 word;
	uint64 len;

	if (segment->rest.at == segment->rest.end)
	{
		if (segment->next_block >= segment->nblocks)
		{
			segment->word = NO_ID;
			return;
		}
		segment->block.count = 0;
		run_query(
			latest,
			"SELECT data FROM lexsem.count_blocks WHERE (space, segment, block) = ($1, $2, $3)",
			PARAMETERS(text_parameter(space), INT8_PARAMETER(segment->id),
					   INT4_PARAMETER(segment->next_block++)),
			take_block, segment);
		if (segment->block.count == 0 || segment->block.items[0] != BLOCK_VERSION)
			counts_are_damaged();
		segment->rest.at = (const uint8 *) segment->block.items + 1;
		segment->rest.end = (const uint8 *) segment->block.items + segment->block.count;
	}
	word = varint_get(&segment->rest);
	len = varint_get(&segment->rest);
	if (word <= segment->word || word > PG_INT32_MAX ||
		len > (uint64) (segment->rest.end - segment->rest.at))
		counts_are_damaged();
	segment->word = word;
	segment->cells = (ByteCursor){segment->rest.at, segment->rest.at + len};
	segment->rest.at += len;
}

/* Adds up the segments, and calls "visit" for each word.  It holds one block of each at a time. */
static void
merge(Str space, bool latest, Segment *segments, size_t count, RowVisitor visit, void *state)
{
	CountRow rows[3] = {};
	CountRow *sum = &rows[0];
	CountRow *spare = &rows[1];

	for (size_t i = 0; i < count; i++)
		next_row(&segments[i], space, latest);
	for (;;)
	{
		uint32 word = NO_ID;

		CHECK_FOR_INTERRUPTS();
		for (size_t i = 0; i < count; i++)
			word = Min(word, segments[i].word);
		if (word == NO_ID)
			break;

		sum->count = 0;
		for (size_t i = 0; i < count; i++)
		{
			CountRow *earlier = sum;

			if (segments[i].word != word)
				continue;
			if (sum->count == 0)
				row_decode(segments[i].cells, 0, sum);
			else
			{
				row_decode(segments[i].cells, 0, &rows[2]);
				row_add(earlier, &rows[2], spare);
				sum = spare;
				spare = earlier;
			}
			next_row(&segments[i], space, latest);
		}
		if (sum->count > 0)
			visit(state, word, sum);
	}
	for (size_t i = 0; i < count; i++)
		array_free(segments[i].block.items);
	for (size_t i = 0; i < lengthof(rows); i++)
		array_free(rows[i].items);
}

/*
 * Calls "visit" with each word's counts.  They are read under the statement's snapshot or, if
 * "latest" is set, with all that has been written since.
 */
void
segments_read(Str space, bool latest, RowVisitor visit, void *state)
{
	Segments segments = list_segments(space, latest);

	merge(space, latest, segments.items, segments.count, visit, state);
}

static int
tier_of(const Segment *segment)
{
	return pg_leftmost_one_pos64(segment->bytes | BLCKSZ) / TIER_FACTOR_LOG2;
}

/* Merges one full tier, and returns false if there is none. */
static bool
merge_a_tier(Str space)
{
	Segments segments = list_segments(space, true);

	for (size_t first = 0; first + TIER_SEGMENTS <= segments.count; first++)
	{
		Segment *tier = segments.items + first;
		SegmentWriter *writer;

		if (tier_of(&tier[0]) != tier_of(&tier[TIER_SEGMENTS - 1]))
			continue;
		writer = segment_begin(space);
		merge(space, true, tier, TIER_SEGMENTS, segment_add_row, writer);
		segment_end(writer);
		for (int i = 0; i < TIER_SEGMENTS; i++)
			query_write("DELETE FROM lexsem.count_blocks WHERE (space, segment) = ($1, $2)",
						PARAMETERS(text_parameter(space), INT8_PARAMETER(tier[i].id)), NULL, NULL);
		return true;
	}
	return false;
}

/* Merges segments until their number is logarithmic.  The caller must have locked the space. */
void
segments_compact(Str space)
{
	while (merge_a_tier(space))
		CHECK_FOR_INTERRUPTS();
}
