/*
 * offsets.h
 *	  Finds the synsets that IC and OMW files name by their offsets.
 */
#ifndef LEXSEM_LOAD_OFFSETS_H
#define LEXSEM_LOAD_OFFSETS_H

#include "load/lines.h"
#include "pg/arguments.h"
#include "util/strtab.h"

/* The synsets of a loaded WordNet 3.0, by Princeton's offsets. */
typedef struct Offsets
{
	Strtab offsets;
	StrArray synsets;
	ByteArray buffer;
} Offsets;

extern Offsets *read_offsets(Str lexicon);
extern uint32 find_offset(Offsets *offsets, Str offset, Place place);
extern char offset_pos(const Offsets *offsets, uint32 id);

#endif
