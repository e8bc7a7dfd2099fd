/*
 * expansion_functions.c
 *	  The SQL functions that expand a query.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "mb/pg_wchar.h"
#include "tsearch/ts_cache.h"
#include "utils/syscache.h"

#include "expand/expansion.h"
#include "image/last_call.h"

enum
{
	ARG_TEXT,
	ARG_CONFIG,
	ARG_RELATIONS,
	ARG_DEPTH,
	ARG_SENSES,
	ARG_LEXICON,
	ARG_SPACE,
	ARG_MAX_TERMS
};

#define VARLENA_ARGS (1 << ARG_RELATIONS | 1 << ARG_SENSES | 1 << ARG_LEXICON | 1 << ARG_SPACE)

typedef struct ExpansionState
{
	TextReader reader;
	LexemeCache lexemes;
	LastCall last;
} ExpansionState;

/* The argument is a regconfig or a name.  Drivers send varchar, which has no cast to regconfig. */
static Oid
config_argument(FunctionCallInfo fcinfo, bool is_name)
{
	Datum config = PG_GETARG_DATUM(ARG_CONFIG);

	if (PG_ARGISNULL(ARG_CONFIG))
		return getTSCurrentConfig(true);
	if (is_name)
		config = DirectFunctionCall1(regconfigin, CStringGetDatum(TextDatumGetCString(config)));
	if (!SearchSysCacheExists1(TSCONFIGOID, config))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("text search configuration with OID %u does not exist",
							   DatumGetObjectId(config))));
	return DatumGetObjectId(config);
}

/* If no depth is given, hyponyms and troponyms are followed to any depth, other relations once. */
static void
read_relations(FunctionCallInfo fcinfo, ExpansionOptions *options)
{
	const Links *links = options->usage->tones->signatures->links;
	uint32 depth = depth_argument(fcinfo, ARG_DEPTH);
	StrArray names = {};
	Walk seen = {};

	if (!PG_ARGISNULL(ARG_RELATIONS))
		names = array_to_strs(PG_GETARG_DATUM(ARG_RELATIONS));
	for (size_t i = 0; i < names.count; i++)
	{
		uint32 type;
		bool leads_to_kinds;

		if (str_equal(names.items[i], STR("synonym")))
			continue;
		type = relation_argument(links, names.items[i]);
		leads_to_kinds =
			type == RELATION_TROPONYM || relation_is_kind_of(&links->types, type, RELATION_HYPONYM);
		if (walk_visit(&seen, type, 0, NO_ID))
			array_push(
				&options->relations,
				(FollowedRelation){type, depth == UNLIMITED_STEPS && !leads_to_kinds ? 1 : depth});
	}
}

static ExpansionState *
expansion_state(FunctionCallInfo fcinfo)
{
	return call_site_cache(call_site(fcinfo), sizeof(ExpansionState));
}

/* Returns the first MAX_QUERY_BYTES of the query, without fetching the rest.  NULL is empty. */
static Str
query_argument(FunctionCallInfo fcinfo)
{
	Datum datum = PG_GETARG_DATUM(ARG_TEXT);
	Str text;

	if (PG_ARGISNULL(ARG_TEXT))
		return STR("");
	if (toast_raw_datum_size(datum) <= MAX_QUERY_BYTES + VARHDRSZ)
		return str_from_datum(datum);
	text = str_from_datum(PointerGetDatum(
		PG_DETOAST_DATUM_SLICE(datum, 0, MAX_QUERY_BYTES + MAX_MULTIBYTE_CHAR_LEN)));
	return str_slice(text, 0, pg_mbcliplen(text.data, text.len, MAX_QUERY_BYTES));
}

static ExpandedQuery
expand_arguments(FunctionCallInfo fcinfo, ExpansionState *state, Oid config, Str text)
{
	static const char *const choices[] = {
		[SENSES_LIKELY] = "likely", [SENSES_FIRST] = "first", [SENSES_ALL] = "all"};
	CallSite *site = fcinfo->flinfo->fn_extra;
	Str lexicon = lexicon_name_argument(fcinfo, ARG_LEXICON);
	ExpansionOptions options = {
		.config = config,
		.senses = parse_option("choice of senses", PG_GETARG_STR(ARG_SENSES), choices),
		.max_terms = int_argument(fcinfo, ARG_MAX_TERMS, "max_terms", 0, PG_INT32_MAX),
		.usage = call_site_image(site, &usage_image, lexicon),
		.reader = &state->reader,
		.lexemes = &state->lexemes,
		.site = site,
		.space = PG_GETARG_STR(ARG_SPACE),
	};

	/*
	 * With a space, the lexicon may be empty.  Open the space now, so that a bad name always fails.
	 */
	if (options.space.data)
		call_site_image(site, &embeddings_image, options.space);
	else
		require_words(options.usage->lexicon);
	options.filter =
		(ExpansionFilter){options.usage->tones, call_site_image(site, &blocklist_image, lexicon)};
	read_relations(fcinfo, &options);
	text_reader_prepare(&state->reader, options.usage->tones->signatures->forms,
						site->cache_context);
	lexeme_cache_use(&state->lexemes, config, site->cache_context);
	return expand_query(&options, text);
}

static Datum
return_tsquery(FunctionCallInfo fcinfo, bool config_is_name)
{
	Oid config = config_argument(fcinfo, config_is_name);
	ExpansionState *state = expansion_state(fcinfo);
	Str text = query_argument(fcinfo);
	void *result = last_call_find(&state->last, fcinfo, text,
								  VARLENA_ARGS | config_is_name << ARG_CONFIG, config);
	ExpandedQuery query;

	if (result)
		PG_RETURN_POINTER(result);
	query = expand_arguments(fcinfo, state, config, text);
	if (PG_ARGISNULL(ARG_TEXT))
		PG_RETURN_NULL();
	result = expanded_tsquery(&query);
	last_call_keep(&state->last, fcinfo, result);
	PG_RETURN_POINTER(result);
}

static Datum
return_expansions(FunctionCallInfo fcinfo, bool config_is_name)
{
	Oid config = config_argument(fcinfo, config_is_name);
	ExpandedQuery query =
		expand_arguments(fcinfo, expansion_state(fcinfo), config, query_argument(fcinfo));

	begin_rows(fcinfo);
	for (size_t i = 0; i < query.expansions.count; i++)
	{
		const Expansion *expansion = &query.expansions.items[i];

		put_row(fcinfo, str_to_datum(query.terms.items[expansion->term].text),
				str_to_datum(expansion->text), CStringGetTextDatum(expansion->relation),
				Float8GetDatum(expansion->weight));
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(lexsem_expand_query);
Datum
lexsem_expand_query(PG_FUNCTION_ARGS)
{
	return return_tsquery(fcinfo, true);
}

PG_FUNCTION_INFO_V1(lexsem_expand_query_by_oid);
Datum
lexsem_expand_query_by_oid(PG_FUNCTION_ARGS)
{
	return return_tsquery(fcinfo, false);
}

PG_FUNCTION_INFO_V1(lexsem_expansions);
Datum
lexsem_expansions(PG_FUNCTION_ARGS)
{
	return return_expansions(fcinfo, true);
}

PG_FUNCTION_INFO_V1(lexsem_expansions_by_oid);
Datum
lexsem_expansions_by_oid(PG_FUNCTION_ARGS)
{
	return return_expansions(fcinfo, false);
}
