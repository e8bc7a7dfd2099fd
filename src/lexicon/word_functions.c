/*
 * word_functions.c
 *	  The SQL functions that look up words, and a synset's words and gloss.
 */
#include "postgres.h"

#include "lexicon/definitions.h"
#include "lexicon/identifiers.h"
#include "lexicon/senses.h"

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
		for_each_in(sense, lexicon->senses, forms.items[f].word)
		{
			char letter = main_pos(sense->pos);

			if (word_class(letter) == forms.items[f].class && pos_matches(pos, sense->pos))
			{
				put_row(fcinfo, str_to_datum(word_spelling(lexicon, forms.items[f].word)),
						str_to_datum((Str){&letter, 1}));
				break;
			}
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
		for_each_in(member, lexicon->members, synset)
			put_row(fcinfo, str_to_datum(strtab_string(&lexicon->spellings, member->spelling)));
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

	if (synset == NO_ID || synset_definition(definitions, synset).data == NULL)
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
	for (uint32 i = 0; synset != NO_ID && i < synset_gloss(definitions, synset)->nexamples; i++)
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
