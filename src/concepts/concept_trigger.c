/*
 * concept_trigger.c
 *	  The trigger that keeps a column of concept vectors.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "executor/spi.h"
#include "parser/parse_coerce.h"
#include "parser/parse_func.h"
#include "utils/datum.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "concepts/concepts.h"

/* The trigger's arguments are the vector column, the lexicon, and then the text columns. */
#define FIRST_TEXT_ARGUMENT 2

typedef struct TriggerState
{
	BagReader reader;
	int vector;
	int ntexts;
	int texts[FLEXIBLE_ARRAY_MEMBER];
} TriggerState;

static int
find_column(const TriggerData *call, int argument, Oid wanted)
{
	const char *name = call->tg_trigger->tgargs[argument];
	TupleDesc columns = RelationGetDescr(call->tg_relation);
	int column = SPI_fnumber(columns, name);
	Oid type;

	if (column <= 0)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_COLUMN),
						errmsg("column \"%s\" of relation \"%s\" does not exist", name,
							   RelationGetRelationName(call->tg_relation))));
	type = SPI_gettypeid(columns, column);
	if (wanted == TEXTOID ? !IsBinaryCoercible(type, wanted) && getBaseType(type) != BPCHAROID
						  : type != wanted)
		ereport(ERROR, (errcode(ERRCODE_DATATYPE_MISMATCH),
						errmsg("column \"%s\" is not of type %s", name, format_type_be(wanted))));
	if (TupleDescAttr(columns, column - 1)->attgenerated)
		ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("column \"%s\" is generated, so a trigger cannot use it", name),
						errhint("Name the columns that it is made from.")));
	return column;
}

/* Finds the type through concepts(), whose schema is fixed: the type may be in any schema. */
static Oid
lexvec_type(void)
{
	return get_func_rettype(LookupFuncName(list_make2(makeString("lexsem"), makeString("concepts")),
										   3, (Oid[]){TEXTOID, TEXTOID, INT4OID}, false));
}

static TriggerState *
trigger_state(CallSite *site, const TriggerData *call)
{
	int ntexts = call->tg_trigger->tgnargs - FIRST_TEXT_ARGUMENT;
	TriggerState *state =
		call_site_cache(site, offsetof(TriggerState, texts) + ntexts * sizeof(int));

	if (state->ntexts == 0)
	{
		state->vector = find_column(call, 0, lexvec_type());
		for (int i = 0; i < ntexts; i++)
			state->texts[i] = find_column(call, FIRST_TEXT_ARGUMENT + i, TEXTOID);
		state->ntexts = ntexts;
	}
	return state;
}

/* Whether the UPDATE names a text or vector column, or an earlier trigger has changed it. */
static bool
is_updated(const TriggerData *call, int column)
{
	TupleDesc columns = RelationGetDescr(call->tg_relation);
	bool is_null[2];
	Datum before = heap_getattr(call->tg_trigtuple, column, columns, &is_null[0]);
	Datum after = heap_getattr(call->tg_newtuple, column, columns, &is_null[1]);

	return bms_is_member(column - FirstLowInvalidHeapAttributeNumber, call->tg_updatedcols) ||
		   is_null[0] != is_null[1] || (!is_null[0] && !datumIsEqual(before, after, false, -1));
}

/*
 * Joins the text columns with semicolons, so that no phrase spans two.  NULL_STR if all are NULL.
 */
static Str
join_texts(HeapTuple row, TupleDesc description, const TriggerState *state)
{
	StringInfoData joined;

	initStringInfo(&joined);
	for (int i = 0; i < state->ntexts; i++)
	{
		bool is_null;
		Datum value = heap_getattr(row, state->texts[i], description, &is_null);
		Str text = is_null ? NULL_STR : str_from_datum(value);

		if (is_null)
			continue;
		appendBinaryStringInfo(&joined, text.data, text.len);
		appendStringInfoString(&joined, "; ");
	}
	return joined.len > 0 ? (Str){joined.data, joined.len} : NULL_STR;
}

static void
check_trigger(FunctionCallInfo fcinfo)
{
	const TriggerData *call = (const TriggerData *) fcinfo->context;

	if (!CALLED_AS_TRIGGER(fcinfo) || !TRIGGER_FIRED_FOR_ROW(call->tg_event) ||
		!TRIGGER_FIRED_BEFORE(call->tg_event) || TRIGGER_FIRED_BY_DELETE(call->tg_event))
		ereport(
			ERROR,
			(errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
			 errmsg(
				 "concepts_update_trigger must be fired BEFORE INSERT OR UPDATE, FOR EACH ROW")));
	if (call->tg_trigger->tgnargs <= FIRST_TEXT_ARGUMENT)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("concepts_update_trigger has too few arguments"),
						errhint("Give the lexvec column, the lexicon, and one or more text "
								"columns.")));
}

/*
 * A dump that is restored as schema and then data fires the trigger while the lexicon's tables are
 * empty or half filled.  Its rows bring their vectors, and must come back as they were.  No flag
 * says that a restore is running, but pg_dump's scripts and pg_restore always make these settings.
 */
static bool
is_restoring_dump(void)
{
	return !check_function_bodies && namespace_search_path[0] == '\0';
}

/* Adds a hint to the error of a missing lexicon, which a restore by other tools may run into. */
static void
hint_at_lost_rows(void *relation)
{
	if (geterrcode() == ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE ||
		geterrcode() == ERRCODE_UNDEFINED_OBJECT)
		errhint(
			"Load the lexicon first, as with lexsem.load_wordnet(). If you are restoring \"%s\", "
			"restore the tables of the schema lexsem, and then copy its rows in again.",
			RelationGetRelationName((Relation) relation));
}

static BagReader *
trigger_reader(TriggerState *state, CallSite *site, const TriggerData *call)
{
	ErrorContextCallback callback = {error_context_stack, hint_at_lost_rows, call->tg_relation};
	BagReader *reader;

	error_context_stack = &callback;
	reader = bag_reader_use(&state->reader, site, str_from_cstring(call->tg_trigger->tgargs[1]));
	error_context_stack = callback.previous;
	return reader;
}

PG_FUNCTION_INFO_V1(lexsem_concepts_update_trigger);
Datum
lexsem_concepts_update_trigger(PG_FUNCTION_ARGS)
{
	const TriggerData *call = (const TriggerData *) fcinfo->context;
	TriggerState *state;
	CallSite *site;
	HeapTuple row;
	Str text;
	Datum vector = (Datum) 0;

	check_trigger(fcinfo);
	site = call_site(fcinfo);
	state = trigger_state(site, call);
	row = call->tg_trigtuple;
	if (TRIGGER_FIRED_BY_UPDATE(call->tg_event))
	{
		bool is_stale = is_updated(call, state->vector);

		for (int i = 0; i < state->ntexts && !is_stale; i++)
			is_stale = is_updated(call, state->texts[i]);
		row = call->tg_newtuple;
		if (!is_stale)
			return PointerGetDatum(row);
	}
	else if (is_restoring_dump())
		return PointerGetDatum(row);

	text = join_texts(row, RelationGetDescr(call->tg_relation), state);
	if (text.data)
		vector =
			PointerGetDatum(vector_of_text(trigger_reader(state, site, call), text, ALL_CONCEPTS));
	return PointerGetDatum(heap_modify_tuple_by_cols(row, RelationGetDescr(call->tg_relation), 1,
													 (int[]){state->vector}, &vector,
													 (bool[]){text.data == NULL}));
}
