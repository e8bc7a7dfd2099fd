/*
 * functions.c
 *	  The SQL functions that read a space's counts, vectors and neighbours.
 */
#include "postgres.h"

#include "pg/query.h"
#include "space/neighbours.h"

static uint32
word_argument(FunctionCallInfo fcinfo, CallSite *site, const Space *space)
{
	return PG_ARGISNULL(1) ? NO_ID : space_find_word(space, site, PG_GETARG_STR(1));
}

/* In "ORDER BY v <=> lexsem.vector(...)" the same vector is asked for in every row. */
typedef struct LastVector
{
	const Space *space;
	uint32 word;
	Lexvec *vector;
} LastVector;

/* (space, word) */
PG_FUNCTION_INFO_V1(lexsem_vector);
Datum
lexsem_vector(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Space *space = space_argument(fcinfo, site, &space_image);
	uint32 word = word_argument(fcinfo, site, space);
	LastVector *last = call_site_cache(site, sizeof(LastVector));

	if (word == NO_ID)
		PG_RETURN_NULL();
	if (last->space != space || last->word != word)
	{
		MemoryContext caller = MemoryContextSwitchTo(site->cache_context);
		Lexvec *vector = space_vector(space, word, space->context_keys);

		MemoryContextSwitchTo(caller);
		array_free(last->vector);
		*last = (LastVector){space, word, vector};
	}
	PG_RETURN_POINTER(memcpy(palloc(VARSIZE(last->vector)), last->vector, VARSIZE(last->vector)));
}

/* (space, text) */
PG_FUNCTION_INFO_V1(lexsem_vectorize);
Datum
lexsem_vectorize(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Space *space = space_argument(fcinfo, site, &space_image);
	EntryArray counts;

	if (PG_ARGISNULL(1))
		PG_RETURN_NULL();
	counts = space_count_text(space, site, PG_GETARG_STR(1));
	for (size_t i = 0; i < counts.count; i++)
		counts.items[i].weight *= space->words[counts.items[i].key - 1].idf;
	relabel_entries(&counts, space->keys);
	PG_RETURN_POINTER(lexvec_from_sorted(&counts, NULL));
}

/*
 * Returns a row (key, name, value).  A word has only a name.  A document has only a key, which the
 * calling SQL turns into its name.  If a journal is given, the context is from space_any_row().
 */
static void
put_context(FunctionCallInfo fcinfo, const Space *space, const Journal *journal, uint32 context,
			Datum value)
{
	ContextKind kind = space->definition.options.context;
	Datum name = (Datum) 0;

	if (kind != CONTEXT_DOCUMENT)
	{
		uint32 id = context_word(kind, context);
		Str word = journal ? space_any_name(space, journal, id) : strtab_string(&space->names, id);

		name = kind == CONTEXT_WINDOW
				   ? str_to_datum(word)
				   : CStringGetTextDatum(psprintf("%c%s", context % 2 ? '-' : '+', word.data));
	}
	put_row_with_nulls(fcinfo, (Datum[]){UInt32GetDatum(context), name, value},
					   (bool[]){name != (Datum) 0, name == (Datum) 0, false});
}

/* (space): the words that reach min_count, which any reader may see. */
PG_FUNCTION_INFO_V1(lexsem_frequent_words);
Datum
lexsem_frequent_words(PG_FUNCTION_ARGS)
{
	const Space *space = space_argument(fcinfo, call_site(fcinfo), &space_image);

	begin_rows(fcinfo);
	for (uint32 word = 0; word < space->nkept; word++)
	{
		CHECK_FOR_INTERRUPTS();
		put_row(fcinfo, str_to_datum(strtab_string(&space->names, word)),
				UInt32GetDatum(space->keys[word]), Int64GetDatum(space->frequencies[word].count),
				Int64GetDatum(space->frequencies[word].documents));
	}
	return (Datum) 0;
}

/* Whether the user may read lexsem.vocabulary.  The answer is cached, to keep views fast. */
static bool
may_see_rare_words(CallSite *site)
{
	int8 *answer = call_site_cache(site, sizeof(int8));

	if (*answer == 0)
		*answer = table_is_selectable(TABLE_VOCABULARY) ? 1 : -1;
	return *answer > 0;
}

/*
 * (space, number, of_documents): what the journal adds to a word's count, or to its number of
 * texts.  It is always zero for a user who may not read lexsem.vocabulary.
 */
PG_FUNCTION_INFO_V1(lexsem_recent_count);
Datum
lexsem_recent_count(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const JournalWord *word =
		journal_find(space_argument(fcinfo, site, &journal_image), PG_GETARG_UINT32(1));

	if (word == NULL || !may_see_rare_words(site))
		PG_RETURN_INT64(0);
	PG_RETURN_INT64(PG_GETARG_BOOL(2) ? word->change.documents : word->change.count);
}

/*
 * (space, word): the word's exact counts.  Words under min_count are shown only to users who may
 * read lexsem.vocabulary.
 */
PG_FUNCTION_INFO_V1(lexsem_context_counts);
Datum
lexsem_context_counts(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Space *space = space_argument(fcinfo, site, &space_image);
	uint32 word = strtab_id(&space->names, PG_GETARG_STR(1));
	const Journal *journal =
		may_see_rare_words(site) ? space_argument(fcinfo, site, &journal_image) : NULL;
	CountRow row = {};

	begin_rows(fcinfo);
	if (journal)
		space_any_row(space, journal, PG_GETARG_STR(1), &row);
	else if (word != NO_ID)
		space_row(space, word, &row);
	for (size_t i = 0; i < row.count; i++)
		put_context(fcinfo, space, journal, row.items[i].context,
					Int64GetDatum(row.items[i].count));
	return (Datum) 0;
}

