/*
 * paths.c
 *	  Makes a taxonomy from category paths such as "Phones > Android".
 */
#include "postgres.h"

#include "load/draft.h"
#include "load/owners.h"
#include "pg/arguments.h"
#include "pg/progress.h"
#include "pg/query.h"
#include "pg/settings.h"
#include "taxonomy/synset.h"
#include "util/strtab.h"

#define PREFIXES_PER_WRITE 50000

typedef struct PathLoader
{
	Str separator;
	Str lexicon;
	Str name_start; /* "lexicon:" in an isolated lexicon, and otherwise empty */
	Strtab seen;
	int64 added;

	/* The synsets that are waiting to be written. */
	StrArray names;
	StrArray lemmas;
	StrArray parents;
} PathLoader;

static Parameter
array_parameter(const StrArray *values)
{
	return (Parameter){TEXTARRAYOID, strs_to_array(values->items, values->count, TEXTOID), false};
}

/*
 * Raises an error if an unrelated lexicon has one of the waiting synsets.  Returns how many of them
 * have a row.
 */
static uint64
check_names(const PathLoader *paths)
{
	Owners *owners = owners_open(paths->lexicon);
	uint64 existing = 0;

	for (size_t i = 0; i < paths->names.count; i++)
		existing += require_shareable_synset(owners, paths->names.items[i]);
	owners_close(owners);
	return existing;
}

/* Writes the waiting synsets.  Existing rows are kept, so the same paths can be added again. */
static void
write_prefixes(PathLoader *paths)
{
	uint64 existing = check_names(paths);
	uint64 added = query_write(
		"WITH prefixes (name, lemma, parent) AS (SELECT * FROM unnest($1, $2, $3)),"
		" words AS (INSERT INTO lexsem.senses (lemma, synset, lexicon)"
		"  SELECT lemma, name, $4 FROM prefixes ON CONFLICT DO NOTHING),"
		" links AS (INSERT INTO lexsem.relations (source, relation, target, lexicon)"
		"  SELECT name, 'hypernym', parent, $4 FROM prefixes WHERE parent <> '' ON CONFLICT DO NOTHING)"
		" INSERT INTO lexsem.synsets (synset, lexicon) SELECT name, $4 FROM prefixes ON CONFLICT DO NOTHING",
		PARAMETERS(array_parameter(&paths->names), array_parameter(&paths->lemmas),
				   array_parameter(&paths->parents), text_parameter(paths->lexicon)),
		NULL, NULL);

	/* A concurrent transaction has inserted some of the names since they were checked. */
	if (existing + added != paths->names.count)
		check_names(paths);

	paths->names.count = paths->lemmas.count = paths->parents.count = 0;
	paths->added += (int64) added;
	progress_update(paths->added);
}

/* Returns a new string with the name of a prefix's synset.  The empty prefix has an empty name. */
static Str
name_of(const PathLoader *paths, Str prefix)
{
	if (prefix.len == 0)
		return STR("");
	return str_from_cstring(psprintf("%.*s%.*s", STR_ARGS(paths->name_start), STR_ARGS(prefix)));
}

/*
 * Adds a synset for each prefix of a path.  The prefix as it is spelled is the synset's name, so
 * the values in the user's own column of paths are synsets.  In an isolated lexicon, the lexicon's
 * name comes first.
 */
static void
add_path(void *state, QueryRow *row)
{
	PathLoader *paths = state;
	Str path = str_trim(row_str(row, 0));
	Str parent = STR("");

	synset_name_fits((size_t) paths->name_start.len + path.len, NULL);
	for (int start = 0; start < path.len;)
	{
		const char *found = memmem(path.data + start, path.len - start, paths->separator.data,
								   paths->separator.len);
		int end = found ? (int) (found - path.data) : path.len;
		Str part = str_trim(str_slice(path, start, end));
		Str prefix = str_trim(str_slice(path, 0, end));
		uint32 known = strtab_count(&paths->seen);

		start = end + paths->separator.len;
		if (part.len == 0)
			continue;
		if (strtab_add(&paths->seen, prefix) == known)
		{
			array_push(&paths->names, name_of(paths, prefix));
			array_push(&paths->lemmas, str_copy(part));
			array_push(&paths->parents, name_of(paths, parent));
		}
		parent = prefix;
	}
	if (paths->names.count >= PREFIXES_PER_WRITE)
		write_prefixes(paths);
}

/* (query, separator, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_add_paths);
Datum
lexsem_add_paths(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {{"*"}, "one column of paths"};
	PathLoader paths = {PG_GETARG_STR(1),
						PG_ARGISNULL(2) ? STR(DEFAULT_LEXICON) : PG_GETARG_STR(2)};
	Owners *owners;

	if (paths.separator.len == 0)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("separator must not be empty")));
	if (!str_equal(paths.lexicon, STR(DEFAULT_LEXICON)))
		query_write("INSERT INTO lexsem.lexicons (lexicon) VALUES ($1) ON CONFLICT DO NOTHING",
					PARAMETERS(text_parameter(paths.lexicon)), NULL, NULL);
	owners = owners_open(paths.lexicon);
	paths.name_start =
		owners_is_isolated(owners, paths.lexicon) ? prefixed_name(paths.lexicon, STR("")) : STR("");
	owners_close(owners);

	strtab_init(&paths.seen, 0);
	progress_phase("adding paths", 0);
	query_user(PG_GETARG_STR(0), &shape, add_path, &paths);
	write_prefixes(&paths);
	progress_end();
	PG_RETURN_INT64(paths.added);
}
