/*
 * decompressor.c
 *	  Undoes one layer of gzip, bzip2, xz or zstd, and verifies its checksums.
 *
 * libarchive could decompress while it reads an archive, but a separate stage is needed for three
 * reasons. libarchive does not verify gzip's checksum, so zlib does that job.  The tar reader stops
 * at the last member, before it reaches any format's final checksum.  And libarchive would undo any
 * number of nested layers, so that a few kilobytes could keep one call busy for days.
 *
 * The reading functions are called from inside libarchive, and so must not raise errors.  They
 * record the failure, and the caller reports it.
 */
#include "postgres.h"

#include <zlib.h>

#include "miscadmin.h"
#include "storage/fd.h"

#include "load/decompressor.h"

/* clang-format off */
#define ZLIB_FUNCTIONS(F) \
	F(inflateInit2_) \
	F(inflate) \
	F(inflateReset) \
	F(inflateEnd)
/* clang-format on */

static struct
{
	ZLIB_FUNCTIONS(LIBRARY_POINTER)
} zlib;

/* This window size asks zlib for gzip's header and trailer. */
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

#define MAGIC_BYTES 6
static const struct
{
	const char *magic;
	int filter;
} compressions[] = {{"\x1F\x8B", ARCHIVE_FILTER_GZIP},
					{"BZh", ARCHIVE_FILTER_BZIP2},
					{"\xFD\x37zXZ", ARCHIVE_FILTER_XZ},
					{"\x28\xB5\x2F\xFD", ARCHIVE_FILTER_ZSTD}};

struct Decompressor
{
	const char *path;
	Str content;
	int filter;

	struct archive *input; /* yields decompressed bytes; for gzip, the raw bytes for zlib */
	bool input_is_empty;
	z_stream inflater;
	int64 bytes_read;
	const char *failure;
	Bytef input_chunk[CHUNK_BYTES];
	Bytef inflated_chunk[CHUNK_BYTES];
};

/* Returns NULL if the file is not compressed, or cannot be read: libarchive will report that. */
Decompressor *
decompressor_create(const char *path, Str content)
{
	char magic[MAGIC_BYTES];
	Str start = content;
	FILE *file = start.data ? NULL : AllocateFile(path, PG_BINARY_R);

	if (file)
	{
		start = (Str){magic, (int) fread(magic, 1, sizeof(magic), file)};
		FreeFile(file);
	}
	for (size_t i = 0; i < lengthof(compressions); i++)
		if (str_starts_with(start, str_from_cstring(compressions[i].magic)))
		{
			Decompressor *decompressor = palloc0(sizeof(Decompressor));

			decompressor->path = path;
			decompressor->content = content;
			decompressor->filter = compressions[i].filter;
			return decompressor;
		}
	return NULL;
}

static la_ssize_t
fail(Decompressor *decompressor, const char *cause)
{
	if (decompressor->failure == NULL)
		decompressor->failure = cause;
	return -1;
}

static la_ssize_t
count_bytes(Decompressor *decompressor, la_ssize_t len)
{
	decompressor->bytes_read += len;
	return decompressor->bytes_read > 2 * MAX_TOTAL_BYTES
			   ? fail(decompressor, "it is too large when unpacked")
			   : len;
}

static la_ssize_t
read_input(Decompressor *decompressor)
{
	la_ssize_t len = decompressor->input_is_empty
						 ? 0
						 : libarchive.archive_read_data(decompressor->input,
														decompressor->input_chunk, CHUNK_BYTES);

	return len < 0 ? fail(decompressor, libarchive_error(decompressor->input))
				   : count_bytes(decompressor, len);
}

/* A gzip file is one or more members, perhaps padded with zeros.  total_in is 0 between them. */
static la_ssize_t
inflate_input(Decompressor *decompressor)
{
	z_stream *inflater = &decompressor->inflater;

	inflater->next_out = decompressor->inflated_chunk;
	inflater->avail_out = CHUNK_BYTES;
	while (inflater->avail_out == CHUNK_BYTES)
	{
		int status;

		if (inflater->avail_in == 0)
		{
			la_ssize_t len = read_input(decompressor);

			if (len <= 0)
				return len == 0 && inflater->total_in == 0 ? 0
														   : fail(decompressor, "it is cut off");
			inflater->next_in = decompressor->input_chunk;
			inflater->avail_in = len;
		}
		if (inflater->total_in == 0 && *inflater->next_in == 0)
		{
			inflater->next_in++;
			inflater->avail_in--;
			continue;
		}
		status = zlib.inflate(inflater, Z_NO_FLUSH);
		if (status == Z_STREAM_END)
			zlib.inflateReset(inflater);
		else if (status != Z_OK)
			return fail(decompressor, inflater->msg ? inflater->msg : "it is damaged");
	}
	return count_bytes(decompressor, (la_ssize_t) (CHUNK_BYTES - inflater->avail_out));
}

/* libarchive's read callback.  Returns the number of bytes, 0 at the end, or -1 after a failure. */
static la_ssize_t
read_chunk(struct archive *archive, void *argument, const void **chunk)
{
	Decompressor *decompressor = argument;
	bool is_gzip = decompressor->filter == ARCHIVE_FILTER_GZIP;

	*chunk = is_gzip ? decompressor->inflated_chunk : decompressor->input_chunk;
	if (decompressor->failure)
		return -1;
	return is_gzip ? inflate_input(decompressor) : read_input(decompressor);
}

/* Opens the archive on the decompressed bytes, and returns libarchive's status. */
int
decompressor_feed(Decompressor *decompressor, struct archive *archive)
{
	static const char *const symbols[] = {ZLIB_FUNCTIONS(LIBRARY_SYMBOL)};
	struct archive *input = decompressor->input = libarchive_new_reader();
	struct archive_entry *entry;
	int status = ARCHIVE_OK;

	if (decompressor->filter == ARCHIVE_FILTER_GZIP)
	{
		library_load("libz.so.1", symbols, &zlib, sizeof(zlib));
		if (zlib.inflateInit2_(&decompressor->inflater, GZIP_WINDOW_BITS, ZLIB_VERSION,
							   sizeof(z_stream)) != Z_OK)
			ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
	}
	else
		status = libarchive.archive_read_append_filter(input, decompressor->filter);
	if (status == ARCHIVE_OK)
		status = libarchive_open(input, decompressor->path, decompressor->content);

	/* Without this check, a file that is damaged at its very start would look empty. */
	if (status != ARCHIVE_OK || libarchive.archive_error_string(input))
		return (int) fail(decompressor, libarchive_error(input));
	decompressor->input_is_empty =
		libarchive.archive_read_next_header(input, &entry) == ARCHIVE_EOF;
	return libarchive.archive_read_open(archive, decompressor, NULL, read_chunk, NULL);
}

/* Reads whatever the archive's reader has left unread, so that the last checksum is verified. */
void
decompressor_read_to_end(Decompressor *decompressor)
{
	const void *chunk;

	while (read_chunk(NULL, decompressor, &chunk) > 0)
		CHECK_FOR_INTERRUPTS();
}

/* Why the file could not be read, or NULL. */
const char *
decompressor_failure(const Decompressor *decompressor)
{
	return decompressor->failure;
}

void
decompressor_free(Decompressor *decompressor)
{
	if (decompressor->input)
		libarchive.archive_read_free(decompressor->input);
	if (decompressor->inflater.state)
		zlib.inflateEnd(&decompressor->inflater);
	pfree(decompressor);
}
