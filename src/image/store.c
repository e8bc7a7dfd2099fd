/*
 * store.c
 *	  Images as flat blocks: in files that all backends map, or in private memory.
 *
 * The files lie among the server's temporary files, so a restart removes them and base backups
 * skip them.  A file is named after its family (database, kind and scope) and its key.  It is
 * never changed once it has that name, and any failure falls back to private memory.
 */
#include "postgres.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "access/xact.h"
#include "common/file_utils.h"
#include "common/hashfn.h"
#include "storage/fd.h"
#include "storage/latch.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "utils/wait_event.h"

#include "image/eviction.h"

/* The Makefile defines this.  A tool that only parses the file, such as a linter, need not. */
#if !defined(SOURCE_CHECKSUM) && defined(__clang_analyzer__)
#define SOURCE_CHECKSUM 0
#endif

#define TEMP_DIRECTORY "base/" PG_TEMP_FILES_DIR
#define STORE_DIRECTORY TEMP_DIRECTORY "/" PG_TEMP_FILE_PREFIX "_lexsem"
#define CLAIM_SUFFIX "building"
#define SCOPE_DIGITS 8
#define BLOCK_MAGIC 0x4C58494D

/* The deadlock detector cannot see a file lock, so the wait for one is bounded. */
#define CLAIM_POLL_MS 5
#define CLAIM_TIMEOUT_MS 60000

/*
 * Look-ups jump all over an image, and miss the TLB as often as the cache.  Where it can, Linux
 * keeps a file that was written in pieces of this size in huge pages.
 */
#define HUGE_PAGE_BYTES ((size_t) 2 << 20)

/* The hashes of the scopes that this transaction has dropped. */
static List *dropped_scopes;

static void
name_family(BuildClaim *claim, const ImageScope *scope)
{
	snprintf(claim->family, sizeof(claim->family), "%u-%s-%016llx-", MyDatabaseId,
			 scope->kind->name, (unsigned long long) scope_family(scope));
}

static char *
image_path(const BuildClaim *claim, const uint64 *key)
{
	return psprintf(STORE_DIRECTORY "/%s%016llx%016llx", claim->family, (unsigned long long) key[0],
					(unsigned long long) key[1]);
}

/*
 * Reads the database and the scope's hash from the name of an image's file.  Returns false for a
 * claim's file, which must never be removed by others: a third backend could then create it again,
 * and the first holder would rename that half-written file.
 */
static bool
parse_image_name(const char *name, Oid *database, uint32 *scope)
{
	const char *key = strrchr(name, '-');

	if (key == NULL || key - name < SCOPE_DIGITS || strcmp(key + 1, CLAIM_SUFFIX) == 0)
		return false;
	*database = (Oid) strtoul(name, NULL, 10);
	*scope = (uint32) strtoul(key - SCOPE_DIGITS, NULL, 16);
	return true;
}

/* Reads an open file's header.  Returns false if the file is cut short or of another format. */
static bool
read_header(int fd, ImageHeader *header, struct stat *status)
{
	return fstat(fd, status) == 0 && read(fd, header, sizeof(*header)) == sizeof(*header) &&
		   header->magic == BLOCK_MAGIC && header->format == SOURCE_CHECKSUM &&
		   header->size == (uint64) status->st_size;
}

/* Maps an image's file.  The header is NULL if the file is missing or cannot be used. */
static FlatImage
map_file(const char *path, const uint64 *key)
{
	int fd = OpenTransientFile(path, O_RDONLY | PG_BINARY);
	FlatImage block = {};
	ImageHeader header;
	struct stat status;

	if (fd < 0)
		return block;
	if (read_header(fd, &header, &status) && memcmp(header.key, key, sizeof(header.key)) == 0)
	{
		void *address = mmap(NULL, header.size, PROT_READ, MAP_SHARED, fd, 0);

		if (address != MAP_FAILED)
		{
			(void) madvise(address, header.size, MADV_HUGEPAGE);
			block = (FlatImage){address, header.size};
		}
	}
	CloseTransientFile(fd);
	return block;
}

static char *
path_of(const ImageScope *scope, const ImageKey *key)
{
	BuildClaim name;

	name_family(&name, scope);
	return image_path(&name, key->hash);
}

/* Maps the shared image if it exists.  Otherwise the result's header is NULL. */
FlatImage
store_open(const ImageScope *scope, const ImageKey *key)
{
	return map_file(path_of(scope, key), key->hash);
}

/* Leaves an empty file in an image's place, which asks the next backend to share the image. */
void
store_leave_request(const ImageScope *scope, const ImageKey *key)
{
	int fd = BasicOpenFile(path_of(scope, key), O_WRONLY | O_CREAT | O_EXCL | PG_BINARY);

	if (fd >= 0)
		close(fd);
}

/* Call this only after store_open() has failed. */
bool
store_has_request(const ImageScope *scope, const ImageKey *key)
{
	return access(path_of(scope, key), F_OK) == 0;
}

