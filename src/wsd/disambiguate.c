/*
 * disambiguate.c
 *	  disambiguate() and disambiguate_tokens().
 *
 * A text is taken one passage at a time.  Its tokens are tagged, each gets its candidate senses
 * with their priors, the method adds its evidence, and the best candidate of each token becomes
 * a row.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "tagger/tagger.h"
#include "text/shape.h"
#include "wsd/methods.h"
#include "wsd/model_senses.h"

/* What a call site keeps from row to row. */
typedef struct DisambiguationCache
{
	TextReader reader;
	Resources resources;
	MemoryContext passage_context;
} DisambiguationCache;

typedef struct Disambiguation
{
	FunctionCallInfo fcinfo;
	const Method *method;
	const Tagger *tagger;
	const Classifier *model; /* or NULL */
	DisambiguationCache *cache;
	MemoryContext caller;
	ByteArray values[4]; /* the row's text, as datums */
	int characters;      /* in the bytes of the text that are counted so far */
	int counted;
} Disambiguation;

/* The method, the lexicon and the model are consecutive arguments. */
static Disambiguation
begin_call(FunctionCallInfo fcinfo, int method, Str text)
{
	CallSite *site = call_site(fcinfo);
	Str lexicon = lexicon_name_argument(fcinfo, method + 1);
	Disambiguation call = {fcinfo, find_method(PG_GETARG_STR(method)),
						   call_site_image(site, &tagger_image, lexicon)};

	require_words(call.tagger->signatures->definitions->lexicon);
	if (!PG_ARGISNULL(method + 2))
		call.model = call_site_image(site, &classifier_image, PG_GETARG_STR(method + 2));

	call.cache = call_site_cache(site, sizeof(DisambiguationCache));
	call.cache->resources.site = site;
	call.cache->resources.lexicon = lexicon;
	if (call.cache->passage_context == NULL)
		call.cache->passage_context =
			AllocSetContextCreate(site->cache_context, "lexsem passage", ALLOCSET_DEFAULT_SIZES);
	text_reader_prepare(&call.cache->reader, call.tagger->signatures->forms, site->cache_context);
	text_reader_start(&call.cache->reader, text);

	begin_rows(fcinfo);
	for (size_t i = 0; i < lengthof(call.values); i++)
		array_reserve(&call.values[i], VARHDRSZ);
	call.caller = MemoryContextSwitchTo(call.cache->passage_context);
	return call;
}

static Datum
end_call(const Disambiguation *call)
{
	MemoryContextSwitchTo(call->caller);
	MemoryContextReset(call->cache->passage_context);
	return (Datum) 0;
}

static Passage
new_passage(const Disambiguation *call)
{
	MemoryContextReset(call->cache->passage_context);
	form_cache_trim(&call->cache->reader.cache);
	return (Passage){call->tagger->signatures, &call->cache->reader};
}

/* An answer's names lie all over the images; fetching them together overlaps the waits. */
static void
prefetch_answers(const Passage *passage)
{
	const Lexicon *lexicon = passage->signatures->definitions->lexicon;

	for_each_token(token, passage)
		if (token->count > 0)
		{
			const Sense *sense = best_candidate(passage, token)->sense;

			__builtin_prefetch(strtab_entry(&lexicon->taxonomy->names, sense->synset));
			__builtin_prefetch(strtab_entry(&lexicon->keys, sense->word));
			layered_prefetch(lexicon->words, sense->word);
		}
}

static void
choose_senses(const Disambiguation *call, Passage *passage)
{
	list_candidates(passage);
	if (call->method->score)
		call->method->score(&call->cache->resources, passage);
	if (call->model)
		add_model_scores(call->model, passage);
	prefetch_answers(passage);
}

/* It lasts until the buffer is used again. */
static Datum
text_in(ByteArray *buffer, Str value)
{
	buffer->count = VARHDRSZ;
	array_reserve(buffer, value.len);
	memcpy(VARDATA(buffer->items), value.data, value.len);
	SET_VARSIZE(buffer->items, VARHDRSZ + value.len);
	return PointerGetDatum(buffer->items);
}

