/*
 * concept_functions.c
 *	  The SQL functions on concept vectors, and the trigger that keeps a column of them.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/sysattr.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "nodes/value.h"
#include "parser/parse_coerce.h"
#include "parser/parse_func.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "core/top_k.h"
#include "lexvec/dot.h"
#include "search/concepts.h"
#include "search/last_call.h"

/* The reader must lie in the site's cache. */
static BagReader *
reader_for(CallSite *site, BagReader *reader, Str lexicon)
{
	const WordConcepts *image = call_site_image(site, &word_concepts_image, lexicon);

	require_words(concepts_lexicon(image));
	bag_reader_use(reader, image, site->cache_context);
	return reader;
}

typedef struct FunctionState
{
	BagReader reader;
	LastCall last;
} FunctionState;

static BagReader *
reader_argument(FunctionCallInfo fcinfo, int n)
{
	CallSite *site = call_site(fcinfo);
	FunctionState *state = call_site_cache(site, sizeof(FunctionState));

	return reader_for(site, &state->reader, lexicon_name_argument(fcinfo, n));
}

static Lexvec *
vector_of_text(BagReader *reader, Str text, size_t k)
{
	WordBag words = count_words(reader, text);

	return concept_vector(reader->image, &words, k);
}

/* (text, lexicon, k) */
PG_FUNCTION_INFO_V1(lexsem_concepts);
Datum
lexsem_concepts(PG_FUNCTION_ARGS)
{
	BagReader *reader = reader_argument(fcinfo, 1);
	size_t k = PG_ARGISNULL(2) ? ALL_CONCEPTS : int_argument(fcinfo, 2, "k", 0, PG_INT32_MAX);
	FunctionState *state = call_site_cache(fcinfo->flinfo->fn_extra, sizeof(FunctionState));
	void *vector;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	vector = last_call_find(&state->last, fcinfo, 1 << 0 | 1 << 1, 0);
	if (vector == NULL)
	{
		vector = vector_of_text(reader, PG_GETARG_STR(0), k);
		last_call_keep(&state->last, fcinfo, vector);
	}
	PG_RETURN_POINTER(vector);
}

/* (a, b, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_text_similarity);
Datum
lexsem_text_similarity(PG_FUNCTION_ARGS)
{
	BagReader *reader = reader_argument(fcinfo, 2);
	const Lexvec *a;
	const Lexvec *b;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	a = vector_of_text(reader, PG_GETARG_STR(0), ALL_CONCEPTS);
	b = vector_of_text(reader, PG_GETARG_STR(1), ALL_CONCEPTS);
	PG_RETURN_FLOAT8(
		cosine_from_dot(sum_shared_keys(a, b, COMBINE_PRODUCT), a->squares, b->squares));
}

/* By entry of a text's vector: its name, if it is a word of the text that the lexicon lacks. */
static Str *
name_unknown_words(const WordBag *words, const Lexvec *vector)
{
	Str *names = new_zeroed_array(Str, lexvec_count(vector) + 1);

	for (size_t i = 0; i < words->count; i++)
		if (words->items[i].shares == NULL)
			names[ids_lower_bound(vector->keys, lexvec_count(vector),
								  concept_key(CONCEPT_WORD, words->items[i].key))] =
				words->items[i].key;
	return names;
}

/* (a, b, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_shared_concepts);
Datum
lexsem_shared_concepts(PG_FUNCTION_ARGS)
{
	BagReader *reader = reader_argument(fcinfo, 2);
	WordBag words = count_words(reader, PG_GETARG_STR(0));
	const Lexvec *a = concept_vector(reader->image, &words, ALL_CONCEPTS);
	const Lexvec *b = vector_of_text(reader, PG_GETARG_STR(1), ALL_CONCEPTS);
	const Str *unknown = name_unknown_words(&words, a);
	TopK shared = top_k_begin(ALL_CONCEPTS, NULL, NULL);

	for (int i = 0; i < lexvec_count(a); i++)
	{
		size_t j = ids_lower_bound(b->keys, lexvec_count(b), a->keys[i]);

		if (j < (size_t) lexvec_count(b) && b->keys[j] == a->keys[i])
			top_k_offer(&shared, (double) lexvec_values(a)[i] * lexvec_values(b)[j], i);
	}
	top_k_sort(&shared);

	begin_rows(fcinfo);
	for (size_t i = 0; i < shared.best.count; i++)
	{
		Scored row = shared.best.items[i];

		put_row(fcinfo,
				str_to_datum(unknown[row.id].data ? unknown[row.id]
												  : concept_name(reader->image, a->keys[row.id])),
				Float8GetDatum(row.score / sqrt(a->squares * b->squares)));
	}
	return (Datum) 0;
}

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

/* The type may lie in any schema, but the function does not. */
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

/* No phrase reaches from one column into the next.  NULL_STR if all are NULL. */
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

	text = join_texts(row, RelationGetDescr(call->tg_relation), state);
	if (text.data)
		vector = PointerGetDatum(vector_of_text(
			reader_for(site, &state->reader, str_from_cstring(call->tg_trigger->tgargs[1])), text,
			ALL_CONCEPTS));
	return PointerGetDatum(heap_modify_tuple_by_cols(row, RelationGetDescr(call->tg_relation), 1,
													 (int[]){state->vector}, &vector,
													 (bool[]){text.data == NULL}));
}
