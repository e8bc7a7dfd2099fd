/*
 * method.h
 *	  The functions of the lexvec access method.
 */
#ifndef LEXSEM_INDEX_METHOD_H
#define LEXSEM_INDEX_METHOD_H

#include "access/amapi.h"
#include "access/relscan.h"
#include "nodes/execnodes.h"
#include "nodes/pathnodes.h"

#define STRATEGY_COSINE 1
#define STRATEGY_DOT 2
#define STRATEGY_WITHIN 3

extern IndexBuildResult *lexvec_build(Relation heap, Relation index, IndexInfo *info);
extern void lexvec_build_empty(Relation index);
extern bool lexvec_insert(Relation index, Datum *values, bool *nulls, ItemPointer tid,
						  Relation heap, IndexUniqueCheck check, bool unchanged, IndexInfo *info);
extern IndexBulkDeleteResult *lexvec_bulk_delete(IndexVacuumInfo *info,
												 IndexBulkDeleteResult *stats,
												 IndexBulkDeleteCallback is_dead, void *state);
extern IndexBulkDeleteResult *lexvec_vacuum_cleanup(IndexVacuumInfo *info,
													IndexBulkDeleteResult *stats);

extern IndexScanDesc lexvec_begin_scan(Relation index, int nkeys, int norderbys);
extern void lexvec_rescan(IndexScanDesc scan, ScanKey keys, int nkeys, ScanKey orderbys,
						  int norderbys);
extern bool lexvec_get_tuple(IndexScanDesc scan, ScanDirection direction);
extern int64 lexvec_get_bitmap(IndexScanDesc scan, TIDBitmap *bitmap);
extern void lexvec_end_scan(IndexScanDesc scan);

extern void lexvec_estimate_cost(PlannerInfo *root, IndexPath *path, double loops, Cost *startup,
								 Cost *total, Selectivity *selectivity, double *correlation,
								 double *pages);

#endif
