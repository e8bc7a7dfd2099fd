/*
 * shortcuts.h
 *	  An index to a Strtab that is small enough to stay in the processor's cache.
 *
 * A byte for each few strings tells the one place where a string can be (Pibiri and Trani, 2021).
 * That holds its 64-bit hash, and not its bytes.  The hash's seed is random, so among n strings
 * another passes for one of them with a chance of n in 2^64.  A string that finds no place has no
 * shortcut.
 */
#ifndef LEXSEM_SHORTCUTS_H
#define LEXSEM_SHORTCUTS_H

#include "core/strtab.h"

typedef struct Shortcut
{
	uint64 hash;
	uint32 id; /* NO_ID if the place is free */
	uint32 value;
} Shortcut;

typedef struct Shortcuts
{
	uint32 ngroups;
	uint32 nplaces;
	uint8 *pilots; /* by group */
	Shortcut *places;
} Shortcuts;

extern void shortcuts_build(Shortcuts *shortcuts, const Strtab *table, const uint32 *values);
extern void shortcuts_layout(Layout *layout, Shortcuts *shortcuts);

static inline uint32
shortcut_group(const Shortcuts *shortcuts, uint64 hash)
{
	return (hash >> 32) * shortcuts->ngroups >> 32;
}

static inline uint32
shortcut_place(const Shortcuts *shortcuts, uint64 hash, uint32 pilot)
{
	uint32 mixed = ((uint32) hash ^ pilot * 0x85EBCA6BU) * 0x9E3779B1U;

	return (uint64) mixed * shortcuts->nplaces >> 32;
}

/* The place to look in for strtab_long_hash()'s result. */
static inline const Shortcut *
shortcut_for(const Shortcuts *shortcuts, uint64 hash)
{
	uint32 pilot = shortcuts->pilots[shortcut_group(shortcuts, hash)];

	return &shortcuts->places[shortcut_place(shortcuts, hash, pilot)];
}

#endif