static void
put_token(Disambiguation *call, const Passage *passage, const TaggedToken *token)
{
	Str text = passage->reader->tokenizer.text;
	const Lexicon *lexicon = call->tagger->signatures->definitions->lexicon;
	const SenseCandidate *best = best_candidate(passage, token);
	char pos = main_pos(best->sense->pos);
	float4 probabilities[MAX_CANDIDATES];

	call->characters += count_characters(str_slice(text, call->counted, token->start));
	call->counted = token->start;
	candidate_probabilities(passage, token, probabilities);
	put_row(
		call->fcinfo, Int32GetDatum(token->ordinal), Int32GetDatum(call->characters + 1),
		text_in(&call->values[0], str_slice(text, token->start, token->end)),
		text_in(&call->values[1], word_spelling(lexicon, best->sense->word)),
		text_in(&call->values[2], (Str){&pos, 1}),
		text_in(&call->values[3], synset_name(lexicon->taxonomy, best->sense->synset)),
		Float8GetDatum(token->certainty * probabilities[best - token_candidates(passage, token)]));
}

/* (text, method, lexicon, model) */
PG_FUNCTION_INFO_V1(lexsem_disambiguate);
Datum
lexsem_disambiguate(PG_FUNCTION_ARGS)
{
	Disambiguation call = begin_call(fcinfo, 1, PG_GETARG_STR(0));

	for (Passage passage = new_passage(&call);
		 read_tagged_passage(call.tagger, &passage, NULL, NULL); passage = new_passage(&call))
	{
		choose_senses(&call, &passage);
		for_each_token(token, &passage)
			if (token->count > 0)
				put_token(&call, &passage, token);
	}
	return end_call(&call);
}

/* Empty if the argument is NULL. */
static StrArray
parallel_array(FunctionCallInfo fcinfo, int n, const char *name, size_t count)
{
	StrArray values = PG_ARGISNULL(n) ? (StrArray){0} : array_to_nullable_strs(PG_GETARG_DATUM(n));

	if (!PG_ARGISNULL(0) && !PG_ARGISNULL(n) && values.count != count)
		ereport(ERROR, (errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
						errmsg("tokens and %s must have the same length", name),
						errdetail("They have %zu and %zu elements.", count, values.count)));
	return values;
}

static void
label_token(Passage *passage, TaggedToken *token, Str lemma, Str pos)
{
	Label label = {.class = UNKNOWN_CLASS, NO_ID, NO_ID};
	FoldBuffer buffer;

	if (pos.data)
		label.class = word_class(parse_pos(pos));
	if (lemma.data)
	{
		const Form *form = find_form(&passage->reader->cache, fold_word(lemma, &buffer));

		/* Where the lexicon lacks the lemma, the token may still be of use. */
		if (form->classes & (pos.data ? 1 << label.class : ~0))
		{
			token->lemmas = form;
			label.word = form->word;
		}
	}
	if (pos.data || lemma.data)
		token->label = memcpy(palloc(sizeof(Label)), &label, sizeof(Label));
}

static Str
join_with_spaces(const StrArray *tokens)
{
	ByteArray text = {};

	for (size_t i = 0; i < tokens->count; i++)
		if (tokens->items[i].data)
		{
			bytes_append(&text, tokens->items[i].data, tokens->items[i].len);
			array_push(&text, ' ');
		}
	return (Str){text.items, (int) text.count};
}

/*
 * (tokens, lemmas, pos, method, lexicon, model).  A start is that in the tokens joined by
 * spaces.
 */
PG_FUNCTION_INFO_V1(lexsem_disambiguate_tokens);
Datum
lexsem_disambiguate_tokens(PG_FUNCTION_ARGS)
{
	StrArray tokens = PG_ARGISNULL(0) ? (StrArray){0} : array_to_nullable_strs(PG_GETARG_DATUM(0));
	StrArray lemmas = parallel_array(fcinfo, 1, "lemmas", tokens.count);
	StrArray pos = parallel_array(fcinfo, 2, "pos", tokens.count);
	Disambiguation call = begin_call(fcinfo, 3, join_with_spaces(&tokens));
	int start = 0;

	for (size_t next = 0; next < tokens.count;)
	{
		Passage passage = new_passage(&call);

		for (; next < tokens.count && !passage_is_full(passage.reader, passage.tokens.count);
			 next++)
		{
			TaggedToken *token;

			if (tokens.items[next].data == NULL)
				continue;
			token = passage_add_given(&passage, start, start + tokens.items[next].len);
			start += tokens.items[next].len + 1;
			token->ordinal = (int) next + 1;
			label_token(&passage, token, lemmas.count ? lemmas.items[next] : NULL_STR,
						pos.count ? pos.items[next] : NULL_STR);
		}
		tag_tokens(call.tagger, &passage, NULL);
		choose_senses(&call, &passage);
		for_each_token(token, &passage)
			if (token->count > 0 && (pos.count == 0 || pos.items[token->ordinal - 1].data))
				put_token(&call, &passage, token);
	}
	return end_call(&call);
}
