/*
 * source.c
 *	  The files that a loader is given.  Archives are unpacked in memory, as they are read.
 */
#include "postgres.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "catalog/pg_authid_d.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/acl.h"
#include "utils/memutils.h"

#include "core/library.h"
#include "core/progress.h"
#include "load/source.h"

/* clang-format off */
#define ARCHIVE_FUNCTIONS(F) \
	F(archive_read_new) \
	F(archive_read_free) \
	F(archive_read_support_filter_gzip) \
	F(archive_read_support_filter_bzip2) \
	F(archive_read_support_filter_xz) \
	F(archive_read_support_filter_zstd) \
	F(archive_read_support_format_tar) \
	F(archive_read_support_format_zip) \
	F(archive_read_support_format_raw) \
	F(archive_read_support_format_empty) \
	F(archive_read_open_filename) \
	F(archive_read_open_memory) \
	F(archive_read_next_header) \
	F(archive_read_data) \
	F(archive_error_string) \
	F(archive_format) \
	F(archive_filter_count) \
	F(archive_entry_pathname) \
	F(archive_entry_filetype)
/* clang-format on */

static struct
{
	ARCHIVE_FUNCTIONS(LIBRARY_POINTER)
} libarchive;

#define CHUNK_BYTES ((size_t) 256 * 1024)
#define MAX_FOLDER_DEPTH 4

/* What one file may unpack to. */
#define MAX_FILE_BYTES ((int64) 1000 * 1024 * 1024)

struct Source
{
	const char *label;
	Str content;
	bool is_folder;
	List *paths; /* yet to be opened */

	struct archive *archive; /* the one being read, or NULL */
	const char *archive_path;
	const char *file_path;
	int64 file_bytes;
	int64 total_bytes;
	char *chunk;
	MemoryContextCallback cleanup;
};

static void
close_archive(void *argument)
{
	Source *source = argument;

	if (source->archive)
		libarchive.archive_read_free(source->archive);
	source->archive = NULL;
}

static void
archive_failed(const Source *source)
{
	const char *cause = libarchive.archive_error_string(source->archive);

	ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
					errmsg("could not read \"%s\": %s", source->file_path,
						   cause ? cause : "it is damaged or cut off")));
}

/* Anything but regular files is passed over: reading a pipe or a device might never end. */
static void
list_files(Source *source, const char *path, int depth)
{
	struct stat status;
	struct dirent *entry;
	DIR *directory;

	CHECK_FOR_INTERRUPTS();
	if (stat(path, &status) != 0)
	{
		if (depth > 0)
			return;
		ereport(ERROR, (errcode_for_file_access(), errmsg("could not open \"%s\": %m", path),
						errhint("The path is on the database server.  For a file on the client, "
								"pass its bytes as \"content\".")));
	}
	if (S_ISREG(status.st_mode))
		source->paths = lappend(source->paths, pstrdup(path));
	else if (depth == 0 && !S_ISDIR(status.st_mode))
		ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
						errmsg("\"%s\" is neither a file nor a folder", path)));
	if (!S_ISDIR(status.st_mode) || depth > MAX_FOLDER_DEPTH)
		return;

	source->is_folder = true;
	directory = AllocateDir(path);
	while ((entry = ReadDir(directory, path)) != NULL)
		if (entry->d_name[0] != '.')
			list_files(source, psprintf("%s/%s", path, entry->d_name), depth + 1);
	FreeDir(directory);
}

static int
compare_paths(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(b), lfirst(a)); /* they are taken from the end */
}

/* Exactly one of the two must be given. */
Source *
source_open(Str path, Str content)
{
	static const char *const symbols[] = {ARCHIVE_FUNCTIONS(LIBRARY_SYMBOL)};
	Source *source = palloc0(sizeof(Source));

	if ((path.data == NULL) == (content.data == NULL))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("pass either \"path\" or \"content\"")));
	if (path.data && !has_privs_of_role(GetUserId(), ROLE_PG_READ_SERVER_FILES))
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("permission denied to read files on the server"),
						errdetail("Only roles with the privileges of pg_read_server_files may."),
						errhint("Pass the file's bytes as \"content\" instead.")));
	library_load("libarchive.so.13", symbols, &libarchive, sizeof(libarchive));

	source->label = path.data ? str_to_cstring(path) : "content";
	source->content = content;
	source->chunk = palloc(CHUNK_BYTES);
	source->cleanup = (MemoryContextCallback){close_archive, source, NULL};
	MemoryContextRegisterResetCallback(CurrentMemoryContext, &source->cleanup);
	if (path.data)
		list_files(source, source->label, 0);
	else
		source->paths = list_make1(pstrdup(source->label));
	list_sort(source->paths, compare_paths);
	progress_phase("reading bytes", 0);
	return source;
}

