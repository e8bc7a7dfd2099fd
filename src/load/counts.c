/*
 * counts.c
 *	  Stores a named set of synset counts.
 */
#include "postgres.h"

#include "load/counts.h"

RowWriter *
open_count_writer(void)
{
	return writer_open(TABLE_SYNSET_COUNTS, COLUMNS({"ic", COLUMN_TEXT}, {"synset", COLUMN_TEXT},
													{"count", COLUMN_FLOAT8}));
}

void
write_count(RowWriter *writer, Str ic, Str synset, double count)
{
	writer_str(writer, ic);
	writer_str(writer, synset);
	writer_datum(writer, Float8GetDatum(count));
}

void
require_new_ic(Str ic)
{
	require_new_name(TABLE_SYNSET_COUNTS, "ic", "information content", ic);
}
