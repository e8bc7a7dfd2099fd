/*
 * buffers.h
 *	  Reads the index's pages from where they were found the last time.
 */
#ifndef LEXSEM_INDEX_BUFFERS_H
#define LEXSEM_INDEX_BUFFERS_H

#include "storage/bufmgr.h"
#include "utils/rel.h"

extern Buffer read_block(Relation index, BlockNumber block);
extern void prefetch_block(Relation index, BlockNumber block, size_t offset, size_t size);

#endif
