/*
 * labels.c
 *	  Reads the usage labels of synsets and senses.
 *
 * A wordnet gives a label in one of two ways.  An "exemplifies" link leads from a synset or a sense
 * to the synset of a word such as "obscenity"; or the definition says "(slang)" or "offensive term
 * for".  Synsets' names and ids differ between wordnets, so a label's synset is known by its words.
 *
 * The tables are read directly.  The images of a French lexicon lack the English words and
 * definitions that label its synsets, and the image of links does not tell whether a link holds for
 * a whole synset or for one of its words.
 */
#include "postgres.h"

#include "image/rows.h"
#include "text/tokenizer.h"
#include "tone/labels.h"
#include "tone/word_lists.h"

typedef struct LabelWord
{
	const char *word;
	UsageLabel label;
} LabelWord;

/* The words of the synsets that "exemplifies" leads to. */
static const LabelWord link_words[] = {{"ethnic slur", LABEL_OFFENSIVE},
									   {"slur", LABEL_OFFENSIVE},
									   {"obscenity", LABEL_OFFENSIVE},
									   {"vulgarism", LABEL_OFFENSIVE},
									   {"profanity", LABEL_OFFENSIVE},
									   {"racism", LABEL_OFFENSIVE},
									   {"disparagement", LABEL_DISPARAGING},
									   {"derogation", LABEL_DISPARAGING},
									   {"slang", LABEL_SLANG},
									   {"street name", LABEL_SLANG},
									   {"archaism", LABEL_SLANG},
									   {"colloquialism", LABEL_COLLOQUIAL},
									   {NULL}};

/*
 * The labels that words of a definition give.  Except for LABEL_INTIMATE, they count only where
 * they describe the word being defined, as in "offensive term for".
 */
static const LabelWord definition_words[] = {{"offensive", LABEL_OFFENSIVE},
											 {"derogatory", LABEL_OFFENSIVE},
											 {"derogatively", LABEL_OFFENSIVE},
											 {"disparaging", LABEL_OFFENSIVE},
											 {"pejorative", LABEL_OFFENSIVE},
											 {"pejoratively", LABEL_OFFENSIVE},
											 {"insulting", LABEL_OFFENSIVE},
											 {"contemptuous", LABEL_OFFENSIVE},
											 {"obscene", LABEL_OFFENSIVE},
											 {"vulgar", LABEL_OFFENSIVE},
											 {"racist", LABEL_OFFENSIVE},
											 {"slur", LABEL_OFFENSIVE},
											 {"slang", LABEL_SLANG},
											 {"street", LABEL_SLANG},
											 {"archaic", LABEL_SLANG},
											 {"obsolete", LABEL_SLANG},
											 {"informal", LABEL_COLLOQUIAL},
											 {"colloquial", LABEL_COLLOQUIAL},
											 {"sexual", LABEL_INTIMATE},
											 {"sexually", LABEL_INTIMATE},
											 {"intercourse", LABEL_INTIMATE},
											 {"penis", LABEL_INTIMATE},
											 {"vagina", LABEL_INTIMATE},
											 {"copulation", LABEL_INTIMATE},
											 {"genitals", LABEL_INTIMATE},
											 {"genitalia", LABEL_INTIMATE},
											 {"prostitute", LABEL_INTIMATE},
											 {"prostitutes", LABEL_INTIMATE},
											 {"excretory", LABEL_INTIMATE},
											 {"excrement", LABEL_INTIMATE},
											 {"feces", LABEL_INTIMATE},
											 {"fecal", LABEL_INTIMATE},
											 {NULL}};

static const LabelWord lexnames[] = {{"noun.person", LABEL_PERSON}, {"noun.artifact", LABEL_THING},
									 {"noun.animal", LABEL_THING},  {"noun.plant", LABEL_THING},
									 {"noun.food", LABEL_THING},    {NULL}};

typedef struct LabelTable
{
	Strtab ids;
	const LabelWord *words;
} LabelTable;

typedef struct LabelReader
{
	const Lexicon *lexicon;
	const ImageScope *scope;
	UsageLabels *labels;
	IdSet *words;
	LabelTable link_words;
	LabelTable definition_words;
} LabelReader;

static LabelTable
label_table(const LabelWord *words)
{
	LabelTable table = {.words = words};

	strtab_init(&table.ids, 0);
	for (; words->word; words++)
		strtab_add(&table.ids, str_from_cstring(words->word));
	return table;
}

static uint8
label_of(const LabelTable *table, Str word)
{
	uint32 id = word.data ? strtab_id(&table->ids, word) : NO_ID;

	return id == NO_ID ? 0 : table->words[id].label;
}