/* (space, word, k) */
PG_FUNCTION_INFO_V1(lexsem_context_weights);
Datum
lexsem_context_weights(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Space *space = space_argument(fcinfo, site, &space_image);
	uint32 word = word_argument(fcinfo, site, space);
	TopK top = top_k_begin(int_argument(fcinfo, 2, "k", 0, PG_INT32_MAX), NULL, NULL);
	EntryArray weights = {};
	CountRow scratch = {};

	begin_rows(fcinfo);
	if (word != NO_ID)
		space_weights(space, space->definition.options.weighting, word, &scratch, &weights);
	for (size_t i = 0; i < weights.count; i++)
		if (weights.items[i].weight != 0)
			top_k_offer(&top, weights.items[i].weight, weights.items[i].key);
	top_k_sort(&top);
	for (size_t i = 0; i < top.best.count; i++)
		put_context(fcinfo, space, NULL, top.best.items[i].id,
					Float8GetDatum(top.best.items[i].score));
	return (Datum) 0;
}

static void
take_key(void *key, QueryRow *row)
{
	*(uint32 *) key = (uint32) row_int64(row, 0);
}

/* Returns the number that a named context has in the image, or zero if there is none. */
static uint32
find_context(FunctionCallInfo fcinfo, CallSite *site, const Space *space, Str context)
{
	ContextKind kind = space->definition.options.context;
	uint32 key = 0;

	if (kind == CONTEXT_WINDOW)
		return space_find_word(space, site, context) + 1;
	if (kind == CONTEXT_DIRECTIONAL)
	{
		bool is_after = context_is_after(context);

		key = space_find_word(space, site, str_slice(context, 1, context.len)) + 1;
		return key == 0 ? 0 : 2 * key - 1 + is_after;
	}
	query_read("SELECT lexsem._document_key($1, $2)",
			   PARAMETERS(text_parameter(PG_GETARG_STR(0)), text_parameter(context)), take_key,
			   &key);
	return key;
}

/* (space, word, context) */
PG_FUNCTION_INFO_V1(lexsem_pmi);
Datum
lexsem_pmi(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Space *space = space_argument(fcinfo, site, &space_image);
	uint32 word = word_argument(fcinfo, site, space);
	uint32 key = PG_ARGISNULL(2) ? 0 : find_context(fcinfo, site, space, PG_GETARG_STR(2));
	double pmi = word == NO_ID || key == 0 ? NAN : space_pmi(space, word, key);

	fcinfo->isnull = isnan(pmi);
	PG_RETURN_FLOAT8(pmi);
}

static Datum
put_neighbours(FunctionCallInfo fcinfo, const Space *space, TopK *top)
{
	begin_rows(fcinfo);
	top_k_sort(top);
	for (size_t i = 0; i < top->best.count; i++)
		put_row(fcinfo, str_to_datum(strtab_string(&space->names, top->best.items[i].id)),
				Float8GetDatum(top->best.items[i].score));
	return (Datum) 0;
}

static TopK
begin_neighbours(FunctionCallInfo fcinfo, const Space *space)
{
	return top_k_begin(int_argument(fcinfo, 2, "k", 0, PG_INT32_MAX), strtab_compare_ids,
					   &space->names);
}

static void
require_reduction(FunctionCallInfo fcinfo, const DenseRows *embeddings)
{
	if (embeddings->matrix.nrows == 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("space \"%.*s\" has not been reduced", STR_ARGS(PG_GETARG_STR(0))),
						errhint("Call lexsem.reduce() first.")));
}

/* (space, word, k, reduced).  If "reduced" is NULL, the word's embedding is used if it has one. */
PG_FUNCTION_INFO_V1(lexsem_most_similar);
Datum
lexsem_most_similar(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const DenseRows *embeddings = space_argument(fcinfo, site, &embeddings_image);
	const Space *space = embeddings->space;
	uint32 word = word_argument(fcinfo, site, space);
	bool has_embedding = word != NO_ID && embeddings->rows[word] != NO_ID;
	bool reduced = PG_ARGISNULL(3) ? has_embedding : PG_GETARG_BOOL(3);
	TopK top = begin_neighbours(fcinfo, space);

	if (reduced)
		require_reduction(fcinfo, embeddings);
	if (reduced ? has_embedding : word != NO_ID)
		find_neighbours(site, PG_GETARG_STR(0), word, reduced, &top);
	return put_neighbours(fcinfo, space, &top);
}

/* (space, vector, k) */
PG_FUNCTION_INFO_V1(lexsem_most_similar_to_vector);
Datum
lexsem_most_similar_to_vector(PG_FUNCTION_ARGS)
{
	const Postings *postings = space_argument(fcinfo, call_site(fcinfo), &postings_image);
	TopK top = begin_neighbours(fcinfo, postings->space);

	if (!PG_ARGISNULL(1))
		postings_search(postings, PG_GETARG_LEXVEC(1), &top);
	return put_neighbours(fcinfo, postings->space, &top);
}

/* (space, word) */
PG_FUNCTION_INFO_V1(lexsem_embedding);
Datum
lexsem_embedding(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const DenseRows *embeddings = space_argument(fcinfo, site, &embeddings_image);
	uint32 word = word_argument(fcinfo, site, embeddings->space);

	require_reduction(fcinfo, embeddings);
	if (word == NO_ID || embeddings->rows[word] == NO_ID)
		PG_RETURN_NULL();
	return floats_to_array(dense_row(&embeddings->matrix, embeddings->rows[word]),
						   (int) embeddings->matrix.ncolumns);
}
