/*
 * offsets.c
 *	  Finds the synsets that IC and OMW files name by their offsets in WordNet 3.0.
 */
#include "postgres.h"

#include "lexicon/identifiers.h"
#include "load/offsets.h"
#include "pg/query.h"

#define OFFSET_BYTES 10

static void
add_offset(void *state, QueryRow *row)
{
	Offsets *offsets = state;

	if (strtab_add(&offsets->offsets, canonical_identifier(row_str(row, 0), &offsets->buffer)) ==
		offsets->synsets.count)
		array_push(&offsets->synsets, str_copy(row_str(row, 1)));
}

/*
 * Reads a lexicon's offsets.  If none is named, it takes the loaded WordNet 3.0, since other
 * versions have different offsets.
 */
Offsets *
read_offsets(Str lexicon)
{
	Offsets *offsets = palloc0(sizeof(Offsets));

	strtab_init(&offsets->offsets, 0);
	query_write(
		"SELECT source_id, synset FROM lexsem.synsets"
		" WHERE source_id ~ '^[0-9]{8}-[nvasr]$' AND lexicon = coalesce($1,"
		"  (SELECT lexicon FROM lexsem.lexicons WHERE version = '3.0'"
		"   ORDER BY isolated, format = 'wordnet' IS NOT TRUE, lexicon <> 'default', lexicon LIMIT 1),"
		"  (SELECT 'default' WHERE NOT EXISTS (SELECT FROM lexsem.lexicons"
		"   WHERE lexicon = 'default' AND format = 'wordnet' AND version IS NOT NULL)))",
		PARAMETERS(text_parameter(lexicon)), add_offset, offsets);
	if (offsets->synsets.count == 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						lexicon.data ? errmsg("lexicon \"%.*s\" has no synsets with offsets",
											  STR_ARGS(lexicon))
									 : errmsg("this file needs WordNet 3.0, which is not loaded"),
						errhint("Run SELECT lexsem.load_wordnet() first, or name the lexicon whose "
								"offsets the file uses as \"wordnet\".")));
	return offsets;
}

/* Returns NO_ID if no synset has the offset, and raises an error if it is not an offset at all. */
uint32
find_offset(Offsets *offsets, Str offset, Place place)
{
	Str canonical = canonical_identifier(offset, &offsets->buffer);

	if (canonical.len != OFFSET_BYTES || canonical.data[OFFSET_BYTES - 2] != '-' ||
		!isdigit((unsigned char) canonical.data[0]))
		malformed(place, "expected an offset such as 02084071-n, not \"%.*s\"",
				  STR_ARGS(excerpt(offset)));
	return strtab_id(&offsets->offsets, canonical);
}

char
offset_pos(const Offsets *offsets, uint32 id)
{
	return strtab_string(&offsets->offsets, id).data[OFFSET_BYTES - 1];
}