const char *
source_label(const Source *source)
{
	return source->label;
}

static void
open_archive(Source *source, const char *path)
{
	struct archive *archive = source->archive = libarchive.archive_read_new();

	if (archive == NULL)
		ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
	source->archive_path = source->file_path = path;
	libarchive.archive_read_support_filter_gzip(archive);
	libarchive.archive_read_support_filter_bzip2(archive);
	libarchive.archive_read_support_filter_xz(archive);
	libarchive.archive_read_support_filter_zstd(archive);
	libarchive.archive_read_support_format_tar(archive);
	libarchive.archive_read_support_format_zip(archive);
	libarchive.archive_read_support_format_raw(archive);
	libarchive.archive_read_support_format_empty(archive);
	if ((source->content.data
			 ? libarchive.archive_read_open_memory(archive, source->content.data,
												   source->content.len)
			 : libarchive.archive_read_open_filename(archive, path, CHUNK_BYTES)) != ARCHIVE_OK)
		archive_failed(source);
}

static void
name_file(Source *source, const char *member, SourceFile *file)
{
	const char *slash;
	char *name;

	source->file_path =
		member ? psprintf("%s/%s", source->archive_path, member) : source->archive_path;
	source->file_bytes = 0;
	slash = last_dir_separator(source->file_path);
	name = pstrdup(slash ? slash + 1 : source->file_path);
	for (char *c = name; *c; c++)
		*c = (char) pg_ascii_tolower(*c);
	if (member == NULL && libarchive.archive_filter_count(source->archive) > 1 &&
		strrchr(name, '.'))
		*strrchr(name, '.') = '\0';
	*file = (SourceFile){source->file_path, name, member == NULL && !source->is_folder};
}

/* Hidden files, such as those that macOS adds to an archive, are passed over. */
bool
source_next_file(Source *source, SourceFile *file)
{
	while (source->archive || source->paths != NIL)
	{
		struct archive_entry *entry;
		const char *member;
		int status;

		CHECK_FOR_INTERRUPTS();
		if (source->archive == NULL)
		{
			open_archive(source, llast(source->paths));
			source->paths = list_delete_last(source->paths);
		}
		status = libarchive.archive_read_next_header(source->archive, &entry);
		if (status == ARCHIVE_EOF)
		{
			close_archive(source);
			continue;
		}
		if (status < ARCHIVE_WARN)
			archive_failed(source);
		member = libarchive.archive_entry_pathname(entry);
		if (libarchive.archive_entry_filetype(entry) != AE_IFREG || member == NULL)
			continue;
		name_file(source,
				  libarchive.archive_format(source->archive) == ARCHIVE_FORMAT_RAW ? NULL : member,
				  file);
		if (file->is_only || file->name[0] != '.')
			return true;
	}
	return false;
}

/* The current file's next bytes, which last until the next call; none at its end. */
Str
source_read(Source *source)
{
	la_ssize_t len = libarchive.archive_read_data(source->archive, source->chunk, CHUNK_BYTES);

	CHECK_FOR_INTERRUPTS();
	if (len < 0)
		archive_failed(source);
	source->file_bytes += len;
	if (source->file_bytes > MAX_FILE_BYTES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("\"%s\" is larger than %d MB when unpacked", source->file_path,
							   (int) (MAX_FILE_BYTES >> 20))));
	source->total_bytes += len;
	progress_update(source->total_bytes);
	return (Str){source->chunk, (int) len};
}

Str
source_read_all(Source *source)
{
	ByteArray bytes = {0};

	array_reserve(&bytes, 1);
	for (Str chunk = source_read(source); chunk.len > 0; chunk = source_read(source))
		bytes_append(&bytes, chunk.data, chunk.len);
	return (Str){bytes.items, (int) bytes.count};
}
