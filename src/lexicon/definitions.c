/*
 * definitions.c
 *	  Builds the image of each synset's gloss.
 *
 * A gloss is a definition with its examples.  Each synset starts with the gloss of its own row.  A
 * row of the table "glosses" replaces that, and the row of the highest level wins.  A row that has
 * only examples keeps the definition that it replaces.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "image/rows.h"
#include "lexicon/definitions.h"

typedef struct DefinitionsBuild
{
	Definitions *definitions;
	const ImageScope *scope;
	Strtab owners;           /* the lexicons whose glosses have been read */
	IdArray owner_languages; /* by owner */
} DefinitionsBuild;

static uint32
language_of(DefinitionsBuild *build, Str lexicon)
{
	uint32 owner = strtab_add(&build->owners, lexicon);

	if (owner == build->owner_languages.count)
		array_push(
			&build->owner_languages,
			strtab_add(&build->definitions->languages,
					   chain_language(lexicon_chain(build->scope->chain.lexicons, lexicon))));
	return build->owner_languages.items[owner];
}

static uint32
append_string(Definitions *definitions, Str s)
{
	uint32 offset = layered_pool_append(&definitions->text, s.data, s.len, 1);

	layered_pool_append(&definitions->text, "", 1, 1);
	return offset;
}

static void
set_gloss(DefinitionsBuild *build, uint32 synset, uint32 source, const RowReader *reader)
{
	Definitions *definitions = build->definitions;
	Gloss *gloss = layered_edit(definitions->glosses, synset);
	StrArray examples = {};

	if (source > gloss->definition_source && !reader_is_null(reader, 2))
	{
		gloss->definition = append_string(definitions, reader_str(reader, 2));
		gloss->definition_source = source;
	}
	if (source < gloss->examples_source)
		return;
	if (!reader_is_null(reader, 3))
	{
		MemoryContext caller = MemoryContextSwitchTo(reader->row_context);

		examples = array_to_strs(reader_datum(reader, 3));
		MemoryContextSwitchTo(caller);
	}
	gloss->examples = layered_pool_append(&definitions->text, NULL, 0, 1);
	gloss->nexamples = examples.count;
	gloss->examples_source = source;
	gloss->language = language_of(build, reader_str(reader, 1));
	for (size_t i = 0; i < examples.count; i++)
		append_string(definitions, examples.items[i]);
}

static void
read_glosses(DefinitionsBuild *build, RowSet set, Table table)
{
	const Lexicon *lexicon = build->definitions->lexicon;
	RowReader reader;

	open_rows(&reader, build->scope, set, table,
			  COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT},
					  {"definition", COLUMN_TEXT}, {"examples", COLUMN_TEXT_ARRAY}));
	while (reader_next(&reader))
	{
		uint32 synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 0));

		if (synset != NO_ID)
			set_gloss(build, synset,
					  table == TABLE_SYNSETS
						  ? 1
						  : 2 + strtab_id(&lexicon->levels, reader_str(&reader, 1)),
					  &reader);
	}
}

static void
build_definitions(void *view, const ImageScope *scope)
{
	Definitions *definitions = view;
	const Definitions *base = definitions->base;
	DefinitionsBuild build = {definitions, scope};

	layered_init(definitions, base, glosses, synset_count(definitions->lexicon->taxonomy));
	layered_pool_init(&definitions->text, BASE_MEMBER(base, text), 1);
	strtab_init_over(&definitions->languages, BASE_MEMBER(base, languages));
	strtab_add(&definitions->languages, chain_language(scope->chain));
	strtab_init(&build.owners, 0);
	read_glosses(&build, ROWS_VISIBLE, TABLE_SYNSETS);
	read_glosses(&build, ROWS_OF_CHAIN, TABLE_GLOSSES);
}

static void
layout_definitions(Layout *layout, void *view)
{
	Definitions *definitions = view;
	const Definitions *base = definitions->base;

	layout_layered(layout, definitions, base, glosses);
	layered_pool_layout(layout, &definitions->text, BASE_MEMBER(base, text), 1);
	strtab_layout_over(layout, &definitions->languages, BASE_MEMBER(base, languages));
}

const ImageKind definitions_image = {
	.name = "definitions",
	.view_size = sizeof(Definitions),
	.rows[ROWS_VISIBLE] = TABLE_BIT(TABLE_SYNSETS),
	.rows[ROWS_OF_CHAIN] = TABLE_BIT(TABLE_GLOSSES),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&lexicon_image},
	.build = build_definitions,
	.layout = layout_definitions,
};
