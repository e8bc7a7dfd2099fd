/*
 * wordnet.c
 *	  Reads Princeton's database files, which wndb(5WN) describes.
 */
#include "postgres.h"

#include "load/princeton.h"
#include "load/wordnet_files.h"
#include "taxonomy/taxonomy.h"
#include "text/fold.h"

#define MAX_SYNSET_WORDS 255 /* their number has two hexadecimal digits */

static const char pos_letters[NUM_POS] = {'n', 'v', 'a', 'r'};

/*
 * Debian's WordNet 3.0 edits two records, which shifts the offsets of the records after them.
 * Other files name synsets by Princeton's offsets, so we undo the shifts.
 */
static const struct
{
	char pos;
	int32 first;
	int32 last;
	int32 shift;
} debian_shifts[] = {{'v', 613036, 2422681, 18}, {'a', 1681478, PG_INT32_MAX, 1}};

/* A link between two words.  It is resolved after all the synsets have been read. */
typedef struct WordPointer
{
	DraftRelation relation;
	int source_word;
	int target_word;
	Place place;
} WordPointer;

typedef struct WordnetReader
{
	Draft *draft;
	FoundFile files[NUM_FILES];
	ARRAY_OF(WordPointer) word_pointers;
	ByteArray buffers[2];
} WordnetReader;

/* A synset's id in the draft. */
typedef struct OffsetKey
{
	int32 offset;
	int32 pos;
} OffsetKey;

static Lines
open_file(const WordnetReader *reader, int kind)
{
	return lines_begin(reader->files[kind].path,
					   reader->files[kind].path ? reader->files[kind].text : STR(""));
}

/* The lines of the licence at the top of a file are indented. */
static bool
is_notice(const Lines *lines)
{
	return str_starts_with(lines->line, STR("  "));
}

/* Takes the name and version from the licence's line that says "WordNet 3.0 Copyright ...". */
static void
read_notice(Draft *draft, Lines *lines)
{
	char *notice = str_to_cstring(str_trim(lines->line));
	char *end = strstr(notice, " Copyright");
	char *label = strchr(notice, ' ');
	char *version;

	if (draft->version.data || end == NULL || label >= end)
		return;
	*end = '\0';
	version = strrchr(notice, ' ') + 1;
	if (!isdigit((unsigned char) *version))
		return;
	draft->label = str_from_cstring(label + 1);
	draft->version = str_from_cstring(version);
	if (str_starts_with(draft->label, STR("WordNet")))
		draft->license = str_from_cstring(psprintf("%s license", label + 1));
}

static char
read_pos(Lines *lines)
{
	Str pos = lines_word(lines, "a part of speech");

	if (pos.len != 1 || strchr("nvasr", pos.data[0]) == NULL)
		malformed(lines->place, "expected a part of speech, not \"%.*s\"", STR_ARGS(excerpt(pos)));
	return pos.data[0];
}

static uint32
mention_synset(WordnetReader *reader, int32 offset, char pos, Place place)
{
	OffsetKey key = {offset, main_pos(pos)};

	return draft_synset(reader->draft, (Str){(const char *) &key, sizeof(key)}, place);
}

/* An adjective may carry its position, as in "galore(ip)". */
static void
read_word(Draft *draft, Lines *lines, uint32 synset)
{
	static const char *const markers[] = {"(a)", "(p)", "(ip)"};
	Str word = lines_word(lines, "a word");
	uint32 sense = draft_sense(draft, lines->place);

	for (size_t i = 0; i < lengthof(markers) && word.len > 0 && word.data[word.len - 1] == ')'; i++)
	{
		Str marker = str_from_cstring(markers[i]);

		if (str_ends_with(word, marker))
		{
			word.len -= marker.len;
			draft->senses.items[sense].adjposition = str_slice(marker, 1, marker.len - 1);
		}
	}
	draft_define_sense(draft, sense, draft_lemma(word, lines->place), synset, lines->place);
	lines_number(lines, 16, "a word's lexical id");
}

