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
#include "mb/pg_wchar.h"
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
	F(archive_read_append_filter) \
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
#define MAX_FILES 100000

/* What one file may unpack to, and all of them. */
#define MAX_FILE_BYTES ((int64) 1000 * 1024 * 1024)
#define MAX_TOTAL_BYTES (4 * MAX_FILE_BYTES)

/*
 * Left to itself, libarchive would undo any number of layers, and a few kilobytes could keep one
 * call to it busy for days.
 */
#define MAGIC_BYTES 6
static const struct
{
	const char *magic;
	int filter;
} compressions[] = {{"\x1F\x8B", ARCHIVE_FILTER_GZIP},
					{"BZh", ARCHIVE_FILTER_BZIP2},
					{"\xFD\x37zXZ", ARCHIVE_FILTER_XZ},
					{"\x28\xB5\x2F\xFD", ARCHIVE_FILTER_ZSTD}};

struct Source
{
	const char *label;
	Str content;
	bool is_folder;
	List *paths; /* yet to be opened */

	struct archive *archive; /* the one being read, or NULL */
	const char *archive_path;
	const char *file_path;
	bool in_member;
	int files;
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

static void
count_file(Source *source)
{
	CHECK_FOR_INTERRUPTS();
	if (++source->files > MAX_FILES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("\"%s\" holds more than %d files", source->label, MAX_FILES)));
}

/* Names go into messages and tables, but can hold any bytes. */
static char *
valid_name(char *name)
{
	int len = (int) strlen(name);

	for (int i = 0; (i += pg_encoding_verifymbstr(PG_UTF8, name + i, len - i)) < len;)
		name[i] = '?';
	return name;
}

/* Anything but regular files is passed over: reading a pipe or a device might never end. */
static void
list_files(Source *source, const char *path, int depth)
{
	struct stat status;
	struct dirent *entry;
	DIR *directory;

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
	{
		count_file(source);
		if (entry->d_name[0] != '.')
			list_files(source, psprintf("%s/%s", path, entry->d_name), depth + 1);
	}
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
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("permission denied to read files on the server"),
				 errdetail("Only roles with the privileges of pg_read_server_files may."),
				 errhint("Run it as a superuser, or pass the file's bytes as \"content\".")));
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

/* A file that cannot be read is left for libarchive to report. */
static int
compression_of(const Source *source, const char *path)
{
	char magic[MAGIC_BYTES];
	Str start = source->content;
	FILE *file = start.data ? NULL : AllocateFile(path, PG_BINARY_R);

	if (file)
	{
		start = (Str){magic, (int) fread(magic, 1, sizeof(magic), file)};
		FreeFile(file);
	}
	for (size_t i = 0; i < lengthof(compressions); i++)
		if (str_starts_with(start, str_from_cstring(compressions[i].magic)))
			return compressions[i].filter;
	return ARCHIVE_FILTER_NONE;
}

static void
open_archive(Source *source, const char *path)
{
	int compression = compression_of(source, path);
	struct archive *archive = source->archive = libarchive.archive_read_new();

	if (archive == NULL)
		ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
	source->archive_path = source->file_path = valid_name(pstrdup(path));
	if (compression == ARCHIVE_FILTER_NONE)
		libarchive.archive_read_support_format_zip(archive);
	else if (libarchive.archive_read_append_filter(archive, compression) != ARCHIVE_OK)
		archive_failed(source);
	libarchive.archive_read_support_format_tar(archive);
	libarchive.archive_read_support_format_raw(archive);
	libarchive.archive_read_support_format_empty(archive);
	if ((source->content.data
			 ? libarchive.archive_read_open_memory(archive, source->content.data,
												   source->content.len)
			 : libarchive.archive_read_open_filename(archive, path, CHUNK_BYTES)) != ARCHIVE_OK)
		archive_failed(source);

	/* A file whose very start cannot be unpacked would pass for an empty one. */
	if (compression != ARCHIVE_FILTER_NONE && libarchive.archive_error_string(archive))
		archive_failed(source);
}

static void
name_file(Source *source, const char *member, SourceFile *file)
{
	const char *slash;
	char *name;

	source->file_path =
		member ? valid_name(psprintf("%s/%.*s", source->archive_path, MAXPGPATH, member))
			   : source->archive_path;
	source->in_member = member != NULL;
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

		/* libarchive would skip the rest in one call, without limit or interruption. */
		while (source->in_member)
			source->in_member = source_read(source).len > 0;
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
		if (libarchive.archive_format(source->archive) == ARCHIVE_FORMAT_RAW)
			name_file(source, NULL, file);
		else
		{
			count_file(source);
			name_file(source, member ? member : ".unnamed", file);
		}
		if (libarchive.archive_entry_filetype(entry) == AE_IFREG &&
			(file->is_only || file->name[0] != '.'))
			return true;
	}
	return false;
}

static void
check_size(const char *path, int64 bytes, int64 limit)
{
	if (bytes > limit)
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				 errmsg("\"%s\" is larger than %d MB when unpacked", path, (int) (limit >> 20))));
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
	check_size(source->file_path, source->file_bytes, MAX_FILE_BYTES);
	source->total_bytes += len;
	check_size(source->label, source->total_bytes, MAX_TOTAL_BYTES);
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
