/*
 * tagged_texts.c
 *	  Turns examples and corpora into raw text with labels, to be read as any other text is.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/query.h"
#include "tagger/tagged_texts.h"
#include "text/shape.h"

typedef struct CorpusReader
{
	TaggedTexts *texts;
	const Lexicon *lexicon;
	Str document;
	int64 sentence;
	ByteArray text;
	ARRAY_OF(Label) labels;
} CorpusReader;

/* Whether the form has the synset among its senses. */
static bool
names_synset(const Lexicon *lexicon, const Form *form, uint32 synset)
{
	for (uint32 b = 0; b < form->nbases; b++)
		for_each_in(member, lexicon->members, synset)
			if (member->word == form->bases[b].word &&
				word_class(synset_pos(lexicon->taxonomy, synset)) == form->bases[b].class)
				return true;
	return false;
}

/* Labels the first word or phrase that names the synset.  An example without one is left out. */
static void
add_example(TaggedTexts *texts, TextReader *reader, Str example, uint32 synset)
{
	const Lexicon *lexicon = reader_lexicon(reader);
	const Token *token;
	Token phrase;
	Label *label;

	text_reader_start(reader, example);
	while ((token = read_word(reader)) != NULL)
	{
		if (find_phrase(reader, token, example.len, &phrase) &&
			names_synset(lexicon, phrase.form, synset))
			token = &phrase;
		else if (!names_synset(lexicon, token->form, synset))
			continue;
		label = palloc(sizeof(Label));
		*label = (Label){token->start, token->end - token->ending_bytes,
						 word_class(synset_pos(lexicon->taxonomy, synset)), NO_ID, synset};
		array_push(texts, (TaggedText){example, true, 1, label});
		return;
	}
}

/*
 * Adds the examples of the glosses that are in the lexicon's own language.  What is learned depends
 * on their order, so that is the order of the synsets' names and not of the table's rows.
 */
void
add_examples(TaggedTexts *texts, const Signatures *signatures)
{
	const Definitions *definitions = signatures->definitions;
	const Strtab *names = &definitions->lexicon->taxonomy->names;
	TextReader reader = {};
	IdArray synsets = {};

	for (uint32 synset = 0; synset < strtab_count(names); synset++)
		if (synset_gloss(definitions, synset)->nexamples > 0 &&
			synset_gloss(definitions, synset)->language == 0)
			array_push(&synsets, synset);
	if (synsets.count > 1)
		qsort_interruptible(synsets.items, synsets.count, sizeof(uint32), strtab_compare_items,
							unconstify(Strtab *, names));

	text_reader_prepare(&reader, signatures->forms, CurrentMemoryContext);
	for (const uint32 *synset = synsets.items; synset < synsets.items + synsets.count; synset++)
	{
		Str example = NULL_STR;

		for (uint32 i = 0; i < synset_gloss(definitions, *synset)->nexamples; i++)
		{
			example = next_example(definitions, *synset, example);
			add_example(texts, &reader, example, *synset);
		}
	}
}

static void
end_document(CorpusReader *reader)
{
	if (reader->labels.count > 0)
		array_push(reader->texts, (TaggedText){{reader->text.items, (int) reader->text.count},
											   false,
											   reader->labels.count,
											   reader->labels.items});
	*reader = (CorpusReader){reader->texts, reader->lexicon};
}

/* (document, sentence, token, pos, synset) */
static void
add_corpus_token(void *state, QueryRow *row)
{
	CorpusReader *reader = state;
	const Taxonomy *taxonomy = reader->lexicon->taxonomy;
	Str token = row_str(row, 2);
	Str pos = row_str(row, 3);
	Label label = {.class = pos.len > 0 ? word_class(pos.data[0]) : UNKNOWN_CLASS, NO_ID, NO_ID};

	if (reader->document.data == NULL || !str_equal(reader->document, row_str(row, 0)) ||
		reader->text.count + token.len > MaxAllocSize)
	{
		end_document(reader);
		reader->document = str_copy(row_str(row, 0));
	}
	if (row_int64(row, 1) != reader->sentence)
		bytes_append(&reader->text, "\n\n", 2);
	else if (!is_clitic(token))
		bytes_append(&reader->text, " ", 1);
	reader->sentence = row_int64(row, 1);

	label.start = (int) reader->text.count;
	bytes_append(&reader->text, token.data, token.len);
	label.end = (int) reader->text.count;
	if (!row_is_null(row, 4))
		label.synset = strtab_id(&taxonomy->names, row_str(row, 4));
	if (label.synset != NO_ID)
		label.class = word_class(synset_pos(taxonomy, label.synset));
	if (label.class != UNKNOWN_CLASS)
		array_push(&reader->labels, label);
}

void
add_corpus_texts(TaggedTexts *texts, const Lexicon *lexicon, Str corpus)
{
	CorpusReader reader = {texts, lexicon};
	size_t before = texts->count;

	query_read("SELECT document, sentence, token, pos, synset::text FROM lexsem.corpus_tokens"
			   " WHERE corpus = $1 ORDER BY document, ordinal",
			   PARAMETERS(text_parameter(corpus)), add_corpus_token, &reader);
	end_document(&reader);
	if (texts->count == before)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("corpus \"%.*s\" does not exist, or has no tags", STR_ARGS(corpus)),
						errhint("Run lexsem.load_semcor(), or insert into lexsem.corpus_tokens.")));
}

/* Gives each token the label within which it starts. */
void
attach_labels(Passage *passage, const TaggedText *text)
{
	const Label *end = text->labels + text->nlabels;
	const Label *label = text->labels;

	for (size_t step = text->nlabels / 2; step > 0; step /= 2)
		while (label + step < end && label[step].end <= passage->tokens.items[0].start)
			label += step;
	for_each_token(token, passage)
	{
		if (token->form->mark)
			continue;
		while (label < end && label->end <= token->start)
			label++;
		if (label < end && label->start <= token->start)
			token->label = label;
	}
}
