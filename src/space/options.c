/*
 * options.c
 *	  Creates, reads and locks a row of lexsem.spaces.
 */
#include "postgres.h"

#include "common/int.h"

#include "core/query.h"
#include "lexicon/catalog.h"
#include "space/options.h"

#define MAX_WINDOW_SIZE 1000

#define SELECT_SPACE                                                                               \
	"SELECT context, weighting, window_size, min_count, decay, lemmatize, phrases, smoothing,"     \
	" documents, total, last_word, last_document, lexicon, stopwords"                              \
	" FROM lexsem.spaces WHERE space = $1"

static const char *const context_names[] = {"window", "directional", "document"};
static const char *const weighting_names[] = {"count", "pmi", "ppmi", "sppmi", "ttest", "tfidf"};

static void
read_definition(void *state, QueryRow *row)
{
	SpaceDefinition *definition = state;
	StrArray stopwords = array_to_strs(row_datum(row, 13));
	Str lexicon = row_str(row, 12);

	definition->options = (SpaceOptions){
		.context = parse_option("context", row_str(row, 0), context_names),
		.weighting = parse_option("weighting", row_str(row, 1), weighting_names),
		.window_size = (int32) row_int64(row, 2),
		.min_count = (int32) row_int64(row, 3),
		.decay = DatumGetBool(row_datum(row, 4)),
		.lemmatize = DatumGetBool(row_datum(row, 5)),
		.phrases = DatumGetBool(row_datum(row, 6)),
		.smoothing = DatumGetFloat8(row_datum(row, 7)),
		.documents = row_int64(row, 8),
		.total = row_int64(row, 9),
		.last_word = (int32) row_int64(row, 10),
		.last_document = (int32) row_int64(row, 11),
	};
	definition->stored = definition->options;
	bytes_append(&definition->lexicon, lexicon.data, lexicon.len);
	strtab_init(&definition->stopwords, stopwords.count);
	for (size_t i = 0; i < stopwords.count; i++)
	{
		FoldBuffer buffer;

		strtab_add(&definition->stopwords, fold_word(stopwords.items[i], &buffer));
	}
}

static void
require_found(Str name, const SpaceDefinition *definition)
{
	if (name.data == NULL)
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("space must not be null")));
	if (definition->stopwords.slots == NULL)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("space \"%.*s\" does not exist", STR_ARGS(name)),
						errhint("Make it with lexsem.create_space().")));
}

/* Under the calling statement's snapshot. */
void
space_read(Str name, SpaceDefinition *definition)
{
	memset(definition, 0, sizeof(*definition));
	query_read(SELECT_SPACE, PARAMETERS(text_parameter(name)), read_definition, definition);
	require_found(name, definition);
}

/* Waits for the space's other writers, and keeps them out until the transaction ends. */
void
space_lock(Str name, SpaceDefinition *definition)
{
	memset(definition, 0, sizeof(*definition));
	query_write(SELECT_SPACE " FOR UPDATE", PARAMETERS(text_parameter(name)), read_definition,
				definition);
	require_found(name, definition);
}

/* Since every writer updates the row, one with an older snapshot fails to lock it. */
void
space_store_totals(Str name, const SpaceDefinition *definition)
{
	const SpaceOptions *options = &definition->options;

	if (query_write("UPDATE lexsem.spaces"
					" SET (documents, total, last_word, last_document) = ($2, $3, $4, $5)"
					" WHERE (space, documents, total) = ($1, $6, $7)",
					PARAMETERS(text_parameter(name), INT8_PARAMETER(options->documents),
							   INT8_PARAMETER(options->total), INT4_PARAMETER(options->last_word),
							   INT4_PARAMETER(options->last_document),
							   INT8_PARAMETER(definition->stored.documents),
							   INT8_PARAMETER(definition->stored.total)),
					NULL, NULL) == 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_IN_USE),
						errmsg("the query must not change space \"%.*s\" itself", STR_ARGS(name))));
}

/* Bounding the total keeps every other sum from overflowing. */
void
space_add_to_total(SpaceOptions *options, int64 count)
{
	if (pg_add_s64_overflow(options->total, count, &options->total) ||
		options->total > MAX_TOTAL_COUNT)
		ereport(ERROR, (errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
						errmsg("a space's counts cannot add up to more than %lld",
							   (long long) MAX_TOTAL_COUNT)));
}

/* Reads the sign before a directional space's context. */
bool
context_is_after(Str context)
{
	if (context.len == 0 || (context.data[0] != '-' && context.data[0] != '+'))
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("a context in a directional space must start with \"-\" or \"+\""),
				 errdetail("\"-dog\" is dog before the word, and \"+dog\" is dog after it.")));
	return context.data[0] == '+';
}

void
space_reader_init(SpaceReader *reader, const SpaceDefinition *definition, CallSite *site)
{
	reader->options = &definition->options;
	reader->lexicon = NULL;
	if (reader->options->lemmatize || reader->options->phrases)
	{
		reader->lexicon =
			call_site_image(site, &lexicon_image,
							(Str){definition->lexicon.items, (int) definition->lexicon.count});
		require_words(reader->lexicon);
	}
}

/* What a token is counted as; empty if it is not counted. */
Str
space_reader_term(const SpaceReader *reader, const Strtab *stopwords, Str token)
{
	TokenLemma lemma;

	if (strtab_find(stopwords, token))
		return STR("");
	if (!reader->options->lemmatize)
		return token;
	lemma = lemmatize_token(reader->lexicon, token);
	return lemma.word == NO_ID ? lemma.key : strtab_string(&reader->lexicon->keys, lemma.word);
}

/* The list is frozen with the space, so that removing a text later undoes adding it. */
static Datum
current_stopwords(Str lexicon, bool wanted)
{
	StrArray list = {0};
	Strtab words;

	strtab_init(&words, 0);
	table_require(TABLE_LEXICONS, table_oid(TABLE_LEXICONS), ACL_SELECT);
	if (wanted)
		read_stopwords(lexicon_chain(read_lexicons(), lexicon).language, &words);
	for (uint32 id = 0; id < strtab_count(&words); id++)
		array_push(&list, strtab_string(&words, id));
	return strs_to_array(list.items, list.count, TEXTOID);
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
					   {TEXTARRAYOID, current_stopwords(lexicon, PG_GETARG_BOOL(6)), false},
					   {BOOLOID, PG_GETARG_DATUM(7), false}, {BOOLOID, PG_GETARG_DATUM(8), false},
					   text_parameter(lexicon), {FLOAT8OID, Float8GetDatum(smoothing), false}),
			NULL, NULL) == 0)
		ereport(ERROR, (errcode(ERRCODE_DUPLICATE_OBJECT),
						errmsg("space \"%.*s\" already exists", STR_ARGS(PG_GETARG_STR(0))),
						errhint("Remove it with lexsem.drop_space(), or choose another name.")));
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(lexsem_drop_space);
Datum
lexsem_drop_space(PG_FUNCTION_ARGS)
{
	static const Table tables[] = {TABLE_VOCABULARY, TABLE_DOCUMENTS,   TABLE_COUNT_BLOCKS,
								   TABLE_EMBEDDINGS, TABLE_TOPIC_WORDS, TABLE_SPACES};
	SpaceDefinition definition;

	space_lock(PG_GETARG_STR(0), &definition);
	for (size_t i = 0; i < lengthof(tables); i++)
		query_write(psprintf("DELETE FROM lexsem.%s WHERE space = $1", table_name(tables[i])),
					PARAMETERS(text_parameter(PG_GETARG_STR(0))), NULL, NULL);
	PG_RETURN_VOID();
}
