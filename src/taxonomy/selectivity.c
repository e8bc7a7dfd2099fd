/*
 * selectivity.c
 *	  Row estimates for <@, @> and within().
 *
 * A condition selects a region of the taxonomy around an anchor synset.  The column's most common
 * values are tested against the region one by one.  For the other rows, the histogram's bounds
 * serve as a sample.  If too few of them fall in the region, we climb to an ancestor of the anchor
 * under which enough do, and scale that count by the region's share of the ancestor's subtree.
 *
 * For a join, the estimate is the mean over the anchors in the other column's statistics.
 */
#include "postgres.h"

#include <math.h>

#include "access/htup_details.h"
#include "catalog/pg_statistic.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/selfuncs.h"

#include "taxonomy/ancestors.h"
#include "taxonomy/planner.h"

#define DEFAULT_SELECTIVITY 0.005

/* If this many sampled values fall in a region, their share is used as it is. */
#define ENOUGH_HITS 8

/* Each anchor of a join costs a pass over the other column's sample. */
#define MAX_JOIN_ANCHORS 200

typedef struct SampledValue
{
	SynsetRef synset;
	double share; /* of the column's rows */
} SampledValue;

typedef struct ColumnSample
{
	ARRAY_OF(SampledValue) values;
	size_t ncommon; /* the most common values, which come first */
	double rest;    /* the share of rows that are neither NULL nor common */
	double distinct;
} ColumnSample;

static void
add_slot(ColumnSample *sample, const Taxonomy *taxonomy, HeapTuple statistics, int kind)
{
	bool common = kind == STATISTIC_KIND_MCV;
	AttStatsSlot slot;

	if (!get_attstatsslot(&slot, statistics, kind, InvalidOid,
						  ATTSTATSSLOT_VALUES | (common ? ATTSTATSSLOT_NUMBERS : 0)))
		return;
	for (int i = 0; i < slot.nvalues; i++)
	{
		double share = common ? slot.numbers[i] : sample->rest / slot.nvalues;

		array_push(&sample->values,
				   (SampledValue){find_synset(taxonomy, str_from_datum(slot.values[i])), share});
		if (common)
			sample->rest = Max(sample->rest - share, 0);
	}
	free_attstatsslot(&slot);
}

static ColumnSample
sample_column(PlannerInfo *root, const Taxonomy *taxonomy, Node *column)
{
	ColumnSample sample = {.rest = 1};
	VariableStatData data;

	/* Look through the cast of a text column, to find its statistics. */
	if (IsA(column, FuncExpr) && ((FuncExpr *) column)->funcformat != COERCE_EXPLICIT_CALL &&
		list_length(((FuncExpr *) column)->args) == 1)
		column = linitial(((FuncExpr *) column)->args);

	examine_variable(root, column, 0, &data);
	if (HeapTupleIsValid(data.statsTuple) && data.acl_ok && get_typlen(data.atttype) == -1)
	{
		bool is_default;

		sample.distinct = get_variable_numdistinct(&data, &is_default);
		sample.rest -= ((Form_pg_statistic) GETSTRUCT(data.statsTuple))->stanullfrac;
		add_slot(&sample, taxonomy, data.statsTuple, STATISTIC_KIND_MCV);
		sample.ncommon = sample.values.count;
		add_slot(&sample, taxonomy, data.statsTuple, STATISTIC_KIND_HISTOGRAM);
	}
	ReleaseVariableStats(data);
	return sample;
}

typedef struct AnchoredRegion
{
	const Taxonomy *taxonomy;
	Region region;
	uint32 anchor;
	int32 steps;
} AnchoredRegion;

static bool
region_contains(const AnchoredRegion *area, SynsetRef synset)
{
	SynsetRef anchor = synset_ref(area->taxonomy, area->anchor);

	if (synset.id == NO_ID)
		return false;
	if (area->region == REGION_NEAR)
		return hypernym_distance(area->taxonomy, synset, anchor) <= (uint32) area->steps;
	return area->region == REGION_BELOW ? is_kind_of(area->taxonomy, synset, area->anchor)
										: is_kind_of(area->taxonomy, anchor, synset.id);
}

/*
 * Returns the share of rows in the region, by the sampled values [from, to), and counts the hits.
 */
static double
share_in(const AnchoredRegion *area, const ColumnSample *sample, size_t from, size_t to, int *hits)
{
	double share = 0;

	*hits = 0;
	for (size_t i = from; i < to; i++)
		if (region_contains(area, sample->values.items[i].synset))
		{
			share += sample->values.items[i].share;
			(*hits)++;
		}
	return share;
}

