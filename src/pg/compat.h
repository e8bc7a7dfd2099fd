/*
 * compat.h
 *	  The differences between PostgreSQL 15 and 18.  No other file tests the version.
 */
#ifndef LEXSEM_PG_COMPAT_H
#define LEXSEM_PG_COMPAT_H

#include "fmgr.h"
#include "nodes/nodes.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

#if PG_VERSION_NUM < 150001
#error "lexsem needs PostgreSQL 15.1 or later"
#endif

/* Clang reads the sources too, as the linter and the fuzzer's compiler. */
#if __STDC_VERSION__ < 202311L || (!defined(__clang__) && __GNUC__ < 16)
#error "lexsem is written in C23 and needs GCC 16 or later"
#endif

/* Whether a B-tree returns rows in order though a later column has a condition "= ANY". */
#define BTREE_ORDERS_ARRAY_SCANS (PG_VERSION_NUM >= 170000)

#if PG_VERSION_NUM < 160000
/* Before 16 there are no soft errors, so bad input always raises one. */
#define ereturn(context, result, ...)                                                              \
	do                                                                                             \
	{                                                                                              \
		(void) (context);                                                                          \
		ereport(ERROR, __VA_ARGS__);                                                               \
	} while (0)
extern PGDLLEXPORT void _PG_init(void);

/* Before 16 a walker is declared as "bool (*)()", which in C23 means that it takes no arguments. */
#define as_walker(function) ((bool (*)(void))(pg_funcptr_t) (function))
#else
#define as_walker(function) (function)
#endif

#if PG_VERSION_NUM >= 160000
#define init_epq_state(state, estate) EvalPlanQualInit(state, estate, NULL, NIL, -1, NIL)
#define relation_locator(relation) ((relation)->rd_locator)
#else
#define init_epq_state(state, estate) EvalPlanQualInit(state, estate, NULL, NIL, -1)
#define relation_locator(relation) ((relation)->rd_node)
#endif

#if PG_VERSION_NUM >= 180000
#define count_index_search(scan)                                                                   \
	do                                                                                             \
	{                                                                                              \
		pgstat_count_index_scan((scan)->indexRelation);                                            \
		if ((scan)->instrument)                                                                    \
			(scan)->instrument->nsearches++;                                                       \
	} while (0)
#define EXECUTOR_RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count
#define EXECUTOR_RUN_ARGUMENTS query, direction, count
#define pause_vacuum() vacuum_delay_point(false)
#define count_disabled_node(path) ((path)->disabled_nodes += 2)
#define begin_index_scan(heap, index, snapshot, nkeys)                                             \
	index_beginscan(heap, index, snapshot, NULL, nkeys, 0)
#else
#define count_index_search(scan) pgstat_count_index_scan((scan)->indexRelation)
#define EXECUTOR_RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count, bool once
#define EXECUTOR_RUN_ARGUMENTS query, direction, count, once
#define pause_vacuum() vacuum_delay_point()
#define count_disabled_node(path) ((void) 0)
#define begin_index_scan(heap, index, snapshot, nkeys)                                             \
	index_beginscan(heap, index, snapshot, nkeys, 0)
#endif

#endif
