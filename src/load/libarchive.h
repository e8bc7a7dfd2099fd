/*
 * libarchive.h
 *	  The functions of libarchive that we use, which are loaded on first use.
 */
#ifndef LEXSEM_LOAD_LIBARCHIVE_H
#define LEXSEM_LOAD_LIBARCHIVE_H

#include <archive.h>
#include <archive_entry.h>

#include "util/library.h"
#include "util/str.h"

/* clang-format off */
#define ARCHIVE_FUNCTIONS(F) \
	F(archive_read_new) \
	F(archive_read_free) \
	F(archive_read_append_filter) \
	F(archive_read_support_format_tar) \
	F(archive_read_support_format_zip) \
	F(archive_read_support_format_raw) \
	F(archive_read_support_format_empty) \
	F(archive_read_open) \
	F(archive_read_open_filename) \
	F(archive_read_open_memory) \
	F(archive_read_next_header) \
	F(archive_read_data) \
	F(archive_error_string) \
	F(archive_format) \
	F(archive_entry_pathname) \
	F(archive_entry_filetype)
/* clang-format on */

typedef struct Libarchive
{
	ARCHIVE_FUNCTIONS(LIBRARY_POINTER)
} Libarchive;

extern Libarchive libarchive;

#define CHUNK_BYTES ((size_t) 256 * 1024)

/* The limits on the unpacked size of one file, and of all the files of one load. */
#define MAX_FILE_BYTES ((int64) 1000 * 1024 * 1024)
#define MAX_TOTAL_BYTES (4 * MAX_FILE_BYTES)

extern struct archive *libarchive_new_reader(void);
extern int libarchive_open(struct archive *archive, const char *path, Str content);
extern int libarchive_next_header(struct archive *archive, struct archive_entry **entry,
								  const char **name);
extern const char *libarchive_error(struct archive *archive);

#endif
