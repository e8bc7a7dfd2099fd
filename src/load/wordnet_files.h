/*
 * wordnet_files.h
 *	  Finds Princeton's database files in a folder or an archive.
 */
#ifndef LEXSEM_LOAD_WORDNET_FILES_H
#define LEXSEM_LOAD_WORDNET_FILES_H

#include "util/str.h"

#define NUM_POS 4

typedef enum FileKind
{
	FILE_DATA,
	FILE_INDEX = FILE_DATA + NUM_POS,
	FILE_EXCEPTIONS = FILE_INDEX + NUM_POS,
	FILE_SENSES = FILE_EXCEPTIONS + NUM_POS,
	NUM_FILES
} FileKind;

typedef struct FoundFile
{
	int kind;
	const char *path;
	Str text;
} FoundFile;

extern const char *const wordnet_file_names[NUM_FILES];

/*
 * Fills "files", which is indexed by kind and starts zeroed.  With neither a path nor content, it
 * reads Debian's files.
 */
extern void find_wordnet_files(Str path, Str content, FoundFile *files);

#endif