static void
read_pointer(WordnetReader *reader, Lines *lines, uint32 synset)
{
	Str symbol = lines_word(lines, "a pointer symbol");
	int32 offset = lines_number(lines, 10, "a synset offset");
	DraftRelation relation = {synset, mention_synset(reader, offset, read_pos(lines), lines->place),
							  princeton_relation(symbol)};
	int32 words = lines_number(lines, 16, "a pointer's word numbers");

	if (relation.type.data == NULL)
		malformed(lines->place, "unknown pointer symbol \"%.*s\"", STR_ARGS(excerpt(symbol)));
	if (words == 0)
		array_push(&reader->draft->relations, relation);
	else
		array_push(&reader->word_pointers,
				   (WordPointer){relation, words >> 8, words & 0xFF, lines->place});
}

/* Returns a synset's sense by its word number, from 1.  A synset's senses have consecutive ids. */
static uint32
nth_sense(const Draft *draft, uint32 synset, int number, Place place)
{
	if (number < 1 || number > draft->synsets.items[synset].nsenses)
		malformed(place, "the synset has no word number %d", number);
	return draft->synsets.items[synset].first_sense + number - 1;
}

static void
read_frame(Draft *draft, Lines *lines, uint32 synset)
{
	Str frame;
	int word;

	lines_word(lines, "\"+\"");
	frame = princeton_frame(lines_number(lines, 10, "a frame number"));
	word = lines_number(lines, 16, "a word number");
	if (frame.data == NULL)
		draft_skip(draft, "verb frames with unknown numbers");
	for (int number = word ? word : 1;
		 frame.data && number <= (word ? word : draft->synsets.items[synset].nsenses); number++)
		draft_add_frame(draft, nth_sense(draft, synset, number, lines->place), frame);
}

static void
read_synset(WordnetReader *reader, Lines *lines, char file_pos)
{
	Draft *draft = reader->draft;
	int32 offset = lines_number(lines, 10, "a synset offset");
	uint32 index = mention_synset(reader, offset, file_pos, lines->place);
	DraftSynset *synset = &draft->synsets.items[index];

	if (synset->state == DRAFT_DEFINED)
		malformed(lines->place, "synset %08d is defined twice", offset);
	synset->state = DRAFT_DEFINED;
	synset->lexname = princeton_lexname(lines_number(lines, 10, "a lexicographer file number"));
	synset->pos = read_pos(lines);

	for (int32 n = lines_number(lines, 16, "the number of words"); n > 0; n--)
		read_word(draft, lines, index);
	if (synset->nsenses == 0 || synset->nsenses > MAX_SYNSET_WORDS)
		malformed(lines->place, "a synset must have from 1 to %d words, not %d", MAX_SYNSET_WORDS,
				  synset->nsenses);
	for (int32 n = lines_number(lines, 10, "the number of pointers"); n > 0; n--)
		read_pointer(reader, lines, index);
	if (file_pos == 'v' && !str_starts_with(str_trim(lines->line), STR("|")))
		for (int32 n = lines_number(lines, 10, "the number of frames"); n > 0; n--)
			read_frame(draft, lines, index);
	if (!str_equal(lines_word(lines, "\"|\" and a gloss"), STR("|")))
		malformed(lines->place, "expected \"|\" before the gloss");
	split_gloss(lines->line, &draft->synsets.items[index]);
}

static OffsetKey
synset_key(const Draft *draft, uint32 synset)
{
	return *(const OffsetKey *) strtab_string(&draft->synset_ids, synset).data;
}

static const char *
file_for_pos(FileKind kind, int pos)
{
	return wordnet_file_names[kind +
							  ((const char *) memchr(pos_letters, main_pos((char) pos), NUM_POS) -
							   pos_letters)];
}

static void
require_defined(const Draft *draft, uint32 synset, Place place)
{
	OffsetKey key = synset_key(draft, synset);

	if (draft->synsets.items[synset].state != DRAFT_DEFINED)
		malformed(place, "synset %08d is not in %s; is that file missing or cut off?", key.offset,
				  file_for_pos(FILE_DATA, key.pos));
}

