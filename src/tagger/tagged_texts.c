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

/* Whether the words are a form of one of the synset's lemmas. */
static bool
names_synset(const Lexicon *lexicon, Str words, uint32 synset)
{
	Readings readings = find_readings(lexicon, words, lexicon->taxonomy->nodes[synset].pos, false);
	bool found = false;

	for (size_t i = 0; i < readings.count; i++)
		found |= readings.items[i].sense->synset == synset;
	array_free(readings.items);
	return found;
}

/* Labels the first word or phrase that names the synset; without one there is no lesson. */
static void
add_example(TaggedTexts *texts, const Lexicon *lexicon, Str example, uint32 synset,
			bool has_phrases)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, example);
	while (tokenizer_next(&tokenizer))
	{
		Str single = tokenizer.token;
		int offset = tokenizer.offset;
		Label *label;

		if (!has_phrases || take_phrase(lexicon, &tokenizer) == NO_ID ||
			!names_synset(lexicon, tokenizer.token, synset))
		{
			tokenizer.token = single;
			tokenizer.offset = offset;
			if (!names_synset(lexicon, single, synset))
				continue;
		}
		label = palloc(sizeof(Label));
		*label = (Label){(int) (tokenizer.token.data - example.data), tokenizer.offset,
						 word_class(lexicon->taxonomy->nodes[synset].pos), NO_ID, synset};
		array_push(texts, (TaggedText){example, true, 1, label});
		return;
	}
}

void
add_examples(TaggedTexts *texts, const Signatures *signatures)
{
	const Definitions *definitions = signatures->definitions;
	const Lexicon *lexicon = definitions->lexicon;

	for (uint32 synset = 0; synset < synset_count(lexicon->taxonomy); synset++)
	{
		const Gloss *gloss = &definitions->glosses[synset];
		bool has_phrases = false;
		Str example = NULL_STR;

		if (gloss->language != 0 || gloss->nexamples == 0)
			continue;
		for_each_member(i, lexicon->member_starts, synset)
			has_phrases |=
				strchr(strtab_string(&lexicon->keys, lexicon->members[i].word).data, ' ') != NULL;
		for (uint32 i = 0; i < gloss->nexamples; i++)
		{
			example = next_example(definitions, synset, example);
			add_example(texts, lexicon, example, synset, has_phrases);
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
		label.class = word_class(taxonomy->nodes[label.synset].pos);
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
