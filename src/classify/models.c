/*
 * models.c
 *	  Creates, checks and drops the rows of lexsem.models.
 */
#include "postgres.h"

#include "classify/models.h"

#define MAX_NAME_BYTES 1000

typedef struct ModelRow
{
	Str kind;
	Str lexicon;
	int64 format;
} ModelRow;

static void
read_model(void *state, QueryRow *row)
{
	*(ModelRow *) state =
		(ModelRow){str_copy(row_str(row, 0)), str_copy(row_str(row, 1)), row_int64(row, 2)};
}

static void
check_model(Str model, const ModelRow *found, const char *kind)
{
	if (found->kind.data == NULL)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("model \"%.*s\" does not exist", STR_ARGS(model)),
						errhint("The table lexsem.models lists the models.")));
	if (kind && strcmp(found->kind.data, kind) != 0)
		ereport(ERROR, (errcode(ERRCODE_WRONG_OBJECT_TYPE),
						errmsg("model \"%.*s\" is of kind \"%s\", not \"%s\"", STR_ARGS(model),
							   found->kind.data, kind)));
	if (kind && found->format != MODEL_FORMAT)
		model_is_damaged();
}

void
model_is_damaged(void)
{
	ereport(ERROR, (errcode(ERRCODE_DATA_CORRUPTED),
					errmsg("the model's rows are damaged, or from a later release"),
					errhint("Drop the model, and train it again.")));
	pg_unreachable();
}

/* Creates the model's row if it is new, and locks it against concurrent trainings. */
void
model_claim(Str model, const char *kind, Str lexicon)
{
	ModelRow found = {};

	if (model.len < 1 || model.len > MAX_NAME_BYTES)
		ereport(ERROR, (errcode(ERRCODE_INVALID_NAME),
						errmsg("a model's name must have between 1 and %d bytes", MAX_NAME_BYTES)));
	query_write("INSERT INTO lexsem.models (model, kind, lexicon, format) VALUES ($1, $2, $3, $4)"
				" ON CONFLICT (model) DO UPDATE SET lexicon = $3 RETURNING kind, lexicon, format",
				PARAMETERS(text_parameter(model), text_parameter(str_from_cstring(kind)),
						   text_parameter(lexicon), INT4_PARAMETER(MODEL_FORMAT)),
				read_model, &found);
	check_model(model, &found, kind);
}

/*
 * Raises an error unless the model exists and is of this kind.  Returns its lexicon, or NULL_STR.
 */
Str
model_require(Str model, const char *kind)
{
	ModelRow found = {};

	query_read("SELECT kind, lexicon, format FROM lexsem.models WHERE model = $1",
			   PARAMETERS(text_parameter(model)), read_model, &found);
	check_model(model, &found, kind);
	return found.lexicon;
}

PG_FUNCTION_INFO_V1(lexsem_drop_model);
Datum
lexsem_drop_model(PG_FUNCTION_ARGS)
{
	Parameter name = text_parameter(PG_GETARG_STR(0));
	ModelRow found = {};

	require_argument(fcinfo, 0, "model");
	query_write("DELETE FROM lexsem.models WHERE model = $1 RETURNING kind, lexicon, format",
				PARAMETERS(name), read_model, &found);
	check_model(PG_GETARG_STR(0), &found, NULL);
	query_write("DELETE FROM lexsem.model_words WHERE model = $1", PARAMETERS(name), NULL, NULL);
	query_write("DELETE FROM lexsem.preferences WHERE model = $1", PARAMETERS(name), NULL, NULL);
	PG_RETURN_VOID();
}
