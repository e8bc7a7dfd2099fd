/*
 * word_functions.c
 *	  The SQL functions that look up words, and a synset's words and gloss.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"

#include "lexicon/ancestors.h"
#include "lexicon/definitions.h"
#include "lexicon/identifiers.h"
#include "lexicon/links.h"
#include "lexicon/morphology.h"

/* The senses of a function's (word, pos) arguments; a NULL word has none. */
static Readings
readings_argument(FunctionCallInfo fcinfo, const Lexicon *lexicon, int pos_number, bool exact)
{
	char pos = pos_argument(fcinfo, pos_number);

	return find_readings(lexicon, PG_ARGISNULL(0) ? STR("") : PG_GETARG_STR(0), pos, exact);
}

/* (word, pos, lexicon, exact) */
PG_FUNCTION_INFO_V1(lexsem_synsets);
Datum
lexsem_synsets(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	Readings readings;

	require_argument(fcinfo, 3, "exact");
	readings = readings_argument(fcinfo, lexicon, 1, PG_GETARG_BOOL(3));
	begin_rows(fcinfo);
	for (size_t i = 0; i < readings.count; i++)
		put_row(fcinfo, synset_datum(lexicon->taxonomy, readings.items[i].sense->synset));
	return (Datum) 0;
}

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_lemmatize);
Datum
lexsem_lemmatize(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	char pos = pos_argument(fcinfo, 1);
	FoldBuffer buffer;
	uint32 lemma;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	lemma = likeliest_lemma(lexicon, fold_word(PG_GETARG_STR(0), &buffer), pos);
	return lemma == NO_ID ? PG_GETARG_DATUM(0) : str_to_datum(word_spelling(lexicon, lemma));
}

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_base_forms);
Datum
lexsem_base_forms(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	char pos = pos_argument(fcinfo, 1);
	FoldBuffer buffer;
	BaseForms forms;

	begin_rows(fcinfo);
	find_base_forms(lexicon, PG_ARGISNULL(0) ? STR("") : fold_word(PG_GETARG_STR(0), &buffer), pos,
					false, &forms);
	for (int f = 0; f < forms.count; f++)
		for_each_member(i, lexicon->sense_starts, forms.items[f].word)
		{
			char letter = main_pos(lexicon->senses[i].pos);

			if (word_class(letter) == forms.items[f].class &&
				pos_matches(pos, lexicon->senses[i].pos))
			{
				put_row(fcinfo, str_to_datum(word_spelling(lexicon, forms.items[f].word)),
						str_to_datum((Str){&letter, 1}));
				break;
			}
		}
	return (Datum) 0;
}

/* (text, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_tokens);
Datum
lexsem_tokens(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon =
		call_site_image(call_site(fcinfo), &lexicon_image, lexicon_name_argument(fcinfo, 1));
	Tokenizer tokenizer;
	int start = 1;

	begin_rows(fcinfo);
	tokenizer_init(&tokenizer, PG_ARGISNULL(0) ? STR("") : PG_GETARG_STR(0));
	for (int ordinal = 1; tokenizer_next(&tokenizer); ordinal++)
	{
		TokenLemma lemma = lemmatize_token(lexicon, tokenizer.word);
		Datum token = str_to_datum(tokenizer.token);
		Datum spelling =
			str_to_datum(lemma.word == NO_ID ? lemma.key : word_spelling(lexicon, lemma.word));

		start += pg_mbstrlen_with_len(tokenizer.gap.data, tokenizer.gap.len);
		put_row(fcinfo, Int32GetDatum(ordinal), Int32GetDatum(start), token,
				lemma.key.len > 0 ? spelling : token, BoolGetDatum(lemma.is_stop));
		start += pg_mbstrlen_with_len(tokenizer.token.data, tokenizer.token.len);
		pfree(DatumGetPointer(token));
		pfree(DatumGetPointer(spelling));
	}
	return (Datum) 0;
}

/* (synset, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_lemmas);
Datum
lexsem_lemmas(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 1);
	uint32 synset = synset_argument(fcinfo, 0, lexicon->taxonomy);

	begin_rows(fcinfo);
	if (synset != NO_ID)
		for_each_member(i, lexicon->member_starts, synset)
			put_row(fcinfo,
					str_to_datum(strtab_string(&lexicon->spellings, lexicon->members[i].spelling)));
	return (Datum) 0;
}

static const Definitions *
definitions_argument(FunctionCallInfo fcinfo, uint32 *synset)
{
	const Definitions *definitions =
		call_site_image(call_site(fcinfo), &definitions_image, lexicon_name_argument(fcinfo, 1));

	*synset = synset_argument(fcinfo, 0, definitions->lexicon->taxonomy);
	return definitions;
}

/* (synset, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_definition);
Datum
lexsem_definition(PG_FUNCTION_ARGS)
{
	uint32 synset;
	const Definitions *definitions = definitions_argument(fcinfo, &synset);

	if (synset == NO_ID || !definitions->glosses[synset].has_definition)
		PG_RETURN_NULL();
	return str_to_datum(synset_definition(definitions, synset));
}

/* (synset, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_examples);
Datum
lexsem_examples(PG_FUNCTION_ARGS)
{
	uint32 synset;
	const Definitions *definitions = definitions_argument(fcinfo, &synset);
	Str example = NULL_STR;

	begin_rows(fcinfo);
	for (uint32 i = 0; synset != NO_ID && i < definitions->glosses[synset].nexamples; i++)
	{
		example = next_example(definitions, synset, example);
		put_row(fcinfo, str_to_datum(example));
	}
	return (Datum) 0;
}

/* (name, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_resolve);
Datum
lexsem_resolve(PG_FUNCTION_ARGS)
{
	const Identifiers *identifiers =
		call_site_image(call_site(fcinfo), &identifiers_image, lexicon_name_argument(fcinfo, 1));
	const Taxonomy *taxonomy = identifiers->lexicon->taxonomy;
	uint32 synset;

	if (synset_count(taxonomy) == 0)
		taxonomy_is_empty();
	synset = PG_ARGISNULL(0) ? NO_ID : resolve_name(identifiers, PG_GETARG_STR(0));
	if (synset == NO_ID)
		PG_RETURN_NULL();
	return synset_datum(taxonomy, synset);
}

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_synonyms);
Datum
lexsem_synonyms(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	Readings readings = readings_argument(fcinfo, lexicon, 1, false);
	Walk seen = {0};

	begin_rows(fcinfo);
	for (size_t r = 0; r < readings.count; r++)
		walk_visit(&seen, readings.items[r].sense->word, 0, NO_ID);
	for (size_t r = 0; r < readings.count; r++)
		for_each_member(i, lexicon->member_starts, readings.items[r].sense->synset)
		{
			const Member *member = &lexicon->members[i];

			if (walk_visit(&seen, member->word, 0, NO_ID))
				put_row(fcinfo, str_to_datum(strtab_string(&lexicon->spellings, member->spelling)));
		}
	return (Datum) 0;
}

typedef struct RelatedWords
{
	FunctionCallInfo fcinfo;
	const Lexicon *lexicon;
	const Links *links;
	uint32 type;
	Strtab seen;
} RelatedWords;

static void
put_related_word(RelatedWords *related, Str word)
{
	FoldBuffer buffer;
	uint32 before = strtab_count(&related->seen);

	if (strtab_add(&related->seen, fold_word(word, &buffer)) == before)
		put_row(related->fcinfo, str_to_datum(word));
}

/* Whether the lexicon has its own links between words for this link between synsets. */
static bool
put_linked_words(RelatedWords *related, const Sense *sense, Link link)
{
	const Links *links = related->links;
	bool between_words = false;

	for_each_member(i, links->word_starts, sense->synset)
	{
		const WordLink *word_link = &links->word_links[i];

		if (memcmp(&word_link->link, &link, sizeof(Link)) != 0 ||
			!strtab_find(&related->lexicon->layers,
						 strtab_string(&links->words, word_link->lexicon)))
			continue;
		between_words = true;
		if (str_equal(strtab_string(&links->words, word_link->source_word),
					  strtab_string(&related->lexicon->keys, sense->word)))
			put_related_word(related, strtab_string(&links->words, word_link->target_word));
	}
	return between_words;
}

