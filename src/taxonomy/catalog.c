/*
 * catalog.c
 *	  The small tables that images consult while they are built.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "pg/query.h"
#include "pg/tables.h"
#include "taxonomy/catalog.h"
#include "text/fold.h"

Lexicons *
read_lexicons(void)
{
	Lexicons *lexicons = palloc0(sizeof(Lexicons));
	RowReader reader;

	strtab_init(&lexicons->names, 0);
	reader_open(
		&reader, TABLE_LEXICONS, GetActiveSnapshot(),
		COLUMNS({"lexicon", COLUMN_TEXT}, {"extends", COLUMN_TEXT}, {"language", COLUMN_TEXT}));
	while (reader_next(&reader))
		if (strtab_add(&lexicons->names, reader_str(&reader, 0)) == lexicons->extends.count)
		{
			array_push(&lexicons->extends, str_copy(reader_str(&reader, 1)));
			array_push(&lexicons->languages, str_copy(reader_str(&reader, 2)));
		}
	return lexicons;
}

/*
 * Returns a lexicon and those that it extends.  Its language is the first that any of them names,
 * or else English.
 */
LexiconChain
lexicon_chain(const Lexicons *lexicons, Str lexicon)
{
	LexiconChain chain = {.is_declared = strtab_id(&lexicons->names, lexicon) != NO_ID};

	strtab_init(&chain.names, 0);
	while (lexicon.data && strtab_id(&chain.names, lexicon) == NO_ID)
	{
		uint32 id = strtab_id(&lexicons->names, lexicon);

		strtab_add(&chain.names, lexicon);
		if (id == NO_ID)
			break;
		if (chain.language.data == NULL)
			chain.language = lexicons->languages.items[id];
		lexicon = lexicons->extends.items[id];
	}
	if (chain.language.data == NULL)
		chain.language = STR("en");
	return chain;
}

/* Reduces a language to the code that its built-in word lists have: "en-GB" and "eng" give "en". */
Str
main_language(Str language)
{
	FoldBuffer buffer;
	Str rest = fold_word(language, &buffer);
	Str main = str_split(&rest, ' ');

	if (str_equal(main, STR("eng")) || str_equal(main, STR("english")))
		return STR("en");
	return str_equal(main, STR("hin")) || str_equal(main, STR("hindi")) ? STR("hi")
																		: str_copy(main);
}

static void
add_stopword(void *words, QueryRow *row)
{
	FoldBuffer buffer;
	Str word = fold_word(row_str(row, 0), &buffer);

	if (word.len > 0)
		strtab_add(words, word);
}

/* Adds the language's stop words, folded, to "words". */
void
read_stopwords(Str language, Strtab *words)
{
	query_read("SELECT word FROM lexsem.stopwords WHERE language IN ($1, $2)",
			   PARAMETERS(text_parameter(language), text_parameter(main_language(language))),
			   add_stopword, words);
}

/* Returns the id of a relation type.  An undeclared name is added as a type without an inverse. */
uint32
relation_type_add(RelationTypes *types, Str name)
{
	uint32 id = name.data ? strtab_add(&types->names, name) : NO_ID;

	if (id == types->types.count)
		array_push(&types->types, (RelationType){NO_ID, NO_ID});
	return id;
}

static void
add_declared_type(void *state, QueryRow *row)
{
	RelationTypes *types = state;
	uint32 id = relation_type_add(types, row_str(row, 0));
	uint32 inverse = relation_type_add(types, row_str(row, 1));
	uint32 kind_of = relation_type_add(types, row_str(row, 2));

	types->types.items[id] = (RelationType){inverse, kind_of};
}

void
read_relation_types(RelationTypes *types)
{
	memset(types, 0, sizeof(*types));
	strtab_init(&types->names, 128);
	relation_type_add(types, STR("hypernym"));
	relation_type_add(types, STR("hyponym"));
	relation_type_add(types, STR("troponym"));
	query_read("SELECT relation, inverse, kind_of FROM lexsem.relation_types", NULL,
			   add_declared_type, types);
}

bool
relation_is_kind_of(const RelationTypes *types, uint32 type, uint32 broader)
{
	for (int depth = 0; depth < MAX_KIND_DEPTH && type != NO_ID; depth++)
	{
		if (type == broader)
			return true;
		type = types->types.items[type].kind_of;
	}
	return false;
}
