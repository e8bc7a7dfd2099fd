/*
 * functions.c
 *	  tokens(), which shows what the reader reads.
 */
#include "postgres.h"

#include "reader/reader.h"
#include "text/shape.h"

/* (text, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_tokens);
Datum
lexsem_tokens(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const FormTable *table = call_site_image(site, &forms_image, lexicon_name_argument(fcinfo, 1));
	TextReader *reader = call_site_cache(site, sizeof(TextReader));
	Str text = PG_GETARG_STR(0);
	const Token *token;
	int characters = 0;
	int counted = 0;

	begin_rows(fcinfo);
	text_reader_prepare(reader, table, site->cache_context);
	text_reader_start(reader, text);
	while ((token = read_word(reader)) != NULL)
	{
		const Form *form = token->form;
		Datum written = str_to_datum(token_text(reader, token));
		Datum lemma = str_to_datum(form->lemma == NO_ID
									   ? form_key(form)
									   : word_spelling(table->definitions->lexicon, form->lemma));

		characters += count_characters(str_slice(text, counted, token->start));
		counted = token->start;
		put_row(fcinfo, Int32GetDatum(token->ordinal), Int32GetDatum(characters + 1), written,
				form->key_len > 0 ? lemma : written, BoolGetDatum(token->is_stop));
		pfree(DatumGetPointer(written));
		pfree(DatumGetPointer(lemma));
	}
	return (Datum) 0;
}
