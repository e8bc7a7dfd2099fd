/*
 * shortcuts.h
 *	  Copies of a Strtab's entries, placed so that finding one costs a single cache miss.
 *
 * A look-up in the table itself waits for the slot, and then for the entry.  Here a byte for each
 * few strings, small enough to stay in the cache, tells the place (Pibiri and Trani, 2021).  An
 *entry that is too long, or finds no place, has no shortcut.
 */
#ifndef LEXSEM_SHORTCUTS_H
#define LEXSEM_SHORTCUTS_H

#include "core/strtab.h"

typedef struct Shortcut
{
	uint32 words[32];
} Shortcut;

typedef struct Shortcuts
{
	uint32 ngroups;
	uint32 nplaces;
	uint8 *pilots; /* by group */
	Shortcut *places;
} Shortcuts;

extern void shortcuts_build(Shortcuts *shortcuts, const Strtab *table);
extern void shortcuts_layout(Layout *layout, Shortcuts *shortcuts);

static inline uint32
shortcut_group(const Shortcuts *shortcuts, uint32 hash)
{
	return (uint64) hash * shortcuts->ngroups >> 32;
}

static inline uint32
shortcut_place(const Shortcuts *shortcuts, uint32 hash, uint32 pilot)
{
	return (uint64) ((hash ^ pilot * 0x85EBCA6BU) * 0x9E3779B1U) * shortcuts->nplaces >> 32;
}

/* Starts to fetch the one entry that a string with this hash can be. */
static inline const StrtabEntry *
shortcut_fetch(const Shortcuts *shortcuts, uint32 hash)
{
	uint32 pilot = shortcuts->pilots[shortcut_group(shortcuts, hash)];
	const Shortcut *shortcut = &shortcuts->places[shortcut_place(shortcuts, hash, pilot)];

	__builtin_prefetch(shortcut->words);
	__builtin_prefetch(shortcut->words + lengthof(shortcut->words) / 2);
	return (const StrtabEntry *) shortcut;
}

#endif