/*
 * The words that a link between words leads to.  Where only the synsets are linked, as for a
 * language that hangs on the English graph, it is all the words of the other synset.
 */
static Datum
related_words(FunctionCallInfo fcinfo, Str relation, int pos_number)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, pos_number + 1);
	const Links *links = call_site_image(fcinfo->flinfo->fn_extra, &links_image, NULL_STR);
	RelatedWords related = {fcinfo, lexicon, links, relation_argument(links, relation)};
	Readings readings = readings_argument(fcinfo, lexicon, pos_number, false);

	begin_rows(fcinfo);
	strtab_init(&related.seen, 0);
	for (size_t r = 0; r < readings.count; r++)
		for_each_member(i, links->starts, readings.items[r].sense->synset)
		{
			Link link = links->links[i];

			if (link_is(links, link, related.type) &&
				!put_linked_words(&related, readings.items[r].sense, link))
				for_each_member(m, lexicon->member_starts, link.target)
					put_related_word(
						&related, strtab_string(&lexicon->spellings, lexicon->members[m].spelling));
		}
	return (Datum) 0;
}

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_antonyms);
Datum
lexsem_antonyms(PG_FUNCTION_ARGS)
{
	return related_words(fcinfo, STR("antonym"), 1);
}

/* (word, relation, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_related_words);
Datum
lexsem_related_words(PG_FUNCTION_ARGS)
{
	require_argument(fcinfo, 1, "relation");
	return related_words(fcinfo, PG_GETARG_STR(1), 2);
}

/* word <^> word */
PG_FUNCTION_INFO_V1(lexsem_word_distance);
Datum
lexsem_word_distance(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	const Taxonomy *taxonomy = lexicon->taxonomy;
	Readings a = find_readings(lexicon, PG_GETARG_STR(0), ANY_POS, false);
	Readings b = find_readings(lexicon, PG_GETARG_STR(1), ANY_POS, false);
	uint32 least = NO_ID;

	for (size_t i = 0; i < a.count; i++)
	{
		uint32 from = a.items[i].sense->synset;

		CHECK_FOR_INTERRUPTS();
		for (size_t j = 0; j < b.count; j++)
		{
			uint32 to = b.items[j].sense->synset;
			uint32 steps = NO_ID;

			if (taxonomy->nodes[from].tree == taxonomy->nodes[to].tree)
				steps = hypernym_distance(taxonomy, synset_ref(taxonomy, from),
										  synset_ref(taxonomy, to));
			least = Min(least, steps);
		}
	}
	if (least == NO_ID)
		PG_RETURN_NULL();
	PG_RETURN_INT32(least);
}