static uint32
synset_in_column(const LabelReader *reader, const RowReader *row, int column)
{
	return strtab_id(&reader->lexicon->taxonomy->names, reader_str(row, column));
}

/* Strips the lexicon's prefix and the part of speech and number from a synset's name. */
Str
synset_name_word(const Taxonomy *taxonomy, uint32 synset)
{
	Str name = synset_name(taxonomy, synset);
	const char *colon = memchr(name.data, ':', name.len);
	int end = name.len;

	while (end > 0 && name.data[end - 1] >= '0' && name.data[end - 1] <= '9')
		end--;
	if (end < name.len && end > 3 && name.data[end - 1] == '.' && name.data[end - 3] == '.')
		name.len = end - 3;
	return colon && colon < name.data + name.len
			   ? str_slice(name, (int) (colon - name.data) + 1, name.len)
			   : name;
}

/* Whether what follows a word such as "vulgar" shows that it describes the words being defined. */
static bool
goes_on_as_label(Str rest, bool in_parentheses)
{
	static const char *const continuations[] = {" term",      " name",      " slang", " word for",
												" words for", " reference", ") term"};

	if (in_parentheses && rest.len > 0 && strchr("),;", rest.data[0]))
		return true;
	for (size_t i = 0; i < lengthof(continuations); i++)
		if (str_starts_with(rest, str_from_cstring(continuations[i])))
			return true;
	return false;
}

/*
 * Whether the text before such a word shows the same, as in "a term that is considered offensive".
 */
static bool
is_led_as_label(Str before)
{
	return str_ends_with(before, STR(" used ")) || str_ends_with(before, STR(", usually ")) ||
		   (memmem(before.data, before.len, " term ", strlen(" term ")) &&
			(str_ends_with(before, STR(" considered ")) ||
			 str_ends_with(before, STR(" regarded as "))));
}

/* Labels stand near the start of a definition, so no more than this much of one is read. */
#define MAX_DEFINITION_BYTES 1000

static uint8
definition_labels(const LabelReader *reader, Str definition)
{
	bool in_parentheses = false;
	uint8 labels = 0;
	Tokenizer tokenizer;

	definition.len = Min(definition.len, MAX_DEFINITION_BYTES);
	tokenizer_init(&tokenizer, definition);
	while (tokenizer_next(&tokenizer))
	{
		uint8 label = label_of(&reader->definition_words, tokenizer.word);
		Str rest = str_slice(definition, tokenizer.offset, definition.len);

		for (int i = 0; i < tokenizer.gap.len; i++)
			if (tokenizer.gap.data[i] == '(' || tokenizer.gap.data[i] == ')')
				in_parentheses = tokenizer.gap.data[i] == '(';
		if (label == 0)
			continue;
		if (label == LABEL_INTIMATE || goes_on_as_label(rest, in_parentheses) ||
			(label == LABEL_SLANG && str_equal(tokenizer.word, STR("slang")) &&
			 str_starts_with(rest, STR(" for "))) ||
			(label == LABEL_OFFENSIVE &&
			 is_led_as_label(str_slice(definition, 0, tokenizer.offset - tokenizer.token.len))))
			labels |= label;
	}
	return labels;
}

static void
label_synset(LabelReader *reader, uint32 synset, uint8 labels)
{
	if (synset != NO_ID && (labels & ~*layered_get(reader->labels->synsets, synset)))
		*layered_edit(reader->labels->synsets, synset) |= labels;
}

static void
read_lexnames(LabelReader *reader, bool is_overlay)
{
	const Taxonomy *taxonomy = reader->lexicon->taxonomy;
	IdSet synsets = id_set_for_layer(is_overlay, synset_count(taxonomy));
	LabelTable kinds = label_table(lexnames);

	id_set_add_all(&synsets, layered_changes(taxonomy->facts));
	for_each_id(synset, &synsets)
		label_synset(reader, synset, label_of(&kinds, synset_lexname(taxonomy, synset)));
}

static void
read_definitions(LabelReader *reader, RowSet set, Table table)
{
	RowReader row;

	open_rows(&row, reader->scope, set, table,
			  COLUMNS({"synset", COLUMN_TEXT}, {"definition", COLUMN_TEXT}));
	while (reader_next(&row))
	{
		uint8 labels = definition_labels(reader, reader_str(&row, 1));

		if (labels != 0)
			label_synset(reader, synset_in_column(reader, &row, 0), labels);
	}
}

/*
 * Only the words of English lexicons that extend no other label synsets, so that one user's
 * additions cannot change the labels for everyone.
 */
