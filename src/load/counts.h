/*
 * counts.h
 *	  Stores a named set of synset counts.
 */
#ifndef LEXSEM_COUNTS_H
#define LEXSEM_COUNTS_H

#include "core/tables.h"

extern void require_new_ic(Str ic);
extern RowWriter *open_count_writer(void);
extern void write_count(RowWriter *writer, Str ic, Str synset, double count);

#endif
