/*
 * planner.h
 *	  Declarations shared by the planner support for the taxonomy's operators.
 */
#ifndef LEXSEM_TAXONOMY_PLANNER_H
#define LEXSEM_TAXONOMY_PLANNER_H

#include "nodes/pathnodes.h"

#include "taxonomy/walk.h"

/* Where a column's value must lie in the taxonomy, relative to the anchor. */
typedef enum Region
{
	REGION_BELOW,
	REGION_ABOVE,
	REGION_NEAR
} Region;

/*
 * A call of is_a(), subsumes() or within(), with one of its first two arguments taken as the
 * column.  The other is called the anchor.
 */
typedef struct TaxonomyCondition
{
	Region region;
	Node *anchor;
	Node *steps; /* for REGION_NEAR */
} TaxonomyCondition;

extern TaxonomyCondition describe_condition(Oid function, List *arguments, int column);
extern const Taxonomy *planner_taxonomy(MemoryContext *context);
extern bool estimate_anchor(PlannerInfo *root, const Taxonomy *taxonomy, Node *anchor,
							uint32 *synset);
extern int32 estimate_steps(PlannerInfo *root, const TaxonomyCondition *condition);
extern double region_size(const Taxonomy *taxonomy, Region region, uint32 anchor, int32 steps);
extern void refuse_foreign_literals(PlannerInfo *root, const FuncExpr *call);
extern Selectivity condition_selectivity(PlannerInfo *root, Oid function, List *arguments);

#endif
