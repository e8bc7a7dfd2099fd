/*
 * source.c
 *	  Iterates over the files that a loader is given.  Archives are unpacked in memory as they are
 *	  read.
 */
#include "postgres.h"

#include <sys/stat.h>

#include "catalog/pg_authid_d.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/acl.h"
#include "utils/memutils.h"

#include "load/decompressor.h"
#include "load/source.h"
#include "pg/progress.h"

#define MAX_FOLDER_DEPTH 32
#define MAX_FILES 100000

/* A folder that is being listed, linked to the folders above it. */
typedef struct Folder
{
	const struct Folder *parent;
	int depth;
	struct stat status;
} Folder;

struct Source
{
	const char *label;
	Str content;
	bool is_folder;
	List *paths; /* yet to be opened */

	struct archive *archive;    /* the one being read, or NULL */
	Decompressor *decompressor; /* what it reads from, or NULL if it is not compressed */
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
	if (source->decompressor)
		decompressor_free(source->decompressor);
	source->archive = NULL;
	source->decompressor = NULL;
}

static const char *
decompression_failure(const Source *source)
{
	return source->decompressor ? decompressor_failure(source->decompressor) : NULL;
}

static void
archive_failed(const Source *source)
{
	const char *cause = decompression_failure(source);

	ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
					errmsg("could not read \"%s\": %s", source->file_path,
						   cause ? cause : libarchive_error(source->archive))));
}

static void
count_file(Source *source)
{
	CHECK_FOR_INTERRUPTS();
	if (++source->files > MAX_FILES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("\"%s\" holds more than %d files", source->label, MAX_FILES)));
}

/* Replaces invalid UTF-8 in a file's name, since names go into messages and tables. */
static char *
valid_name(char *name)
{
	int len = (int) strlen(name);

	for (int i = 0; (i += pg_encoding_verifymbstr(PG_UTF8, name + i, len - i)) < len;)
		name[i] = '?';
	return name;
}

/* A symbolic link can lead back to a folder that holds it. */
static bool
is_inside_itself(const Folder *folder)
{
	for (const Folder *outer = folder->parent; outer; outer = outer->parent)
		if (outer->status.st_dev == folder->status.st_dev &&
			outer->status.st_ino == folder->status.st_ino)
			return true;
	return false;
}

/* Collects the regular files under a path.  Reading a pipe or a device might never end. */
static void
list_files(Source *source, const char *path, const Folder *parent)
{
	Folder folder = {parent, parent ? parent->depth + 1 : 0};
	struct dirent *entry;
	DIR *directory;

	if (stat(path, &folder.status) != 0)
	{
		/* Ignore a broken symbolic link inside a folder. */
		if (parent && (errno == ENOENT || errno == ELOOP))
			return;
		ereport(ERROR, (errcode_for_file_access(), errmsg("could not open \"%s\": %m", path),
						errhint("The path is on the database server.  For a file on the client, "
								"pass its bytes as \"content\".")));
	}
	if (S_ISREG(folder.status.st_mode))
		source->paths = lappend(source->paths, pstrdup(path));
	else if (parent == NULL && !S_ISDIR(folder.status.st_mode))
		ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
						errmsg("\"%s\" is neither a file nor a folder", path)));
	if (!S_ISDIR(folder.status.st_mode) || is_inside_itself(&folder))
		return;
	if (folder.depth > MAX_FOLDER_DEPTH)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("the folders in \"%s\" are nested more than %d deep", source->label,
							   MAX_FOLDER_DEPTH)));

	source->is_folder = true;
	directory = AllocateDir(path);
	while ((entry = ReadDir(directory, path)) != NULL)
	{
		count_file(source);
		if (entry->d_name[0] != '.')
			list_files(source, psprintf("%s/%s", path, entry->d_name), &folder);
	}
	FreeDir(directory);
}

static int
compare_paths(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(b), lfirst(a)); /* they are taken from the end */
}

/* Opens a path on the server, or a file's content.  Exactly one of the two must be given. */
Source *
source_open(Str path, Str content)
{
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

	source->label = path.data ? str_to_cstring(path) : "content";
	source->content = content;
	source->chunk = palloc(CHUNK_BYTES);
	source->cleanup = (MemoryContextCallback){close_archive, source, NULL};
	MemoryContextRegisterResetCallback(CurrentMemoryContext, &source->cleanup);
	if (path.data)
		list_files(source, source->label, NULL);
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
	struct archive *archive = source->archive = libarchive_new_reader();

	source->archive_path = source->file_path = valid_name(pstrdup(path));
	source->decompressor = decompressor_create(path, source->content);
	libarchive.archive_read_support_format_tar(archive);
	if (source->decompressor == NULL)
		libarchive.archive_read_support_format_zip(archive);
	if ((source->decompressor ? decompressor_feed(source->decompressor, archive)
							  : libarchive_open(archive, path, source->content)) != ARCHIVE_OK)
		archive_failed(source);
}

static void
finish_archive(Source *source)
{
	source->file_path = source->archive_path;
	if (source->decompressor)
		decompressor_read_to_end(source->decompressor);
	if (decompression_failure(source))
		archive_failed(source);
	close_archive(source);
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
	if (member == NULL && source->decompressor && strrchr(name, '.'))
		*strrchr(name, '.') = '\0';
	*file = (SourceFile){source->file_path, name, member == NULL && !source->is_folder};
}

/*
 * Moves to the next file, if any.  It skips hidden files, such as those that macOS puts in
 * archives.
 */
bool
source_next_file(Source *source, SourceFile *file)
{
	while (source->archive || source->paths != NIL)
	{
		struct archive_entry *entry;
		const char *member;
		int status;

		/* Read past the last member here: libarchive would skip it in one uninterruptible call. */
		while (source->in_member)
			source->in_member = source_read(source).len > 0;
		CHECK_FOR_INTERRUPTS();
		if (source->archive == NULL)
		{
			open_archive(source, llast(source->paths));
			source->paths = list_delete_last(source->paths);
		}
		status = libarchive_next_header(source->archive, &entry, &member);
		if (status == ARCHIVE_EOF)
		{
			finish_archive(source);
			continue;
		}
		if (status < ARCHIVE_WARN || member == NULL)
			archive_failed(source);
		if (libarchive.archive_format(source->archive) == ARCHIVE_FORMAT_RAW)
			name_file(source, NULL, file);
		else
		{
			count_file(source);
			name_file(source, member, file);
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

/*
 * Returns the current file's next bytes, valid until the next call, or an empty string at its end.
 */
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
	ByteArray bytes = {};

	array_reserve(&bytes, 1);
	for (Str chunk = source_read(source); chunk.len > 0; chunk = source_read(source))
		bytes_append(&bytes, chunk.data, chunk.len);
	return (Str){bytes.items, (int) bytes.count};
}