/* Removes the claim's file and unlocks it, if the claim is held.  Call this if a build fails. */
void
store_drop_claim(BuildClaim *claim)
{
	if (claim->fd < 0)
		return;
	unlink(claim->path);
	CloseTransientFile(claim->fd);
	claim->fd = -1;
}

/*
 * Tries to lock the claim's file.  Returns false if another backend holds it.  Returns true if the
 * caller should build the image, which will be private if the file could not be created.
 */
static bool
try_claim(BuildClaim *claim)
{
	struct stat locked;
	struct stat named;

	(void) MakePGDirectory(TEMP_DIRECTORY);
	(void) MakePGDirectory(STORE_DIRECTORY);
	claim->fd = OpenTransientFile(claim->path, O_RDWR | O_CREAT | PG_BINARY);
	if (claim->fd < 0)
		return true;

	/* The last holder may have renamed the file between our opening and our locking it. */
	if (flock(claim->fd, LOCK_EX | LOCK_NB) == 0 && fstat(claim->fd, &locked) == 0 &&
		stat(claim->path, &named) == 0 && locked.st_ino == named.st_ino)
		return true;
	CloseTransientFile(claim->fd);
	claim->fd = -1;
	return false;
}

/*
 * Maps the shared image, and waits for it if another backend is building it.  If the result's
 * header is NULL, the caller must build the image, and then pass the claim to store_flatten().
 */
FlatImage
store_open_or_claim(const ImageScope *scope, const ImageKey *key, BuildClaim *claim)
{
	char *path;
	FlatImage block = {};

	name_family(claim, scope);
	path = image_path(claim, key->hash);
	claim->path = psprintf(STORE_DIRECTORY "/%s" CLAIM_SUFFIX, claim->family);

	for (int waited = 0; waited < CLAIM_TIMEOUT_MS; waited += CLAIM_POLL_MS)
	{
		block = map_file(path, key->hash);
		if (block.header)
			break;
		if (try_claim(claim))
		{
			block = map_file(path, key->hash);
			if (block.header)
				store_drop_claim(claim);
			break;
		}
		(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, CLAIM_POLL_MS,
						 PG_WAIT_EXTENSION);
		ResetLatch(MyLatch);
		CHECK_FOR_INTERRUPTS();
	}
	return block;
}

/* Lists the images' files.  Those of dropped databases and of other formats are removed instead. */
static StoredFiles
list_files(const BuildClaim *claim)
{
	StoredFiles files = {};
	DIR *directory = AllocateDir(STORE_DIRECTORY);
	struct dirent *entry;

	while ((entry = ReadDirExtended(directory, STORE_DIRECTORY, LOG)) != NULL)
	{
		StoredFile file = {.path = psprintf(STORE_DIRECTORY "/%s", entry->d_name),
						   .is_other_version =
							   strstr(entry->d_name, claim->family) == entry->d_name};
		struct stat status;
		uint32 scope;
		bool is_usable;
		int fd;

		CHECK_FOR_INTERRUPTS();
		if (!parse_image_name(entry->d_name, &file.database, &scope) ||
			(fd = OpenTransientFile(file.path, O_RDONLY | PG_BINARY)) < 0)
			continue;
		is_usable = read_header(fd, &file.header, &status);
		CloseTransientFile(fd);
		if (is_usable && SearchSysCacheExists1(DATABASEOID, ObjectIdGetDatum(file.database)))
		{
			file.modified = (double) status.st_mtim.tv_sec + 1e-9 * (double) status.st_mtim.tv_nsec;
			array_push(&files, file);
		}
		else
			unlink(file.path);
	}
	FreeDir(directory);
	return files;
}

/*
 * Removes files so that a new image fits, and returns whether it does.  A backend that has mapped a
 * removed file can go on using it.
 */
static bool
make_room(const BuildClaim *claim, const ImageHeader *header)
{
	StoredFiles files = list_files(claim);
	bool fits = choose_evictions(&files, header, MyDatabaseId,
								 (int64) setting_image_cache_size * 1024 * 1024);

	/* The newest go first, so that no image outlasts its parent. */
	for (size_t i = files.count; i-- > 0;)
		if (files.items[i].is_evicted)
			unlink(files.items[i].path);
	return fits;
}

/* This runs after the commit, so it must not raise an error. */
static void
remove_dropped_scopes(XactEvent event, void *argument)
{
	if (event == XACT_EVENT_COMMIT && dropped_scopes != NIL)
	{
		DIR *directory = opendir(STORE_DIRECTORY);
		int fd = directory ? dirfd(directory) : -1;
		struct dirent *entry;
		Oid database;
		uint32 scope;

		while (fd >= 0 && (entry = readdir(directory)) != NULL)
			if (parse_image_name(entry->d_name, &database, &scope) && database == MyDatabaseId &&
				list_member_int(dropped_scopes, (int) scope))
				unlinkat(fd, entry->d_name, 0);
		if (directory)
			closedir(directory);
	}
	if (event == XACT_EVENT_COMMIT || event == XACT_EVENT_ABORT || event == XACT_EVENT_PREPARE)
		dropped_scopes = NIL;
}

