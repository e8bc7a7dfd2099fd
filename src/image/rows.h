/*
 * rows.h
 *	  Reads the rows that belong in one image, by the indexes on "loaded" and "lexicon".
 */
#ifndef LEXSEM_IMAGE_ROWS_H
#define LEXSEM_IMAGE_ROWS_H

#include "image/scope.h"

/* The tables whose rows can give the taxonomy a synset or a link. */
#define STRUCTURE_TABLES                                                                           \
	(TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(TABLE_SENSES) | TABLE_BIT(TABLE_GLOSSES) |               \
	 TABLE_BIT(TABLE_RELATIONS) | TABLE_BIT(TABLE_SENSE_RELATIONS))

/* The tables that have the column "loaded". */
#define LAYERED_TABLES (STRUCTURE_TABLES | TABLE_BIT(TABLE_FORMS))

/* The tables whose tokens each cover some lexicons. */
#define TABLES_BY_LEXICON                                                                          \
	(LAYERED_TABLES | TABLE_BIT(TABLE_LEXICONS) | TABLE_BIT(TABLE_TRAININGS) |                     \
	 TABLE_BIT(TABLE_LEARNED) | TABLE_BIT(TABLE_BLOCKED_EXPANSIONS))

/* Opens a reader on the rows of a set that belong to the scope's layer. */
extern void open_rows(RowReader *reader, const ImageScope *scope, RowSet set, Table table,
					  const Column *columns);

/* The lexicons whose rows are in a set, apart from the shared ones in a set of visible rows. */
extern IdArray row_set_lexicons(const ImageScope *scope, RowSet set);

/* Roughly how many rows an image reads itself.  It stops counting at "most". */
extern uint32 count_rows(const ImageScope *scope, uint32 most);

extern bool lexicon_has_senses(Str lexicon, bool loaded, Snapshot snapshot);

/* These skip through the lexicons of a table.  NULL_STR comes before every name. */
extern void open_by_lexicon(RowReader *reader, Table table, Snapshot snapshot,
							const Column *columns);
extern void seek_lexicons_after(RowReader *reader, bool loaded, Str lexicon);

static inline bool
row_set_is_shared(RowSet set)
{
	return set == ROWS_VISIBLE || set == ROWS_TAGGED;
}

#endif
