/*
 * varint.h
 *	  Variable-length unsigned integers (LEB128).
 *
 * Each byte holds seven bits, lowest first.  Its top bit is set if another byte follows.
 */
#ifndef LEXSEM_UTIL_VARINT_H
#define LEXSEM_UTIL_VARINT_H

#define VARINT_MAX_BYTES 10

typedef struct ByteCursor
{
	const uint8 *at;
	const uint8 *end;
} ByteCursor;

/* Writes a number, and returns the address after its last byte. */
static inline char *
varint_put(char *out, uint64 value)
{
	for (; value >= 0x80; value >>= 7)
		*out++ = (char) (value | 0x80);
	*out++ = (char) value;
	return out;
}

/* Reads a number.  The bytes come from storage, so running past their end raises an error. */
static inline uint64
varint_get(ByteCursor *cursor)
{
	uint64 value = 0;

	for (int shift = 0; likely(cursor->at < cursor->end && shift < 64); shift += 7)
	{
		uint8 byte = *cursor->at++;

		value |= (uint64) (byte & 0x7F) << shift;
		if (byte < 0x80)
			return value;
	}
	ereport(ERROR, (errcode(ERRCODE_DATA_CORRUPTED), errmsg("stored numbers are damaged")));
	pg_unreachable();
}

#endif