/* Returns the synset's next sense, from "sense" on, whose lemma matches an index file's lemma. */
static uint32
find_sense(WordnetReader *reader, uint32 sense, Str lemma)
{
	const DraftSense *senses = reader->draft->senses.items;

	lemma = spell_with_spaces(lemma, &reader->buffers[0]);
	while (sense != NO_ID &&
		   !(senses[sense].lemma.len == lemma.len &&
			 (pg_strncasecmp(senses[sense].lemma.data, lemma.data, lemma.len) == 0 ||
			  str_equal(spell_in_lower_case(senses[sense].lemma, &reader->buffers[1]), lemma))))
		sense = senses[sense].next_in_synset;
	return sense;
}

static uint32
read_indexed_synset(WordnetReader *reader, Lines *lines, char pos)
{
	uint32 synset =
		mention_synset(reader, lines_number(lines, 10, "a synset offset"), pos, lines->place);

	require_defined(reader->draft, synset, lines->place);
	return reader->draft->synsets.items[synset].first_sense;
}

static void
read_ranks(WordnetReader *reader, Lines *lines, char pos)
{
	DraftSense *senses = reader->draft->senses.items;
	Str lemma = lines_word(lines, "a lemma");
	int32 count;

	read_pos(lines);
	count = lines_number(lines, 10, "the number of synsets");
	for (int32 n = lines_number(lines, 10, "the number of pointers"); n > 0; n--)
		lines_word(lines, "a pointer symbol");
	lines_number(lines, 10, "the number of senses");
	lines_number(lines, 10, "the number of tagged senses");
	for (int32 rank = 1; rank <= count; rank++)
		for (uint32 i = find_sense(reader, read_indexed_synset(reader, lines, pos), lemma);
			 i != NO_ID; i = find_sense(reader, senses[i].next_in_synset, lemma))
			if (senses[i].rank == 0)
				senses[i].rank = rank;
}

/*
 * Reads a line of index.sense.  "Earth" and "earth" in one synset share a key; the first of them
 * gets the tag count.
 */
static void
read_sense_key(WordnetReader *reader, Lines *lines)
{
	DraftSense *senses = reader->draft->senses.items;
	Str key = lines_word(lines, "a sense key");
	Str rest = key;
	Str lemma = str_split(&rest, '%');
	uint32 sense;
	int32 count;

	if (rest.len == 0 || rest.data[0] < '1' || rest.data[0] > '5')
		malformed(lines->place, "expected a sense key, not \"%.*s\"", STR_ARGS(excerpt(key)));
	sense = read_indexed_synset(reader, lines, "nvara"[rest.data[0] - '1']);
	lines_number(lines, 10, "a sense number");
	count = lines_number(lines, 10, "a tag count");
	for (uint32 i = find_sense(reader, sense, lemma); i != NO_ID;
		 i = find_sense(reader, senses[i].next_in_synset, lemma))
	{
		senses[i].key = key;
		senses[i].tag_count = Max(senses[i].tag_count, count);
		count = 0;
	}
}

static void
read_exceptions(Draft *draft, Lines *lines, char pos)
{
	Str form = draft_lemma(lines_word(lines, "an inflected form"), lines->place);

	do
		array_push(
			&draft->forms,
			(DraftForm){draft_lemma(lines_word(lines, "a base form"), lines->place), pos, form});
	while (lines->line.len > 0);
}

static void
read_file(WordnetReader *reader, int kind)
{
	Lines lines = open_file(reader, kind);
	char pos = pos_letters[kind % NUM_POS];

	while (lines_next(&lines))
	{
		if (kind < FILE_EXCEPTIONS && is_notice(&lines))
			read_notice(reader->draft, &lines);
		else if (kind < FILE_INDEX)
			read_synset(reader, &lines, pos);
		else if (kind < FILE_EXCEPTIONS)
			read_ranks(reader, &lines, pos);
		else if (kind < FILE_SENSES)
			read_exceptions(reader->draft, &lines, pos);
		else
			read_sense_key(reader, &lines);
	}
}

