/*
 * loader.h
 *	  What the loaders share: finding synsets by offset, and storing counts.
 */
#ifndef LEXSEM_LOADER_H
#define LEXSEM_LOADER_H

#include "core/arguments.h"
#include "core/strtab.h"
#include "core/tables.h"
#include "load/lines.h"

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

extern void require_new_ic(Str ic);
extern RowWriter *open_count_writer(void);
extern void write_count(RowWriter *writer, Str ic, Str synset, double count);

#endif
