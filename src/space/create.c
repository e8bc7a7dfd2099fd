/*
 * create.c
 *	  create_space() and drop_space().
 */
#include "postgres.h"

#include "pg/query.h"
#include "space/journal.h"
#include "taxonomy/catalog.h"

#define MAX_WINDOW_SIZE 1000

/*
 * Returns the stop words to store with a new space.  The space keeps its own copy, so that removing
 * a text later subtracts exactly what adding it counted.
 */
static Datum
current_stopwords(CallSite *site, Str lexicon, bool wanted)
{
	StrArray list = {};
	Strtab words;

	strtab_init(&words, 0);
	if (wanted)
		read_stopwords(chain_language(lexicon_chain(
						   call_site_image(site, &lexicons_image, NULL_STR), lexicon)),
					   &words);
	for (uint32 id = 0; id < strtab_count(&words); id++)
		array_push(&list, strtab_string(&words, id));
	return strs_to_array(list.items, list.count, TEXTOID);
}

/* Deletes a space's rows from every table except lexsem.spaces. */
static void
delete_contents(Str name)
{
	static const Table tables[] = {TABLE_VOCABULARY, TABLE_DOCUMENTS, TABLE_COUNT_BLOCKS,
								   TABLE_EMBEDDINGS, TABLE_TOPIC_WORDS};

	for (size_t i = 0; i < lengthof(tables); i++)
		query_write(psprintf("DELETE FROM lexsem.%s WHERE space = $1", table_name(tables[i])),
					PARAMETERS(text_parameter(name)), NULL, NULL);
	journal_drop(name);
}

/*
 * (space, context, window_size, decay, weighting, min_count, stopwords, lemmatize, phrases,
 * lexicon, smoothing)
 */
PG_FUNCTION_INFO_V1(lexsem_create_space);
Datum
lexsem_create_space(PG_FUNCTION_ARGS)
{
	static const char *const names[] = {"space",     "context",   "window_size", "decay",
										"weighting", "min_count", "stopwords",   "lemmatize",
										"phrases",   NULL,        "smoothing"};
	Str lexicon = lexicon_name_argument(fcinfo, 9);
	const char *context;
	const char *weighting;
	double smoothing;

	for (int n = 0; n < (int) lengthof(names); n++)
		if (names[n])
			require_argument(fcinfo, n, names[n]);
	context = context_names[parse_option("context", PG_GETARG_STR(1), context_names)];
	weighting = weighting_names[parse_option("weighting", PG_GETARG_STR(4), weighting_names)];
	smoothing = float_argument(fcinfo, 10, "smoothing", 0, 1);
	if (PG_GETARG_STR(0).len == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("a space needs a name")));
	if (PG_GETARG_BOOL(7) || PG_GETARG_BOOL(8))
		(void) lexicon_argument(fcinfo, 9);
	else if (!str_equal(lexicon, STR(DEFAULT_LEXICON)))
		(void) call_site_image(call_site(fcinfo), &lexicon_image, lexicon);

	if (query_write(
			"INSERT INTO lexsem.spaces (space, context, window_size, decay, weighting, min_count,"
			" stopwords, lemmatize, phrases, lexicon, smoothing)"
			" VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING",
			PARAMETERS(text_parameter(PG_GETARG_STR(0)), text_parameter(str_from_cstring(context)),
					   INT4_PARAMETER(int_argument(fcinfo, 2, "window_size", 1, MAX_WINDOW_SIZE)),
					   {BOOLOID, PG_GETARG_DATUM(3), false},
					   text_parameter(str_from_cstring(weighting)),
					   INT4_PARAMETER(int_argument(fcinfo, 5, "min_count", 0, PG_INT32_MAX)),
					   {TEXTARRAYOID,
						current_stopwords(call_site(fcinfo), lexicon, PG_GETARG_BOOL(6)), false},
					   {BOOLOID, PG_GETARG_DATUM(7), false}, {BOOLOID, PG_GETARG_DATUM(8), false},
					   text_parameter(lexicon), {FLOAT8OID, Float8GetDatum(smoothing), false}),
			NULL, NULL) == 0)
		ereport(ERROR, (errcode(ERRCODE_DUPLICATE_OBJECT),
						errmsg("space \"%.*s\" already exists", STR_ARGS(PG_GETARG_STR(0))),
						errhint("Remove it with lexsem.drop_space(), or choose another name.")));

	/* A plain DELETE from lexsem.spaces may have left the counts of an earlier space behind. */
	delete_contents(PG_GETARG_STR(0));
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(lexsem_drop_space);
Datum
lexsem_drop_space(PG_FUNCTION_ARGS)
{
	SpaceDefinition definition;

	space_lock(PG_GETARG_STR(0), &definition);
	delete_contents(PG_GETARG_STR(0));
	query_write("DELETE FROM lexsem.spaces WHERE space = $1",
				PARAMETERS(text_parameter(PG_GETARG_STR(0))), NULL, NULL);
	PG_RETURN_VOID();
}