/* Checks the files against each other, which reveals one that was cut off between two lines. */
static void
check_complete(const WordnetReader *reader)
{
	const Draft *draft = reader->draft;
	bool has_keys = reader->files[FILE_SENSES].path != NULL;

	for (uint32 synset = 0; synset < draft->synsets.count; synset++)
		require_defined(draft, synset, draft->synsets.items[synset].place);
	for (size_t i = 0; i < draft->senses.count; i++)
	{
		const DraftSense *sense = &draft->senses.items[i];

		if (sense->rank == 0 || (has_keys && sense->key.data == NULL))
			malformed(sense->place, "this sense of \"%.*s\" is not in %s; is that file cut off?",
					  STR_ARGS(excerpt(sense->lemma)),
					  sense->rank
						  ? wordnet_file_names[FILE_SENSES]
						  : file_for_pos(FILE_INDEX, draft->synsets.items[sense->synset].pos));
	}
	if (draft->synsets.count == 0)
		ereport(ERROR,
				(errcode(ERRCODE_BAD_COPY_FILE_FORMAT), errmsg("the data files hold no synsets")));
	if (!has_keys)
		ereport(
			WARNING,
			(errmsg("file \"index.sense\" is missing, so there are no sense keys or tag counts"),
			 errhint("On Debian it is in the package wordnet-sense-index.")));
}

static void
link_words(WordnetReader *reader)
{
	for (size_t i = 0; i < reader->word_pointers.count; i++)
	{
		WordPointer pointer = reader->word_pointers.items[i];
		DraftRelation relation = pointer.relation;

		relation.source =
			nth_sense(reader->draft, relation.source, pointer.source_word, pointer.place);
		relation.target =
			nth_sense(reader->draft, relation.target, pointer.target_word, pointer.place);
		array_push(&reader->draft->sense_relations, relation);
	}
}

static bool
has_offset(const Draft *draft, int32 offset, char pos)
{
	OffsetKey key = {offset, pos};

	return strtab_find(&draft->synset_ids, (Str){(const char *) &key, sizeof(key)}) != NULL;
}

static void
assign_source_ids(Draft *draft)
{
	bool is_debian = str_equal(draft->version, STR("3.0"));

	for (size_t s = 0; s < lengthof(debian_shifts); s++)
		is_debian = is_debian && has_offset(draft, debian_shifts[s].first, debian_shifts[s].pos);
	for (uint32 i = 0; i < draft->synsets.count; i++)
	{
		OffsetKey key = synset_key(draft, i);
		char id[16];

		for (size_t s = 0; s < lengthof(debian_shifts) && is_debian; s++)
			if (key.pos == debian_shifts[s].pos && key.offset >= debian_shifts[s].first &&
				key.offset <= debian_shifts[s].last)
				key.offset -= debian_shifts[s].shift;
		draft->synsets.items[i].source_id = str_copy((Str){
			id, snprintf(id, sizeof(id), "%08d-%c", key.offset, draft->synsets.items[i].pos)});
	}
}

/* (path, lexicon, content) */
PG_FUNCTION_INFO_V1(lexsem_load_wordnet);
Datum
lexsem_load_wordnet(PG_FUNCTION_ARGS)
{
	WordnetReader reader = {draft_create("wordnet")};

	begin_rows(fcinfo);
	reader.draft->lexicon = PG_ARGISNULL(1) ? STR(DEFAULT_LEXICON) : PG_GETARG_STR(1);
	reader.draft->language = STR("en");
	find_wordnet_files(PG_GETARG_STR(0), PG_GETARG_STR(2), reader.files);
	for (int kind = 0; kind < NUM_FILES; kind++)
		read_file(&reader, kind);
	check_complete(&reader);
	for (int pos = 0; pos < NUM_POS; pos++)
		if (reader.files[FILE_DATA + pos].path && reader.files[FILE_EXCEPTIONS + pos].path == NULL)
			ereport(WARNING,
					(errmsg("file \"%s\" is missing or empty, so those irregular forms are unknown",
							wordnet_file_names[FILE_EXCEPTIONS + pos])));
	link_words(&reader);
	assign_source_ids(reader.draft);
	draft_write(reader.draft, fcinfo);
	return (Datum) 0;
}
