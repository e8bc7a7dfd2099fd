/*
 * counts.h
 *	  Stores a named set of synset counts.
 */
#ifndef LEXSEM_LOAD_COUNTS_H
#define LEXSEM_LOAD_COUNTS_H

#include "pg/tables.h"

extern void require_new_ic(Str ic);
extern RowWriter *open_count_writer(void);
extern void write_count(RowWriter *writer, Str ic, Str synset, double count);

#endif