static void
read_english_words(LabelReader *reader)
{
	Strtab list = {};
	RowReader row;

	open_rows(&row, reader->scope, ROWS_OF_ENGLISH, TABLE_SENSES,
			  COLUMNS({"synset", COLUMN_TEXT}, {"lemma", COLUMN_TEXT}));
	while (reader_next(&row))
	{
		FoldBuffer buffer;
		Str key = fold_word(reader_str(&row, 1), &buffer);
		uint8 conferred = label_of(&reader->link_words, key);
		uint8 labels = label_of(&reader->definition_words, key) & LABEL_INTIMATE;
		uint32 synset;

		if (list.slots == NULL)
		{
			strtab_init(&list, 0);
			word_list_add_language(&list, STR("en"));
		}
		if (word_list_search(&list, key) == LISTED_OBSCENE)
			labels |= LABEL_HAS_OBSCENITY;
		synset = labels | conferred ? synset_in_column(reader, &row, 0) : NO_ID;
		label_synset(reader, synset, labels);
		if (synset != NO_ID)
			*layered_edit(reader->labels->conferred, synset) |= conferred;
	}
}

/*
 * Examines a row that starts with (relation, source, target).  If the relation is "exemplifies" or
 * its inverse, returns the column of the synset that is labelled, and sets *labels.  Otherwise
 * returns zero.
 */
static int
labelled_column(const LabelReader *reader, const RowReader *row, uint8 *labels)
{
	Str relation = reader_str(row, 0);
	int column = str_equal(relation, STR("exemplifies"))         ? 1
				 : str_equal(relation, STR("is_exemplified_by")) ? 2
																 : 0;
	uint32 other = column == 0 ? NO_ID : synset_in_column(reader, row, 3 - column);
	FoldBuffer buffer;

	if (other == NO_ID || synset_in_column(reader, row, column) == NO_ID)
		return 0;
	*labels = *layered_get(reader->labels->conferred, other) |
			  label_of(&reader->link_words,
					   fold_word(synset_name_word(reader->lexicon->taxonomy, other), &buffer));
	return column;
}

static void
label_sense(LabelReader *reader, Str lemma, uint32 synset, uint8 labels)
{
	const Lexicon *lexicon = reader->lexicon;
	FoldBuffer buffer;
	const Sense *sense =
		sense_of_word(lexicon, strtab_id(&lexicon->keys, fold_word(lemma, &buffer)), synset);

	if (sense == NULL)
		return;
	*layered_edit(reader->labels->senses, sense->id) |= labels;
	id_set_add(reader->words, sense->word);
}

static void
read_links(LabelReader *reader)
{
	RowReader row;
	uint8 labels;

	open_rows(&row, reader->scope, ROWS_VISIBLE, TABLE_RELATIONS,
			  COLUMNS({"relation", COLUMN_TEXT}, {"source", COLUMN_TEXT}, {"target", COLUMN_TEXT}));
	while (reader_next(&row))
	{
		int column = labelled_column(reader, &row, &labels);

		if (column > 0)
			label_synset(reader, synset_in_column(reader, &row, column), labels);
	}

	open_rows(&row, reader->scope, ROWS_OF_CHAIN, TABLE_SENSE_RELATIONS,
			  COLUMNS({"relation", COLUMN_TEXT}, {"source", COLUMN_TEXT}, {"target", COLUMN_TEXT},
					  {"source_lemma", COLUMN_TEXT}, {"target_lemma", COLUMN_TEXT}));
	while (reader_next(&row))
	{
		int column = labelled_column(reader, &row, &labels);

		if (column > 0)
			label_sense(reader, reader_str(&row, column + 2),
						synset_in_column(reader, &row, column), labels);
	}
}

void
read_labels(UsageLabels *labels, const UsageLabels *base, const Lexicon *lexicon,
			const ImageScope *scope, IdSet *words)
{
	LabelReader reader = {
		lexicon, scope, labels, words, label_table(link_words), label_table(definition_words)};

	layered_init(labels, base, synsets, synset_count(lexicon->taxonomy));
	layered_init(labels, base, senses, lexicon->nsenses);
	layered_init(labels, base, conferred, synset_count(lexicon->taxonomy));
	read_lexnames(&reader, base != NULL);
	read_definitions(&reader, ROWS_VISIBLE, TABLE_SYNSETS);
	read_definitions(&reader, ROWS_OF_CHAIN, TABLE_GLOSSES);
	read_english_words(&reader);
	read_links(&reader);
}

void
layout_labels(Layout *layout, UsageLabels *labels, const UsageLabels *base)
{
	layout_layered(layout, labels, base, synsets);
	layout_layered(layout, labels, base, senses);
	layout_layered(layout, labels, base, conferred);
}
