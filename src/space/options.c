/*
 * options.c
 *	  Reads, locks and updates a row of lexsem.spaces.
 */
#include "postgres.h"

#include "common/int.h"

#include "pg/query.h"
#include "space/options.h"

#define SELECT_SPACE                                                                               \
	"SELECT context, weighting, window_size, min_count, decay, lemmatize, phrases, smoothing,"     \
	" documents, total, last_word, last_document, lexicon, stopwords"                              \
	" FROM lexsem.spaces WHERE space = $1"

const char *const context_names[] = {"window", "directional", "document"};
const char *const weighting_names[] = {"count", "pmi", "ppmi", "sppmi", "ttest", "tfidf"};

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

/* Reads a space's definition under the calling statement's snapshot. */
void
space_read(Str name, SpaceDefinition *definition)
{
	memset(definition, 0, sizeof(*definition));
	query_read(SELECT_SPACE, PARAMETERS(text_parameter(name)), read_definition, definition);
	require_found(name, definition);
}

/* Reads the latest definition, and locks out other writers until the transaction ends. */
void
space_lock(Str name, SpaceDefinition *definition)
{
	memset(definition, 0, sizeof(*definition));
	query_write(SELECT_SPACE " FOR UPDATE", PARAMETERS(text_parameter(name)), read_definition,
				definition);
	require_found(name, definition);
}

/* Returns false if the space no longer exists. */
bool
space_store_totals(Str name, const SpaceOptions *options)
{
	return query_write("UPDATE lexsem.spaces"
					   " SET (documents, total, last_word, last_document) = ($2, $3, $4, $5)"
					   " WHERE space = $1",
					   PARAMETERS(text_parameter(name), INT8_PARAMETER(options->documents),
								  INT8_PARAMETER(options->total),
								  INT4_PARAMETER(options->last_word),
								  INT4_PARAMETER(options->last_document)),
					   NULL, NULL) > 0;
}

void
space_definition_layout(Layout *layout, SpaceDefinition *definition)
{
	layout_value(layout, definition->options);
	layout_growable(layout, definition->lexicon);
	strtab_layout(layout, &definition->stopwords);
}

/* Adds to the space's total.  The limit on it keeps every other sum from overflowing. */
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