/* Estimates the share of rows that are in the region and do not have a most common value. */
static double
share_of_rest(const AnchoredRegion *area, const ColumnSample *sample, double size)
{
	const Taxonomy *taxonomy = area->taxonomy;
	AnchoredRegion broader = {taxonomy, REGION_BELOW, area->anchor, 0};
	int hits;
	double share = share_in(area, sample, sample->ncommon, sample->values.count, &hits);

	if (hits >= ENOUGH_HITS)
		return share;

	for (int climbed = 0; climbed < MAX_LISTED_ANCESTORS && sample->values.count > sample->ncommon;
		 climbed++)
	{
		double broader_size = taxonomy_node(taxonomy, broader.anchor)->subtree_size;
		int broader_hits;
		double broader_share =
			share_in(&broader, sample, sample->ncommon, sample->values.count, &broader_hits);

		/* Combine the count expected from the ancestor with the region's own few hits. */
		if (broader_hits >= ENOUGH_HITS && broader_size >= size)
		{
			double unit = broader_share / broader_hits;
			double expected = broader_hits * size / broader_size;

			return unit * (hits + 1) / (1 + 1 / Max(expected, hits / 2.0));
		}
		broader.anchor = first_hypernym(taxonomy, broader.anchor);
		if (broader.anchor == NO_ID)
			break;
	}
	if (sample->values.count == sample->ncommon)
		return sample->rest * Min(size / synset_count(taxonomy), 1);
	return Max(share, sample->rest * Min(size / synset_count(taxonomy),
										 0.5 / (double) (sample->values.count - sample->ncommon)));
}

static double
region_selectivity(const AnchoredRegion *area, const ColumnSample *sample)
{
	double size = region_size(area->taxonomy, area->region, area->anchor, area->steps);
	double ceiling = sample->rest;
	double common;
	int hits;

	if (size == 0)
		return 0;
	common = share_in(area, sample, 0, sample->ncommon, &hits);

	/* Cap the estimate: assume that no other value has twice the average frequency. */
	if (sample->distinct > (double) sample->ncommon)
		ceiling *= Min(2 * Max(size - hits, 0) / (sample->distinct - (double) sample->ncommon), 1);
	return ceiling > 0 ? common + fmin(share_of_rest(area, sample, size), ceiling) : common;
}

/* Returns the mean selectivity over the anchors in another column's statistics. */
static double
mean_selectivity(AnchoredRegion *area, const ColumnSample *sample, const ColumnSample *anchors)
{
	size_t stride = 1 + anchors->values.count / (MAX_JOIN_ANCHORS + 2);
	double sum = 0;

	for (size_t i = 0; i < anchors->values.count; i += stride)
	{
		SampledValue value = anchors->values.items[i];

		CHECK_FOR_INTERRUPTS();
		area->anchor = value.synset.id;
		sum += value.share * (double) stride * region_selectivity(area, sample);
	}
	return sum;
}

static double
estimate(PlannerInfo *root, const Taxonomy *taxonomy, Oid function, List *arguments)
{
	TaxonomyCondition condition;
	ColumnSample anchors;
	ColumnSample sample;
	AnchoredRegion area = {taxonomy};
	int column = 0;
	bool known = estimate_anchor(root, taxonomy, lsecond(arguments), &area.anchor);

	if (!known && estimate_anchor(root, taxonomy, linitial(arguments), &area.anchor))
	{
		known = true;
		column = 1;
	}
	else if (!known && describe_condition(function, arguments, 0).region == REGION_ABOVE)
		column = 1; /* the broader side makes the better anchor */

	condition = describe_condition(function, arguments, column);
	area.region = condition.region;
	area.steps = estimate_steps(root, &condition);
	sample = sample_column(root, taxonomy, list_nth(arguments, column));
	if (known)
		return region_selectivity(&area, &sample);
	anchors = sample_column(root, taxonomy, condition.anchor);
	return anchors.values.count > 0 ? mean_selectivity(&area, &sample, &anchors)
									: DEFAULT_SELECTIVITY;
}

/* Estimates a restriction or a join condition. */
Selectivity
condition_selectivity(PlannerInfo *root, Oid function, List *arguments)
{
	MemoryContext context;
	const Taxonomy *taxonomy = planner_taxonomy(&context);
	Selectivity selectivity = DEFAULT_SELECTIVITY;

	if (taxonomy)
		selectivity = estimate(root, taxonomy, function, arguments);
	MemoryContextDelete(context);
	CLAMP_PROBABILITY(selectivity);
	return selectivity;
}

/*
 * The operators' RESTRICT and JOIN function; both kinds start with the same three arguments.
 * Anyone may name it in an operator of their own, so check that the operator is one of ours.
 */
PG_FUNCTION_INFO_V1(lexsem_taxonomy_selectivity);
Datum
lexsem_taxonomy_selectivity(PG_FUNCTION_ARGS)
{
	FmgrInfo function;

	fmgr_info(get_opcode(PG_GETARG_OID(1)), &function);
	if (function.fn_addr != lexsem_is_a && function.fn_addr != lexsem_subsumes)
		PG_RETURN_FLOAT8(DEFAULT_SELECTIVITY);
	PG_RETURN_FLOAT8(condition_selectivity((PlannerInfo *) PG_GETARG_POINTER(0), function.fn_oid,
										   (List *) PG_GETARG_POINTER(2)));
}
