/*
 * build_ic.c
 *	  Counts synsets in the user's own texts.
 */
#include "postgres.h"

#include "lexicon/senses.h"
#include "load/counts.h"
#include "pg/progress.h"
#include "pg/query.h"
#include "reader/reader.h"
#include "similarity/information.h"

typedef struct TextCounts
{
	const Lexicon *lexicon;
	TextReader reader;
	Strtab words; /* as they stand in the texts */
	ARRAY_OF(int64) counts;
	int64 texts;
} TextCounts;

static void
count_text(void *state, QueryRow *row)
{
	TextCounts *counts = state;
	const Token *token;

	text_reader_start(&counts->reader, row_str(row, 0));
	while ((token = read_phrase(&counts->reader)) != NULL)
	{
		uint32 id;

		if (token->is_stop || token->form->lemma == NO_ID)
			continue;
		id = strtab_add(&counts->words, form_key(token->form));
		if (id == counts->counts.count)
			array_push(&counts->counts, 0);
		counts->counts.items[id]++;
	}
	progress_update(++counts->texts);
}

/* As Resnik did, each occurrence is shared equally among the word's senses. */
static double *
share_among_senses(const TextCounts *counts, double smoothing)
{
	const Taxonomy *taxonomy = counts->lexicon->taxonomy;
	double *own = new_zeroed_array(double, synset_count(taxonomy));

	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		own[synset] = smoothing;
	for (uint32 id = 0; id < strtab_count(&counts->words); id++)
	{
		Readings readings =
			find_readings(counts->lexicon, strtab_string(&counts->words, id), ANY_POS, false);

		CHECK_FOR_INTERRUPTS();
		for (size_t i = 0; i < readings.count; i++)
			own[readings.items[i].sense->synset] +=
				(double) counts->counts.items[id] / (double) readings.count;
		array_free(readings.items);
	}
	return own;
}

/* (ic, query, lexicon, smoothing) */
PG_FUNCTION_INFO_V1(lexsem_build_ic);
Datum
lexsem_build_ic(PG_FUNCTION_ARGS)
{
	static const QueryShape shape = {{"t"}, "one text column"};
	TextCounts counts = {lexicon_argument(fcinfo, 2)};
	const Taxonomy *taxonomy = counts.lexicon->taxonomy;
	double smoothing = float_argument(fcinfo, 3, "smoothing", 0, 1e9);
	RowWriter *writer;
	int64 nrows;
	double *sums;

	require_argument(fcinfo, 0, "ic");
	require_new_ic(PG_GETARG_STR(0));

	progress_phase("counting words", 0);
	strtab_init(&counts.words, 0);
	text_reader_prepare(
		&counts.reader,
		call_site_image(fcinfo->flinfo->fn_extra, &forms_image, lexicon_name_argument(fcinfo, 2)),
		CurrentMemoryContext);
	query_user(PG_GETARG_STR(1), &shape, count_text, &counts);
	if (counts.counts.count == 0)
		ereport(ERROR,
				(errcode(ERRCODE_NO_DATA_FOUND), errmsg("the texts hold no word of the lexicon")));
	sums = accumulate_counts(taxonomy, share_among_senses(&counts, smoothing));

	writer = open_count_writer();
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		if (sums[synset] > 0)
			write_count(writer, PG_GETARG_STR(0), synset_name(taxonomy, synset), sums[synset]);
	nrows = writer_close(writer);
	progress_end();
	PG_RETURN_INT64(nrows);
}
