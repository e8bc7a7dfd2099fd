/*
 * packed_terms.h
 *	  Writes and reads a segment's dictionary in its packed form.
 */
#ifndef LEXSEM_INDEX_PACKED_TERMS_H
#define LEXSEM_INDEX_PACKED_TERMS_H

#include "index/pages.h"

/* A zeroed packer is empty. */
typedef struct TermPacker
{
	IdArray starts;
	ByteArray groups;
	uint32 nterms;
	uint32 last_key;
} TermPacker;

extern void term_packer_add(TermPacker *packer, const Term *term);
extern uint32 term_packer_write(TermPacker *packer, RunWriter *writer);

extern void packed_terms_find(RunReader *reader, const SegmentInfo *segment, const uint32 *keys,
							  int nkeys, Term *found);
extern bool packed_terms_read(RunReader *reader, const SegmentInfo *segment, Term *terms);

#endif