void
store_init(void)
{
	RegisterXactCallback(remove_dropped_scopes, NULL);
}

/*
 * Arranges for a dropped scope's files to be removed at commit.  No later build would replace them.
 */
void
store_remove_at_commit(Str scope)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

	dropped_scopes = list_append_unique_int(
		dropped_scopes, (int) hash_bytes((const uint8 *) scope.data, scope.len));
	MemoryContextSwitchTo(caller);
}

typedef struct FileWriter
{
	BuildClaim *claim;
	char *chunk;
	size_t start; /* the chunk's offset in the file */
	size_t used;
} FileWriter;

/* Writes the buffered chunk to the file.  If that fails, it drops the claim. */
static void
flush_chunk(FileWriter *writer)
{
	BuildClaim *claim = writer->claim;

	for (size_t done = 0; done < writer->used && claim->fd >= 0;)
	{
		ssize_t written = pwrite(claim->fd, writer->chunk + done, writer->used - done,
								 (off_t) (writer->start + done));

		if (written <= 0)
		{
			ereport(LOG,
					(errcode_for_file_access(), errmsg("could not write \"%s\": %m", claim->path)));
			store_drop_claim(claim);
		}
		else
			done += written;
	}
	writer->start += writer->used;
	writer->used = 0;
	CHECK_FOR_INTERRUPTS();
}

static void
append_to_file(FileWriter *writer, const char *data, size_t size)
{
	for (size_t done = 0, part; done < size; done += part)
	{
		part = Min(size - done, HUGE_PAGE_BYTES - writer->used);
		memcpy(writer->chunk + writer->used, data + done, part);
		writer->used += part;
		if (writer->used == HUGE_PAGE_BYTES)
			flush_chunk(writer);
	}
}

static void
write_to_file(void *sink, size_t offset, const void *data, size_t size)
{
	static const char gap[LAYOUT_ALIGNMENT];
	FileWriter *writer = sink;

	append_to_file(writer, gap, offset - writer->start - writer->used);
	append_to_file(writer, data, size);
}

static void
write_to_memory(void *sink, size_t offset, const void *data, size_t size)
{
	memcpy((char *) sink + offset, data, size);
}

/* Lays out a whole block, and returns its size.  Padding at the end allows for SIMD loads. */
static size_t
lay_out(Layout layout, ImageHeader *header, const ImageKind *kind, void *view)
{
	char padding[LAYOUT_ALIGNMENT] = {};

	layout_value(&layout, *header);
	kind->layout(&layout, view);
	layout_value(&layout, padding);
	return layout.size;
}

static FlatImage
publish(const ImageKind *kind, void *view, ImageHeader *header, BuildClaim *claim)
{
	char *path = image_path(claim, header->key);
	FlatImage block = {};

	if (make_room(claim, header) && ftruncate(claim->fd, 0) == 0)
	{
		FileWriter writer = {claim, palloc(Min(header->size, HUGE_PAGE_BYTES))};

		lay_out((Layout){.write = write_to_file, .sink = &writer}, header, kind, view);
		flush_chunk(&writer);
		if (claim->fd >= 0 && rename(claim->path, path) == 0)
		{
			block = map_file(path, header->key);
			CloseTransientFile(claim->fd);
			claim->fd = -1;
		}
	}
	store_drop_claim(claim);
	return block;
}

/*
 * Copies what a build made into a block, which is shared if the claim is held.  The caller sets the
 * header's key and the ids of the builds.
 */
FlatImage
store_flatten(const ImageKind *kind, void *view, ImageHeader header, BuildClaim *claim)
{
	FlatImage block = {};
	void *address;

	header.magic = BLOCK_MAGIC;
	header.format = SOURCE_CHECKSUM;
	header.size = lay_out((Layout){}, &header, kind, view);
	if (claim->fd >= 0)
		block = publish(kind, view, &header, claim);
	if (block.header)
		return block;

	block.memory = MemoryContextAllocHuge(TopMemoryContext, header.size + LAYOUT_ALIGNMENT);
	address = (void *) TYPEALIGN(LAYOUT_ALIGNMENT, block.memory);
	lay_out((Layout){.write = write_to_memory, .sink = address}, &header, kind, view);
	return (FlatImage){address, header.size, block.memory};
}

/* Points the members of a view into the block. */
void
store_attach(const ImageKind *kind, void *view, FlatImage block)
{
	ImageHeader header;
	size_t size PG_USED_FOR_ASSERTS_ONLY =
		lay_out((Layout){.block = (const char *) block.header}, &header, kind, view);

	/* This fails if the layout function uses a count that it has not laid out yet. */
	Assert(size == block.size);
}

void
store_close(FlatImage block)
{
	if (block.memory)
		pfree(block.memory);
	else
		munmap(unconstify(ImageHeader *, block.header), block.size);
}
