/*
 * method.c
 *	  Declares the lexvec access method.
 */
#include "postgres.h"

#include "access/reloptions.h"
#include "commands/vacuum.h"
#include "utils/lsyscache.h"

#include "index/method.h"
#include "index/plan_filter.h"

static bytea *
refuse_options(Datum options, bool validate)
{
	if (validate && options != (Datum) 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("a lexvec index has no parameters")));
	return NULL;
}

static bool
validate_class(Oid operator_class)
{
	Oid type = get_opclass_input_type(operator_class);
	Oid family = get_opclass_family(operator_class);

	return OidIsValid(get_opfamily_member(family, type, type, STRATEGY_COSINE)) &&
		   OidIsValid(get_opfamily_member(family, type, type, STRATEGY_DOT));
}

PG_FUNCTION_INFO_V1(lexsem_index_handler);
Datum
lexsem_index_handler(PG_FUNCTION_ARGS)
{
	IndexAmRoutine *method = makeNode(IndexAmRoutine);

	plan_filter_install_hook();
	method->amstrategies = STRATEGY_WITHIN;
	method->amcanorderbyop = true;
	method->amoptionalkey = true;
	method->amusemaintenanceworkmem = true;
	method->amparallelvacuumoptions = VACUUM_OPTION_NO_PARALLEL;

	method->ambuild = lexvec_build;
	method->ambuildempty = lexvec_build_empty;
	method->aminsert = lexvec_insert;
	method->ambulkdelete = lexvec_bulk_delete;
	method->amvacuumcleanup = lexvec_vacuum_cleanup;
	method->amcostestimate = lexvec_estimate_cost;
	method->amoptions = refuse_options;
	method->amvalidate = validate_class;
	method->ambeginscan = lexvec_begin_scan;
	method->amrescan = lexvec_rescan;
	method->amgettuple = lexvec_get_tuple;
	method->amgetbitmap = lexvec_get_bitmap;
	method->amendscan = lexvec_end_scan;
	PG_RETURN_POINTER(method);
}
