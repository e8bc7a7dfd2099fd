/*
 * lexicons.c
 *	  Builds the image of the list of lexicons, and follows the chains in which they extend others.
 *
 * A lexicon need not be declared: a row that names it is enough.  So the build also skips through
 * the indexes of the tables that have such rows, from one name to the next.
 */
#include "postgres.h"

#include "image/rows.h"
#include "pg/arguments.h"
#include "text/fold.h"

static uint32
add_lexicon(Lexicons *lexicons, Str name)
{
	uint32 id = name.data ? strtab_add(&lexicons->names, name) : NO_ID;

	if (id == lexicons->facts.count)
		array_push(&lexicons->facts, (LexiconFacts){NO_ID, NO_ID});
	return id;
}

static LexiconFacts *
facts_of(Lexicons *lexicons, Str name)
{
	uint32 id = add_lexicon(lexicons, name.data ? name : STR(DEFAULT_LEXICON));

	return &lexicons->facts.items[id];
}

static void
read_declarations(Lexicons *lexicons)
{
	RowReader reader;

	reader_open(&reader, TABLE_LEXICONS, GetActiveSnapshot(),
				COLUMNS({"lexicon", COLUMN_TEXT}, {"extends", COLUMN_TEXT},
						{"language", COLUMN_TEXT}, {"isolated", COLUMN_BOOL}));
	while (reader_next(&reader))
	{
		uint32 extends = add_lexicon(lexicons, reader_str(&reader, 1));
		Str language = reader_str(&reader, 2);

		*facts_of(lexicons, reader_str(&reader, 0)) = (LexiconFacts){
			extends, language.data ? strtab_add(&lexicons->languages, language) : NO_ID,
			.is_declared = true, .is_isolated = DatumGetBool(reader_datum(&reader, 3)),
			.exists = true};
	}

	reader_open(&reader, TABLE_TRAININGS, GetActiveSnapshot(), COLUMNS({"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
		facts_of(lexicons, reader_str(&reader, 0))->is_trained = true;
}

static void
read_names_in(Lexicons *lexicons, Table table, bool loaded)
{
	RowReader reader;

	open_by_lexicon(&reader, table, GetActiveSnapshot(), COLUMNS({"lexicon", COLUMN_TEXT}));
	seek_lexicons_after(&reader, loaded, NULL_STR);
	while (reader_fetch(&reader))
	{
		Str name = str_copy(reader_str(&reader, 0));
		LexiconFacts *facts = facts_of(lexicons, name);

		facts->exists |= table == TABLE_SENSES;
		facts->has_loaded_rows |= loaded;
		facts->has_loaded_structure |= loaded && table != TABLE_SENSES && table != TABLE_GLOSSES;
		if (loaded && table == TABLE_SENSES)
			do
				facts->loaded_senses++;
			while (facts->loaded_senses < MIN_SENSES_OF_BASE && reader_fetch(&reader) &&
				   str_equal(reader_str(&reader, 0), name));
		seek_lexicons_after(&reader, loaded, name);
	}
	reader_close(&reader);
}

static void
add_shared(Lexicons *lexicons, uint32 id, bool starts_range)
{
	const LexiconFacts *facts = &lexicons->facts.items[id];
	Str name = lexicon_name_of(lexicons, id);

	if (starts_range)
		array_push(&lexicons->shared, (LexiconRange){id});
	lexicons->shared.items[lexicons->shared.count - 1].last = id;
	if (facts->extends == NO_ID)
		array_push(&lexicons->roots, id);
	lexicons->has_base |= facts->has_loaded_rows;
	if (!facts->is_declared)
		lexicons->undeclared_hash += hash_bytes_extended((const uint8 *) name.data, name.len, 0);
	if (facts->has_loaded_structure || (facts->has_loaded_rows && !facts->is_declared))
		lexicons->loaded_hash += chain_hash(lexicon_chain(lexicons, name));
}

static void
list_shared(Lexicons *lexicons)
{
	uint32 count = strtab_count(&lexicons->names);
	uint32 *order = new_array(uint32, count);

	for (uint32 id = 0; id < count; id++)
		order[id] = id;
	qsort_interruptible(order, count, sizeof(uint32), strtab_compare_items, &lexicons->names);
	for (uint32 i = 0; i < count; i++)
		if (!lexicons->facts.items[order[i]].is_isolated)
			add_shared(lexicons, order[i],
					   i == 0 || lexicons->facts.items[order[i - 1]].is_isolated);
}

static void
build_lexicons(void *view, const ImageScope *scope)
{
	Lexicons *lexicons = view;

	strtab_init(&lexicons->names, 0);
	strtab_init(&lexicons->languages, 0);
	facts_of(lexicons, STR(DEFAULT_LEXICON))->exists = true;
	read_declarations(lexicons);
	for (Table table = 0; table < NUM_TABLES; table++)
		if (STRUCTURE_TABLES & TABLE_BIT(table))
		{
			read_names_in(lexicons, table, true);
			read_names_in(lexicons, table, false);
		}
	list_shared(lexicons);
}

static void
layout_lexicons(Layout *layout, void *view)
{
	Lexicons *lexicons = view;

	strtab_layout(layout, &lexicons->names);
	strtab_layout(layout, &lexicons->languages);
	layout_growable(layout, lexicons->facts);
	layout_growable(layout, lexicons->shared);
	layout_growable(layout, lexicons->roots);
	layout_value(layout, lexicons->has_base);
	layout_value(layout, lexicons->undeclared_hash);
	layout_value(layout, lexicons->loaded_hash);
}

const ImageKind lexicons_image = {
	.name = "lexicons",
	.view_size = sizeof(Lexicons),
	.rows[ROWS_THAT_NAME_LEXICONS] =
		TABLE_BIT(TABLE_LEXICONS) | TABLE_BIT(TABLE_TRAININGS) | STRUCTURE_TABLES,
	.is_quick = true,
	.build = build_lexicons,
	.layout = layout_lexicons,
};

/* The chain is empty if the name is unknown.  A circular one has each lexicon once. */
LexiconChain
lexicon_chain(const Lexicons *lexicons, Str lexicon)
{
	IdSet members = {};
	uint32 id = strtab_id(&lexicons->names, lexicon);

	for (; id != NO_ID && !id_set_has(&members, id); id = lexicons->facts.items[id].extends)
	{
		CHECK_FOR_INTERRUPTS();
		id_set_insert(&members, id);
	}
	array_free(members.buckets);
	return (LexiconChain){lexicons, members.ids.items, id_set_count(&members), id != NO_ID};
}

/* The first language that any of the lexicons names, or else English. */
Str
chain_language(LexiconChain chain)
{
	for (uint32 i = 0; i < chain.count; i++)
		if (chain_facts(chain, i)->language != NO_ID)
			return strtab_string(&chain.lexicons->languages, chain_facts(chain, i)->language);
	return STR("en");
}

/* A hash of the lexicons' names and languages, and of which are isolated. */
uint64
chain_hash(LexiconChain chain)
{
	uint64 hash = 0;

	for (uint32 i = 0; i < chain.count; i++)
	{
		const LexiconFacts *facts = chain_facts(chain, i);
		Str name = lexicon_name_of(chain.lexicons, chain.ids[i]);

		hash =
			hash_bytes_extended((const uint8 *) name.data, name.len, hash + 1 + facts->is_isolated);
		if (facts->language != NO_ID)
		{
			name = strtab_string(&chain.lexicons->languages, facts->language);
			hash = hash_bytes_extended((const uint8 *) name.data, name.len, ~hash);
		}
	}
	return hash;
}

/* Returns NO_ID if the chain lacks the lexicon. */
uint32
chain_position(LexiconChain chain, uint32 lexicon)
{
	for (uint32 i = 0; i < chain.count; i++)
		if (chain.ids[i] == lexicon)
			return i;
	return NO_ID;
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
