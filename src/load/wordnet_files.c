/*
 * wordnet_files.c
 *	  Finds Princeton's database files in a folder or an archive.
 */
#include "postgres.h"

#include <sys/stat.h>

#include "load/source.h"
#include "load/wordnet_files.h"

#define DEBIAN_WORDNET "/usr/share/wordnet"

const char *const wordnet_file_names[NUM_FILES] = {
	"data.noun", "data.verb", "data.adj", "data.adv", "index.noun", "index.verb", "index.adj",
	"index.adv", "noun.exc",  "verb.exc", "adj.exc",  "adv.exc",    "index.sense"};

static bool
in_same_folder(const char *a, const char *b)
{
	const char *slash = last_dir_separator(a);
	size_t len = slash ? slash + 1 - a : 0;

	return strncmp(a, b, len) == 0 && last_dir_separator(b + len) == NULL;
}

static Source *
open_source(Str path, Str content)
{
	struct stat status;

	if (path.data || content.data)
		return source_open(path, content);
	if (stat(DEBIAN_WORDNET, &status) != 0)
		ereport(
			ERROR,
			(errcode_for_file_access(), errmsg("could not open \"%s\": %m", DEBIAN_WORDNET),
			 errhint(
				 "Install the packages wordnet-base and wordnet-sense-index, or pass a path.")));
	return source_open(STR(DEBIAN_WORDNET), NULL_STR);
}

/* Reads the files that are in the data files' folder.  Other folders may have the same names. */
void
find_wordnet_files(Str path, Str content, FoundFile *files)
{
	Source *source = open_source(path, content);
	ARRAY_OF(FoundFile) found = {};
	const char *home = NULL;
	SourceFile file;

	while (source_next_file(source, &file))
		for (int kind = 0; kind < NUM_FILES; kind++)
		{
			if (strcmp(file.name, wordnet_file_names[kind]) != 0)
				continue;
			if (kind < FILE_INDEX && home && !in_same_folder(home, file.path))
				ereport(ERROR, (errcode(ERRCODE_AMBIGUOUS_PARAMETER),
								errmsg("\"%s\" holds more than one WordNet", source_label(source)),
								errdetail("There are \"%s\" and \"%s\".", home, file.path)));
			if (kind < FILE_INDEX)
				home = file.path;
			array_push(&found, (FoundFile){kind, file.path, source_read_all(source)});
		}
	for (size_t i = 0; i < found.count; i++)
		if (home && in_same_folder(home, found.items[i].path))
			files[found.items[i].kind] = found.items[i];

	for (int pos = 0; pos < NUM_POS; pos++)
	{
		bool has_data = files[FILE_DATA + pos].path != NULL;

		if (home == NULL || has_data != (files[FILE_INDEX + pos].path != NULL))
			ereport(
				ERROR,
				(errcode(ERRCODE_UNDEFINED_FILE),
				 errmsg("file \"%s\" is missing from \"%s\", or empty",
						wordnet_file_names[(has_data ? FILE_INDEX : FILE_DATA) + pos],
						source_label(source)),
				 errhint(
					 "Pass the folder or archive that holds all of WordNet's database files.")));
	}
}
