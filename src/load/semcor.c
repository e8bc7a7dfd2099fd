/*
 * semcor.c
 *	  Reads SemCor's sense-tagged texts, in the XML form that NLTK distributes.
 */
#include "postgres.h"

#include "lexicon/identifiers.h"
#include "load/xml.h"
#include "pg/progress.h"
#include "text/fold.h"

typedef struct SemcorReader
{
	const Identifiers *identifiers;
	RowWriter *writer;
	Str corpus;
	Strtab documents;
	Str document; /* NULL_STR outside one */
	int32 ordinal;
	int32 sentence;

	/* The attributes of the word that is open. */
	MemoryContext word_context;
	Str tag;
	Str lemma;
	Str pos;
	uint32 synset;

	ByteArray buffer;
	int64 tokens;
	int64 tagged;
	int64 skipped;
} SemcorReader;

/* Returns the part of speech of a Penn Treebank tag, or NULL_STR for a function word. */
static Str
pos_of_tag(Str tag)
{
	static const char *const letters[][2] = {
		{"NN", "n"}, {"NP", "n"}, {"VB", "v"}, {"JJ", "a"}, {"RB", "r"}};

	for (size_t i = 0; i < lengthof(letters); i++)
		if (str_starts_with(tag, str_from_cstring(letters[i][0])))
			return str_from_cstring(letters[i][1]);
	return NULL_STR;
}

/*
 * A word may be tagged with several senses.  Returns the synset of the first that the lexicon has.
 */
static uint32
find_sense(const SemcorReader *reader, Str lemma, Str senses)
{
	uint32 synset = NO_ID;

	while (senses.data && synset == NO_ID)
	{
		Str sense = str_split(&senses, ';');

		synset = resolve_name(
			reader->identifiers,
			str_from_cstring(psprintf("%.*s%%%.*s", STR_ARGS(lemma), STR_ARGS(sense))));
	}
	return synset;
}

static void
begin_word(SemcorReader *reader, const XmlElement *element)
{
	MemoryContext caller = MemoryContextSwitchTo(reader->word_context);
	Str senses = xml_attribute(element, "lexsn");

	reader->tag = str_copy(xml_attribute(element, "pos"));
	reader->lemma = str_copy(xml_attribute(element, "lemma"));
	reader->pos = pos_of_tag(reader->tag);
	if (senses.data)
	{
		reader->synset = find_sense(reader, xml_required(element, "lemma"), senses);
		reader->tagged += reader->synset != NO_ID;
		reader->skipped += reader->synset == NO_ID;
	}
	else if (str_equal(xml_attribute(element, "cmd"), STR("ignore")) ||
			 str_equal(xml_attribute(element, "ot"), STR("notag")))
		reader->pos = STR("x");
	MemoryContextSwitchTo(caller);
}

static void
begin_document(SemcorReader *reader, const XmlElement *element)
{
	Str name = xml_required(element, "filename");
	uint32 known = strtab_count(&reader->documents);

	if (strtab_add(&reader->documents, name) < known)
		malformed(element->place, "there is a text \"%.*s\" already", STR_ARGS(excerpt(name)));
	reader->document = strtab_string(&reader->documents, known);
	reader->ordinal = reader->sentence = 0;
}

static void
start_element(void *state, const XmlElement *element)
{
	SemcorReader *reader = state;

	MemoryContextReset(reader->word_context);
	reader->tag = reader->lemma = reader->pos = NULL_STR;
	reader->synset = NO_ID;
	if (strcmp(element->name, "context") == 0)
		begin_document(reader, element);
	else if (strcmp(element->name, "s") == 0)
		reader->sentence++;
	else if (strcmp(element->name, "wf") == 0 && reader->document.data)
		begin_word(reader, element);
}

static void
write_with_spaces(SemcorReader *reader, Str words)
{
	writer_str(reader->writer, words.data ? spell_with_spaces(words, &reader->buffer) : words);
}

static void
end_element(void *state, const XmlElement *element)
{
	SemcorReader *reader = state;
	const Taxonomy *taxonomy = reader->identifiers->lexicon->taxonomy;
	Str token = str_trim(element->text);
	char pos;

	if (strcmp(element->name, "context") == 0)
		reader->document = NULL_STR;
	if (reader->document.data == NULL || token.len == 0 ||
		(strcmp(element->name, "wf") != 0 && strcmp(element->name, "punc") != 0))
		return;
	if (reader->synset != NO_ID)
	{
		pos = main_pos(synset_pos(taxonomy, reader->synset));
		reader->pos = (Str){&pos, 1};
	}
	writer_str(reader->writer, reader->corpus);
	writer_str(reader->writer, reader->document);
	writer_datum(reader->writer, Int32GetDatum(++reader->ordinal));
	writer_datum(reader->writer, Int32GetDatum(reader->sentence));
	write_with_spaces(reader, token);
	writer_str(reader->writer, reader->tag);
	write_with_spaces(reader, reader->lemma);
	writer_str(reader->writer, reader->pos);
	writer_str(reader->writer,
			   reader->synset == NO_ID ? NULL_STR : synset_name(taxonomy, reader->synset));
	reader->pos = NULL_STR;
	progress_update(++reader->tokens);
}

/* (path, corpus, content, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_load_semcor);
Datum
lexsem_load_semcor(PG_FUNCTION_ARGS)
{
	Source *source = source_open(PG_GETARG_STR(0), PG_GETARG_STR(2));
	SemcorReader reader = {.corpus = PG_GETARG_STR(1)};
	SourceFile file;

	require_argument(fcinfo, 1, "corpus");
	reader.identifiers =
		call_site_image(call_site(fcinfo), &identifiers_image, lexicon_name_argument(fcinfo, 3));
	require_words(reader.identifiers->lexicon);
	require_new_name(TABLE_CORPUS_TOKENS, "corpus", "corpus", reader.corpus);

	begin_rows(fcinfo);
	strtab_init(&reader.documents, 0);
	reader.word_context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem word", ALLOCSET_DEFAULT_SIZES);
	reader.writer = writer_open(
		TABLE_CORPUS_TOKENS,
		COLUMNS({"corpus", COLUMN_TEXT}, {"document", COLUMN_TEXT}, {"ordinal", COLUMN_INT4},
				{"sentence", COLUMN_INT4}, {"token", COLUMN_TEXT}, {"tag", COLUMN_TEXT},
				{"lemma", COLUMN_TEXT}, {"pos", COLUMN_TEXT}, {"synset", COLUMN_TEXT}));
	progress_phase("reading tokens", 0);
	while (source_next_file(source, &file))
		if (file.is_only || file_has_suffix(&file, ".xml"))
			xml_read(source, file.path, start_element, end_element, &reader);
	writer_close(reader.writer);
	progress_end();

	if (reader.tagged == 0)
		ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
						errmsg("\"%s\" holds no words that are tagged with this lexicon's senses",
							   source_label(source)),
						reader.skipped > 0
							? errdetail("None of its %lld sense keys is known.",
										(long long) reader.skipped)
							: errhint("SemCor is read in the XML form that NLTK distributes.")));
	put_row(fcinfo, str_to_datum(reader.corpus), Int64GetDatum(strtab_count(&reader.documents)),
			Int64GetDatum(reader.tokens), Int64GetDatum(reader.tagged),
			Int64GetDatum(reader.skipped));
	return (Datum) 0;
}
