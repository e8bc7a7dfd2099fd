/*
 * learned.c
 *	  The rows in which train_lexicon() keeps what it has learned.
 */
#include "postgres.h"

#include "embedding/learned.h"
#include "pg/query.h"

typedef struct LearnedReader
{
	LearnedCallback callback;
	void *state;
} LearnedReader;

/* A lexicon that was never trained uses the training of the nearest one that it extends. */
Training
find_training(const Lexicon *lexicon)
{
	Training training = {};
	uint32 lowest = 0;
	RowReader reader;

	reader_open(&reader, TABLE_TRAININGS, GetActiveSnapshot(),
				COLUMNS({"lexicon", COLUMN_TEXT}, {"corpus", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 level = strtab_id(&lexicon->levels, reader_str(&reader, 0));

		if (level != NO_ID && level >= lowest)
		{
			lowest = level;
			training =
				(Training){strtab_string(&lexicon->levels, level), !reader_is_null(&reader, 1)};
		}
	}
	return training;
}

void
learned_is_damaged(void)
{
	ereport(ERROR, (errcode(ERRCODE_DATA_CORRUPTED),
					errmsg("a row of lexsem.learned is damaged, or from a later release"),
					errhint("Run lexsem.train_lexicon() again.")));
	pg_unreachable();
}

static void
read_row(void *state, QueryRow *row)
{
	const LearnedReader *reader = state;
	Str data = row_str(row, 1);

	if (data.len == 0 || data.data[0] != LEARNED_FORMAT)
		learned_is_damaged();
	reader->callback(reader->state, row_str(row, 0), str_slice(data, 1, data.len));
}

void
learned_read(Training training, const char *part, LearnedCallback callback, void *state)
{
	query_read("SELECT name, data FROM lexsem.learned WHERE lexicon = $1 AND part = $2",
			   PARAMETERS(text_parameter(training.lexicon), text_parameter(str_from_cstring(part))),
			   read_row, &(LearnedReader){callback, state});
}

LearnedWriter
learned_begin(Str lexicon, const char *part)
{
	return (LearnedWriter){
		writer_open(TABLE_LEARNED,
					COLUMNS({"lexicon", COLUMN_TEXT}, {"part", COLUMN_TEXT},
							{"number", COLUMN_INT4}, {"name", COLUMN_TEXT}, {"data", COLUMN_TEXT})),
		lexicon, part};
}

void
learned_write(LearnedWriter *writer, Str name, const void *data, size_t size)
{
	writer->buffer.count = 0;
	array_push(&writer->buffer, LEARNED_FORMAT);
	bytes_append(&writer->buffer, data, size);
	writer_str(writer->rows, writer->lexicon);
	writer_str(writer->rows, str_from_cstring(writer->part));
	writer_datum(writer->rows, Int32GetDatum(++writer->count));
	writer_str(writer->rows, name);
	writer_str(writer->rows, (Str){writer->buffer.items, (int) writer->buffer.count});
}

/* Returns the number of rows. */
int64
learned_end(LearnedWriter *writer)
{
	return writer_close(writer->rows);
}
