/*
 * omw.c
 *	  Reads the Open Multilingual Wordnet's .tab files: words and glosses for WordNet 3.0's synsets.
 */
#include "postgres.h"

#include "load/draft.h"
#include "load/offsets.h"
#include "load/source.h"

typedef struct OmwReader
{
	Offsets *offsets;
	List *drafts; /* one for each language */
} OmwReader;

/* A file's first line: "#", and then these fields, separated by tabs. */
typedef struct OmwHeader
{
	Str label;
	Str language;
	Str url;
	Str license;
} OmwHeader;

static Str
next_field(Str *line)
{
	Str field = str_trim(str_split(line, '\t'));

	return field.len > 0 ? field : NULL_STR;
}

static bool
is_keyword(Str field, const char *keyword)
{
	return field.len == (int) strlen(keyword) &&
		   pg_strncasecmp(field.data, keyword, field.len) == 0;
}

static Draft *
draft_for(OmwReader *reader, OmwHeader header)
{
	Draft *draft;
	ListCell *cell;

	foreach(cell, reader->drafts)
		if (str_equal(((Draft *) lfirst(cell))->language, header.language))
			return lfirst(cell);
	draft = draft_create("omw");
	draft->lexicon = draft->language = header.language;
	draft->label = header.label;
	draft->url = header.url;
	draft->license = header.license;
	reader->drafts = lappend(reader->drafts, draft);
	return draft;
}

/* A gloss has a number before its text. */
static void
read_gloss(Draft *draft, DraftSynset *synset, bool is_definition, Lines *lines)
{
	Str text;

	parse_count(lines->place, next_field(&lines->line), 10, "a gloss's number");
	text = str_trim(lines->line);
	if (text.len == 0)
		draft_skip(draft, "empty rows");
	else if (is_definition)
		draft_add_definition(synset, text);
	else
		array_push(&synset->examples, text);
}

static void
read_row(OmwReader *reader, OmwHeader header, Lines *lines)
{
	Str offset = next_field(&lines->line);
	Str type = next_field(&lines->line);
	Str after_prefix = type;
	Str prefix = str_split(&after_prefix, ':');
	uint32 found;
	uint32 index;
	DraftSynset *synset;
	Draft *draft;

	if (offset.data == NULL || type.data == NULL)
		malformed(lines->place, "expected an offset, a type and a value, separated by tabs");
	found = find_offset(reader->offsets, offset, lines->place);
	if (after_prefix.data && !is_keyword(prefix, "lemma"))
	{
		type = after_prefix;
		if (header.language.data == NULL)
			header.language = prefix;
	}
	draft = draft_for(reader, header);
	if (found == NO_ID || lines->line.len == 0)
	{
		draft_skip(draft, found == NO_ID ? "offsets that WordNet does not have" : "empty rows");
		return;
	}

	index = draft_synset(draft, reader->offsets->synsets.items[found], lines->place);
	synset = &draft->synsets.items[index];
	synset->state = DRAFT_EXTERNAL;
	synset->name = reader->offsets->synsets.items[found];
	synset->pos = offset_pos(reader->offsets, found);

	if (is_keyword(type, "def") || is_keyword(type, "exe"))
		read_gloss(draft, synset, is_keyword(type, "def"), lines);
	else if (!is_keyword(type, "lemma"))
		draft_skip(draft, "rows that are neither lemmas nor glosses");
	else
	{
		Str word = next_field(&lines->line);

		if (word.data == NULL || is_keyword(word, "GAP!") || is_keyword(word, "PSEUDOGAP!"))
			draft_skip(draft, "lexical gaps");
		else
			draft_define_sense(draft, draft_sense(draft, lines->place),
							   draft_lemma(word, lines->place), index, lines->place);
	}
}

static void
read_file(OmwReader *reader, Lines lines)
{
	OmwHeader header = {};

	for (bool is_first = true; lines_next(&lines); is_first = false)
	{
		lines.line = str_trim(lines.line);
		if (lines.line.data[0] != '#')
			read_row(reader, header, &lines);
		else if (is_first || header.language.data == NULL)
		{
			lines.line = str_slice(lines.line, 1, lines.line.len);
			header.label = next_field(&lines.line);
			header.language = next_field(&lines.line);
			header.url = next_field(&lines.line);
			header.license = next_field(&lines.line);
		}
	}
}

/* Picks the draft of the language with this name.  If there is only one draft, it gets the name. */
static List *
apply_name(List *drafts, Str lexicon)
{
	StringInfoData languages;
	ListCell *cell;

	initStringInfo(&languages);
	foreach(cell, drafts)
	{
		Draft *draft = lfirst(cell);

		if (list_length(drafts) == 1 || str_equal(draft->language, lexicon))
		{
			draft->lexicon = lexicon;
			return list_make1(draft);
		}
		appendStringInfo(&languages, " %s",
						 draft->language.data ? str_to_cstring(draft->language) : "?");
	}
	ereport(
		ERROR,
		(errcode(ERRCODE_AMBIGUOUS_PARAMETER),
		 errmsg("the files hold several languages, and none is \"%.*s\"", STR_ARGS(lexicon)),
		 errhint("Leave \"lexicon\" out to load them all, or pass one of:%s.", languages.data)));
	pg_unreachable();
}

/* (path, lexicon, content, wordnet) */
PG_FUNCTION_INFO_V1(lexsem_load_omw);
Datum
lexsem_load_omw(PG_FUNCTION_ARGS)
{
	Source *source = source_open(PG_GETARG_STR(0), PG_GETARG_STR(2));
	OmwReader reader = {read_offsets(PG_GETARG_STR(3))};
	SourceFile file;
	ListCell *cell;

	begin_rows(fcinfo);
	while (source_next_file(source, &file))
		if (file.is_only ||
			(file_has_suffix(&file, ".tab") && !file_has_suffix(&file, "changes.tab")))
			read_file(&reader, lines_begin(file.path, source_read_all(source)));
	if (reader.drafts == NIL)
		ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
						errmsg("\"%s\" holds no rows of a .tab file", source_label(source))));
	if (!PG_ARGISNULL(1))
		reader.drafts = apply_name(reader.drafts, PG_GETARG_STR(1));

	foreach(cell, reader.drafts)
	{
		Draft *draft = lfirst(cell);

		if (draft->lexicon.data == NULL)
			ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
							errmsg("\"%s\" does not name its language", source_label(source)),
							errhint("Pass a name as \"lexicon\".")));
		if (draft->language.data == NULL)
			draft->language = STR("und");
		draft_write(draft, fcinfo);
	}
	return (Datum) 0;
}
