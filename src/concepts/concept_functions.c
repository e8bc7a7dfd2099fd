/*
 * concept_functions.c
 *	  The SQL functions on concept vectors.
 */
#include "postgres.h"

#include "concepts/concepts.h"
#include "image/last_call.h"
#include "lexvec/dot.h"
#include "util/top_k.h"

typedef struct ConceptCallState
{
	BagReader reader;
	LastCall last;
} ConceptCallState;

static BagReader *
reader_argument(FunctionCallInfo fcinfo, int n)
{
	CallSite *site = call_site(fcinfo);
	ConceptCallState *state = call_site_cache(site, sizeof(ConceptCallState));

	return bag_reader_use(&state->reader, site, lexicon_name_argument(fcinfo, n));
}

/* (text, lexicon, k) */
PG_FUNCTION_INFO_V1(lexsem_concepts);
Datum
lexsem_concepts(PG_FUNCTION_ARGS)
{
	BagReader *reader = reader_argument(fcinfo, 1);
	size_t k = PG_ARGISNULL(2) ? ALL_CONCEPTS : int_argument(fcinfo, 2, "k", 0, PG_INT32_MAX);
	ConceptCallState *state = call_site_cache(fcinfo->flinfo->fn_extra, sizeof(ConceptCallState));
	Str text = PG_GETARG_STR(0);
	void *vector;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	vector = last_call_find(&state->last, fcinfo, text, 1 << 1, 0);
	if (vector == NULL)
	{
		vector = vector_of_text(reader, text, k);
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

/* For each entry of a text's vector, returns the unknown word that it stands for, if any. */
static Str *
find_unknown_words(const WordBag *words, const Lexvec *vector)
{
	Str *tokens = new_zeroed_array(Str, lexvec_count(vector) + 1);

	for (size_t i = 0; i < words->count; i++)
	{
		const WordCount *word = &words->items[i];

		CHECK_FOR_INTERRUPTS();
		if (word->shares == NULL)
			tokens[ids_lower_bound(vector->keys, lexvec_count(vector), word->own.id)] = word->token;
	}
	return tokens;
}

/* (a, b, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_shared_concepts);
Datum
lexsem_shared_concepts(PG_FUNCTION_ARGS)
{
	BagReader *reader = reader_argument(fcinfo, 2);
	WordBag words = count_words(reader, PG_GETARG_STR(0));
	const Lexvec *a = concept_vector(reader->image, &words, ALL_CONCEPTS);
	const Str *unknown = find_unknown_words(&words, a);
	const Lexvec *b;
	TopK shared = top_k_begin(ALL_CONCEPTS, NULL, NULL);

	array_free(words.items);
	b = vector_of_text(reader, PG_GETARG_STR(1), ALL_CONCEPTS);
	for (int i = 0; i < lexvec_count(a); i++)
	{
		size_t j = ids_lower_bound(b->keys, lexvec_count(b), a->keys[i]);

		CHECK_FOR_INTERRUPTS();
		if (j < (size_t) lexvec_count(b) && b->keys[j] == a->keys[i])
			top_k_offer(&shared, (double) lexvec_values(a)[i] * lexvec_values(b)[j], i);
	}
	top_k_sort(&shared);

	begin_rows(fcinfo);
	for (size_t i = 0; i < shared.best.count; i++)
	{
		Scored row = shared.best.items[i];
		FoldBuffer buffer;
		Str name = unknown[row.id].data ? fold_word(unknown[row.id], &buffer)
										: concept_name(reader->image, a->keys[row.id]);

		put_row(fcinfo, str_to_datum(name),
				Float8GetDatum(row.score / sqrt(a->squares * b->squares)));
	}
	return (Datum) 0;
}
