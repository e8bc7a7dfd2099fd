/*
 * hash.h
 *	  The hash functions that name the features of trained models.
 *
 * Stored weights depend on them, so they must never change, and are the same on every machine.
 */
#ifndef LEXSEM_UTIL_HASH_H
#define LEXSEM_UTIL_HASH_H

#include "util/str.h"

static inline uint32
hash_pair(uint32 a, uint32 b)
{
	uint64 mixed = ((uint64) a << 32 | b) * UINT64CONST(0x9E3779B97F4A7C15);

	return (uint32) ((mixed ^ mixed >> 32) * UINT64CONST(0xD6E8FEB86659FD93) >> 32);
}

static inline uint32
hash_name(Str name)
{
	uint32 hash = name.len;

	for (int i = 0; i < name.len; i++)
		hash = hash_pair(hash, (uint8) name.data[i]);
	return hash;
}

#endif
