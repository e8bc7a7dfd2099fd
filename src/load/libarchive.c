/*
 * libarchive.c
 *	  Loads libarchive on first use, and wraps the calls that need some preparation.
 */
#include "postgres.h"

#include <locale.h>

#include "load/libarchive.h"

Libarchive libarchive;

/* Returns a reader that treats any input as one file.  The caller may add formats, and frees it. */
struct archive *
libarchive_new_reader(void)
{
	static const char *const symbols[] = {ARCHIVE_FUNCTIONS(LIBRARY_SYMBOL)};
	struct archive *archive;

	library_load("libarchive.so.13", symbols, &libarchive, sizeof(libarchive));
	archive = libarchive.archive_read_new();
	if (archive == NULL)
		ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
	libarchive.archive_read_support_format_raw(archive);
	libarchive.archive_read_support_format_empty(archive);
	return archive;
}

/* Opens the content, or the file at the path if the content is NULL_STR. */
int
libarchive_open(struct archive *archive, const char *path, Str content)
{
	return content.data ? libarchive.archive_read_open_memory(archive, content.data, content.len)
						: libarchive.archive_read_open_filename(archive, path, CHUNK_BYTES);
}

/*
 * Moves to the next entry, and sets *name to its name, or to NULL if that cannot be read.
 * libarchive converts names to the locale's encoding, so we switch to a UTF-8 locale for the call.
 */
int
libarchive_next_header(struct archive *archive, struct archive_entry **entry, const char **name)
{
	static locale_t utf8;
	locale_t previous;
	int status;

	if (utf8 == (locale_t) 0)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0);
	previous = uselocale(utf8);
	status = libarchive.archive_read_next_header(archive, entry);
	*name = status == ARCHIVE_OK || status == ARCHIVE_WARN
				? libarchive.archive_entry_pathname(*entry)
				: NULL;
	uselocale(previous);
	return status;
}

const char *
libarchive_error(struct archive *archive)
{
	const char *cause = libarchive.archive_error_string(archive);

	return cause ? cause : "it is damaged or cut off";
}
