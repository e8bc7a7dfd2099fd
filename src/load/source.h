/*
 * source.h
 *	  The files that a loader is given: a file, a folder, an archive, or any of these as bytea.
 */
#ifndef LEXSEM_LOAD_SOURCE_H
#define LEXSEM_LOAD_SOURCE_H

#include "util/array.h"
#include "util/str.h"

typedef struct Source Source;

typedef struct SourceFile
{
	const char *path; /* for messages */
	const char *name; /* in lower case, without its folder or a compression suffix */
	bool is_only;     /* the source is just this file, whatever it is called */
} SourceFile;

extern Source *source_open(Str path, Str content);
extern const char *source_label(const Source *source);
extern bool source_next_file(Source *source, SourceFile *file);
extern Str source_read(Source *source);
extern Str source_read_all(Source *source);

static inline bool
file_has_suffix(const SourceFile *file, const char *suffix)
{
	return str_ends_with(str_from_cstring(file->name), str_from_cstring(suffix));
}

#endif
