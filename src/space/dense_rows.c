/*
 * dense_rows.c
 *	  Stores and reads the dense vectors that are trained on a space: one array for each word.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/array.h"

#include "pg/query.h"
#include "space/dense_rows.h"
#include "space/vocabulary.h"

/*
 * Locks the space and returns its image, which includes what this statement has added so far.  The
 * image is held until the context is deleted.
 */
const Space *
space_for_training(Str name, MemoryContext context)
{
	SpaceDefinition definition;
	const Space *space;

	space_lock(name, &definition);
	CommandCounterIncrement();
	PushActiveSnapshot(GetTransactionSnapshot());
	space = call_site_image(call_site_create(context), &space_image, name);
	PopActiveSnapshot();
	return space;
}

/* Returns the weights, with a row for each kept word and a column for each context in use. */
SparseMatrix
training_matrix(const Space *space, Weighting weighting)
{
	SparseMatrix matrix = space_matrix(space, weighting, NULL);
	uint32 *numbers = new_id_array(matrix.ncolumns);
	uint32 ncolumns = 0;

	if (matrix.starts[matrix.nrows] == 0)
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("the space is empty: no word has a vector"),
				 errhint("Add texts with lexsem.add_corpus(), or lower min_count, which is %d.",
						 space->definition.options.min_count)));

	for (uint32 context = 0; context < space->ncontexts; context++)
		if (space->contexts[context].total > 0)
			numbers[context] = ncolumns++;
	sparse_renumber_columns(&matrix, numbers, ncolumns);
	return matrix;
}

/* Replaces the space's rows in the table.  The matrix has a row for each word that is kept. */
void
dense_rows_store(Table table, Str name, const Space *space, const DenseMatrix *matrix)
{
	RowWriter *writer;

	query_write(psprintf("DELETE FROM lexsem.%s WHERE space = $1", table_name(table)),
				PARAMETERS(text_parameter(name)), NULL, NULL);
	writer = writer_open(table, DENSE_COLUMNS);
	for (uint32 row = 0; row < matrix->nrows; row++)
	{
		Datum vector = floats_to_array(dense_row(matrix, row), (int) matrix->ncolumns);

		writer_str(writer, name);
		writer_str(writer, strtab_string(&space->names, row));
		writer_datum(writer, vector);
		pfree(DatumGetPointer(vector));
	}
	writer_close(writer);
}

/* Rows of words that the space no longer has, or that are now too rare, are left out. */
void
dense_rows_read(DenseRows *rows, Table table, Str name)
{
	const Space *space = rows->space;
	ByteArray values = {};
	IdArray words = {};
	RowReader reader;

	rows->rows = new_id_array(space->nkept);
	reader_open(&reader, table, GetActiveSnapshot(), DENSE_COLUMNS);
	while (reader_next(&reader))
	{
		uint32 word = str_equal(reader_str(&reader, 0), name)
						  ? strtab_id(&space->names, reader_str(&reader, 1))
						  : NO_ID;
		MemoryContext caller;
		ArrayType *vector;

		if (word == NO_ID || reader_is_null(&reader, 2))
			continue;
		caller = MemoryContextSwitchTo(reader.row_context);
		vector = DatumGetArrayTypeP(reader_datum(&reader, 2));
		MemoryContextSwitchTo(caller);
		if (words.count == 0 && ARR_NDIM(vector) == 1)
			rows->matrix.ncolumns = ARR_DIMS(vector)[0];
		if (ARR_NDIM(vector) != 1 || ARR_HASNULL(vector) ||
			(uint32) ARR_DIMS(vector)[0] != rows->matrix.ncolumns ||
			rows->matrix.ncolumns > MAX_DIMENSIONS)
			ereport(ERROR, (errcode(ERRCODE_DATA_CORRUPTED),
							errmsg("the arrays of space \"%.*s\" in lexsem.%s are not alike",
								   STR_ARGS(name), table_name(table))));
		rows->rows[word] = words.count;
		array_push(&words, word);
		bytes_append(&values, ARR_DATA_PTR(vector), rows->matrix.ncolumns * sizeof(float4));
	}
	rows->words = words.items;
	rows->matrix.nrows = words.count;
	rows->matrix.values = (float4 *) values.items;
}

void
dense_rows_layout(Layout *layout, DenseRows *rows)
{
	layout_value(layout, rows->matrix.nrows);
	layout_value(layout, rows->matrix.ncolumns);
	layout_array(layout, rows->matrix.values, (size_t) rows->matrix.nrows * rows->matrix.ncolumns);
	layout_array(layout, rows->words, rows->matrix.nrows);
	layout_array(layout, rows->rows, rows->space->nkept);
}
