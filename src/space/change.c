/*
 * change.c
 *	  Begins and ends a change to a space's counts, and folds the journal into the large tables.
 *
 * A call writes to the journal for as long as its batches are small and the journal has room.
 * Otherwise it folds the journal first, and writes the rest to the large tables.  A fold takes time
 * in proportion to the journal, so many small changes take linear time in all.
 */
#include "postgres.h"

#include "space/change.h"
#include "space/segments.h"

/* Locks out other writers until the transaction ends. */
void
space_change_begin(SpaceChange *change, Str space)
{
	static const Table written[] = {TABLE_VOCABULARY, TABLE_COUNT_BLOCKS};

	change->space = space;
	space_lock(space, &change->definition);

	/* The journal is written with its owner's rights, for a role that could write these instead. */
	for (size_t i = 0; i < lengthof(written); i++)
		table_require(written[i], table_oid(written[i]), ACL_INSERT);
	journal_begin(&change->journal, space, &change->definition.options);
	vocabulary_begin(&change->vocabulary, space, &change->definition.options, &change->journal);
}

/* Moves the journal's contents to the large tables.  The rest of the change goes there too. */
void
space_change_fold(SpaceChange *change)
{
	Journal journal;
	IdArray numbers = {};
	CountRow row = {};
	SegmentWriter *writer;

	if (!change->journal.is_open)
		return;
	journal_read_latest(&change->journal, &journal);
	journal_clear(&change->journal);
	vocabulary_fold(&change->vocabulary, &journal);

	for (size_t i = 0; i < journal.words.count; i++)
		array_push(&numbers, journal.words.items[i].number);
	ids_sort(numbers.items, numbers.count);
	writer = segment_begin(change->space);
	for (size_t i = 0; i < numbers.count; i++)
	{
		journal_cells(&journal, journal_find(&journal, numbers.items[i]), &row);
		row_normalize(&row);
		segment_add_row(writer, numbers.items[i], &row);
	}
	segment_end(writer);
}

void
space_change_end(SpaceChange *change)
{
	vocabulary_write(&change->vocabulary);
	vocabulary_delete_emptied(&change->vocabulary);
	journal_end(&change->journal, &change->definition.options);
}
