/*
 * eviction.c
 *	  Chooses the image files to remove, so that a new one fits.
 *
 * An image is of use only together with the very builds of its parents.  So these files go:
 *
 * 1. All versions of the new image but the newest, which still serves older snapshots.
 * 2. Every file that has lost an ancestor.
 * 3. While there is no room, the oldest file on which no other is built.  It is taken from the
 *    database that uses the most space, counting the new image.
 *
 * Step 3 never takes another database's last file.  If it runs out of files that the new image's
 * own database can spare, while no other uses more, it takes none, and the image stays private.
 */
#include "postgres.h"

#include "image/eviction.h"
#include "util/strtab.h"

typedef struct DatabaseUsage
{
	Oid database;
	int64 bytes;
	int nfiles;
	bool is_exhausted; /* it has no file to spare */
} DatabaseUsage;

/* What is worked out about a file.  The new image has one too, after those of the files. */
typedef struct FileNode
{
	uint32 parents[MAX_IMAGE_PARENTS]; /* NO_ID where there is none */
	int nchildren;                     /* that are kept */
	DatabaseUsage *usage;
} FileNode;

typedef struct Eviction
{
	StoredFile *files; /* oldest first */
	uint32 nfiles;
	FileNode *nodes;
	DatabaseUsage *databases;
	int ndatabases;
	int64 bytes;
} Eviction;

static int
oldest_first(const void *a, const void *b)
{
	return COMPARE(((const StoredFile *) a)->modified, ((const StoredFile *) b)->modified);
}

static inline Str
build_name(const uint64 *build_id)
{
	return (Str){(const char *) build_id, sizeof(*build_id)};
}

/* "builds" has each file's build id, with the file's number as its payload. */
static void
find_parents(const Strtab *builds, const ImageHeader *header, FileNode *node, bool *is_orphan)
{
	for (int p = 0; p < MAX_IMAGE_PARENTS; p++)
	{
		const StrtabEntry *parent = strtab_find(builds, build_name(&header->parent_builds[p]));

		node->parents[p] = parent ? *(const uint32 *) strtab_payload(parent) : NO_ID;
		*is_orphan |= parent == NULL && header->parent_builds[p] != 0;
	}
}

static bool
has_evicted_parent(const Eviction *eviction, uint32 file)
{
	for (int p = 0; p < MAX_IMAGE_PARENTS; p++)
	{
		uint32 parent = eviction->nodes[file].parents[p];

		if (parent != NO_ID && eviction->files[parent].is_evicted)
			return true;
	}
	return false;
}

/* Steps 1 and 2.  Returns whether the new image still has all its parents. */
static bool
evict_useless_files(Eviction *eviction, const ImageHeader *new_image)
{
	StoredFile *files = eviction->files;
	bool has_newer_version = false;
	bool is_orphan = false;
	bool has_changed = true;
	Strtab builds;

	strtab_init(&builds, eviction->nfiles);
	for (uint32 i = eviction->nfiles; i-- > 0;)
	{
		Str name = build_name(&files[i].header.build_id);

		strtab_insert(&builds, name, strtab_hash(&builds, name), &i, sizeof(i));
		files[i].is_evicted |= files[i].is_other_version && has_newer_version;
		has_newer_version |= files[i].is_other_version;
	}
	for (uint32 i = 0; i < eviction->nfiles; i++)
		find_parents(&builds, &files[i].header, &eviction->nodes[i], &files[i].is_evicted);
	find_parents(&builds, new_image, &eviction->nodes[eviction->nfiles], &is_orphan);

	/* Parents are older than their children, so this seldom takes more than two rounds. */
	while (has_changed)
	{
		has_changed = false;
		for (uint32 i = 0; i < eviction->nfiles; i++)
			if (!files[i].is_evicted && has_evicted_parent(eviction, i))
				files[i].is_evicted = has_changed = true;
	}
	return !is_orphan && !has_evicted_parent(eviction, eviction->nfiles);
}

/* Adds a file to the totals, or with a sign of -1 takes it out of them. */
static void
count_file(Eviction *eviction, uint32 file, Oid database, int64 size, int sign)
{
	FileNode *node = &eviction->nodes[file];

	eviction->databases[eviction->ndatabases].database = database;
	for (node->usage = eviction->databases; node->usage->database != database;)
		node->usage++;
	eviction->ndatabases += node->usage == eviction->databases + eviction->ndatabases;
	node->usage->bytes += sign * size;
	node->usage->nfiles += sign;
	eviction->bytes += sign * size;
	for (int p = 0; p < MAX_IMAGE_PARENTS; p++)
		if (node->parents[p] != NO_ID)
			eviction->nodes[node->parents[p]].nchildren += sign;
}

/* The next file for step 3, or NO_ID. */
static uint32
choose_victim(Eviction *eviction)
{
	DatabaseUsage *own = eviction->nodes[eviction->nfiles].usage;

	while (!own->is_exhausted)
	{
		DatabaseUsage *largest = own;

		for (int i = 0; i < eviction->ndatabases; i++)
			if (!eviction->databases[i].is_exhausted &&
				eviction->databases[i].bytes > largest->bytes)
				largest = &eviction->databases[i];
		for (uint32 i = 0; i < eviction->nfiles && largest->nfiles > 1; i++)
			if (!eviction->files[i].is_evicted && eviction->nodes[i].usage == largest &&
				eviction->nodes[i].nchildren == 0)
				return i;
		largest->is_exhausted = true;
	}
	return NO_ID;
}

/*
 * Sets is_evicted in the files to remove, and returns whether the database's new image may be
 * stored. All files together may take "capacity" bytes.  The files are left sorted, with the oldest
 * first.
 */
bool
choose_evictions(StoredFiles *files, const ImageHeader *new_image, Oid database, int64 capacity)
{
	Eviction eviction = {files->items, files->count, new_zeroed_array(FileNode, files->count + 1),
						 new_zeroed_array(DatabaseUsage, files->count + 2)};
	IdArray victims = {};

	sort_array(files->items, files->count, sizeof(StoredFile), oldest_first);
	if (!evict_useless_files(&eviction, new_image))
		return false;
	for (uint32 i = 0; i < eviction.nfiles; i++)
		if (!files->items[i].is_evicted)
			count_file(&eviction, i, files->items[i].database, (int64) files->items[i].header.size,
					   1);
	count_file(&eviction, eviction.nfiles, database, (int64) new_image->size, 1);

	while (eviction.bytes > capacity)
	{
		uint32 victim = choose_victim(&eviction);

		CHECK_FOR_INTERRUPTS();
		if (victim == NO_ID)
		{
			for (size_t i = 0; i < victims.count; i++)
				files->items[victims.items[i]].is_evicted = false;
			return false;
		}
		files->items[victim].is_evicted = true;
		count_file(&eviction, victim, files->items[victim].database,
				   (int64) files->items[victim].header.size, -1);
		array_push(&victims, victim);
	}
	return true;
}
