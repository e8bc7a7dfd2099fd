/*
 * scan_memory.h
 *	  How a scan divides work_mem among its parts, in bytes.
 *
 * A row stream holds a batch or a spool, but never both.  A row queue holds a heap and a sort, and
 * briefly a spool.
 */
#ifndef LEXSEM_INDEX_SCAN_MEMORY_H
#define LEXSEM_INDEX_SCAN_MEMORY_H

#include "miscadmin.h"

#define SCAN_MEMORY ((size_t) work_mem * 1024)

#define BATCH_MEMORY (SCAN_MEMORY / 4)
#define SPOOL_MEMORY (SCAN_MEMORY / 8)
#define HEAP_MEMORY (SCAN_MEMORY / 8)
#define SORT_MEMORY (SCAN_MEMORY / 8 * 3)

#endif
