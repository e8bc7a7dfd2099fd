/*
 * owners.c
 *	  Checks that a lexicon does not take or use the name of a synset that is closed to it.
 *
 * All lexicons share one set of synset names.  A synset belongs to the lexicon that its row in
 * lexsem.synsets names.  Without such a row, it belongs to the lexicon that has all its senses, or
 * to the default lexicon if several have some; the senses of isolated lexicons do not count.  Two
 * lexicons are related if one extends the other, directly or not.
 *
 * Like a unique constraint, these checks read the latest committed rows rather than the query's
 * snapshot.  So they notice a name that a concurrent transaction has just taken.  They also take no
 * predicate locks, which cover whole index pages and would make unrelated SERIALIZABLE writers
 * conflict.
 */
#include "postgres.h"

#include "utils/snapmgr.h"

#include "load/owners.h"
#include "pg/arguments.h"
#include "pg/settings.h"
#include "pg/tables.h"
#include "pg/version.h"
#include "util/strtab.h"

/* What the row of a lexicon says.  One without a row extends none and is not isolated. */
typedef struct LexiconRow
{
	Str name;
	Str extends;
	bool is_isolated;
} LexiconRow;

struct Owners
{
	Str lexicon;
	RowReader lexicons;
	RowReader synsets;
	RowReader senses;

	/* The lexicons that have been looked up. */
	Strtab names;
	ARRAY_OF(LexiconRow) rows;
};

static void
open_by_key(RowReader *reader, Table table, const Column *columns)
{
	table_require(table, table_oid(table), ACL_SELECT);
	reader_open_key(reader, table, SnapshotSelf, columns);
}

Owners *
owners_open(Str lexicon)
{
	Owners *owners = palloc0(sizeof(Owners));

	require_current_version();
	owners->lexicon = lexicon;
	strtab_init(&owners->names, 0);
	open_by_key(
		&owners->lexicons, TABLE_LEXICONS,
		COLUMNS({"lexicon", COLUMN_TEXT}, {"extends", COLUMN_TEXT}, {"isolated", COLUMN_BOOL}));
	open_by_key(&owners->synsets, TABLE_SYNSETS,
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	open_by_key(&owners->senses, TABLE_SENSES,
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	return owners;
}

void
owners_close(Owners *owners)
{
	reader_close(&owners->senses);
	reader_close(&owners->synsets);
	reader_close(&owners->lexicons);
}

/* The strings of the result last as long as the memory context. */
static LexiconRow
find_lexicon(Owners *owners, Str name)
{
	uint32 id = strtab_add(&owners->names, name);

	if (id == owners->rows.count)
	{
		LexiconRow row = {.name = str_copy(name)};

		if (reader_find(&owners->lexicons, name))
		{
			row.extends = str_copy(reader_str(&owners->lexicons, 1));
			row.is_isolated = DatumGetBool(reader_datum(&owners->lexicons, 2));
		}
		array_push(&owners->rows, row);
	}
	return owners->rows.items[id];
}

/* Whether a lexicon is the base itself, or extends it directly or not. */
static bool
builds_on(Owners *owners, Str lexicon, Str base)
{
	/* A chain that is longer than the number of lexicons met so far has run into a cycle. */
	for (size_t steps = 0; lexicon.data && steps <= owners->rows.count; steps++)
	{
		if (str_equal(lexicon, base))
			return true;
		lexicon = find_lexicon(owners, lexicon).extends;
	}
	return false;
}

bool
owners_is_isolated(Owners *owners, Str lexicon)
{
	return lexicon.data && find_lexicon(owners, lexicon).is_isolated;
}

/* Whether a lexicon's rows do not count in the writing lexicon.  NULL_STR is never hidden. */
bool
owners_is_hidden(Owners *owners, Str lexicon)
{
	return owners_is_isolated(owners, lexicon) && !builds_on(owners, owners->lexicon, lexicon);
}

/* Returns the lexicon of a synset's row, or NULL_STR if it has no row. */
static Str
owner_by_row(Owners *owners, Str synset)
{
	if (!reader_find(&owners->synsets, synset))
		return NULL_STR;
	return find_lexicon(owners, reader_str(&owners->synsets, 1)).name;
}

/* Returns the lexicon that has a synset through its senses, or NULL_STR if none does. */
static Str
owner_by_senses(Owners *owners, Str synset)
{
	Str owner = NULL_STR;

	for (bool found = reader_find(&owners->senses, synset); found;
		 found = reader_fetch(&owners->senses))
	{
		LexiconRow lexicon = find_lexicon(owners, reader_str(&owners->senses, 1));

		if (lexicon.is_isolated)
			continue;
		if (owner.data && !str_equal(owner, lexicon.name))
			return STR(DEFAULT_LEXICON);
		owner = lexicon.name;
	}
	return owner;
}

static void
require_visible_owner(Owners *owners, Str synset, Str owner)
{
	if (owners_is_hidden(owners, owner))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("synset \"%.*s\" belongs to isolated lexicon \"%.*s\"",
							   STR_ARGS(synset), STR_ARGS(owner)),
						errhint("To use its synsets, make lexicon \"%.*s\" extend it in "
								"lexsem.lexicons.",
								STR_ARGS(owners->lexicon))));
}

static void
require_related_owner(Owners *owners, Str synset, Str owner)
{
	if (owner.data == NULL)
		return;
	require_visible_owner(owners, synset, owner);
	if (!builds_on(owners, owners->lexicon, owner) && !builds_on(owners, owner, owners->lexicon))
		ereport(
			ERROR,
			(errcode(ERRCODE_DUPLICATE_OBJECT),
			 errmsg("synset \"%.*s\" already exists, in lexicon \"%.*s\"", STR_ARGS(synset),
					STR_ARGS(owner)),
			 errdetail("Lexicon \"%.*s\" does not extend that lexicon.", STR_ARGS(owners->lexicon)),
			 errhint("To keep the two apart, use another name; add_paths() does so for a "
					 "lexicon that is isolated.  To share the synset, set \"extends\" in "
					 "lexsem.lexicons.")));
}

/*
 * Checks a synset that the lexicon will create unless it exists.  An existing one must belong to a
 * related lexicon.  Returns whether it has a row in lexsem.synsets.
 */
bool
require_shareable_synset(Owners *owners, Str synset)
{
	Str owner = owner_by_row(owners, synset);

	require_related_owner(owners, synset, owner.data ? owner : owner_by_senses(owners, synset));
	return owner.data != NULL;
}

/*
 * Checks a synset for which the lexicon will insert a row.  Other lexicons' senses may name a
 * generated name such as "dog.n.01" in advance, since they can mean no other synset by it.
 */
void
require_new_synset(Owners *owners, Str synset, bool is_generated)
{
	Str owner = owner_by_row(owners, synset);

	if (owner.data)
		ereport(ERROR,
				(errcode(ERRCODE_DUPLICATE_OBJECT),
				 errmsg("synset \"%.*s\" already exists, in lexicon \"%.*s\"", STR_ARGS(synset),
						STR_ARGS(owner)),
				 is_generated
					 ? 0
					 : errdetail("An exported synset keeps a name that its author picked."),
				 is_generated ? errhint("Delete that synset, or pass another name as \"lexicon\".")
							  : errhint("Remove that lexicon with lexsem.drop_lexicon(), or load "
										"the file into another database.")));
	if (!is_generated)
		require_related_owner(owners, synset, owner_by_senses(owners, synset));
}

/* Checks another lexicon's synset, which the lexicon's rows will name. */
void
require_visible_synset(Owners *owners, Str synset)
{
	require_visible_owner(owners, synset, owner_by_row(owners, synset));
}
