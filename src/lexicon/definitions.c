/*
 * definitions.c
 *	  Builds the image of each synset's gloss.
 *
 * A gloss is a definition with its examples.  Each synset starts with the gloss of its own row.  A
 * row of the table "glosses" replaces that, and the row of the nearest layer of the lexicon wins.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "lexicon/definitions.h"
#include "taxonomy/catalog.h"

typedef struct DefinitionsBuild
{
	Definitions *definitions;
	const Lexicons *lexicons;
	Strtab owners;           /* the lexicons whose glosses have been read */
	IdArray owner_languages; /* by owner */
	uint32 *layers;          /* by synset: the layer of its gloss so far; the lowest wins */
} DefinitionsBuild;

static uint32
language_of(DefinitionsBuild *build, Str lexicon)
{
	uint32 owner = strtab_add(&build->owners, lexicon);

	if (owner == build->owner_languages.count)
		array_push(&build->owner_languages,
				   strtab_add(&build->definitions->languages,
							  lexicon_chain(build->lexicons, lexicon).language));
	return build->owner_languages.items[owner];
}

static void
append_string(ByteArray *text, Str s)
{
	bytes_append(text, s.data, s.len);
	array_push(text, '\0');
}

/* A gloss that has only examples keeps the definition that it replaces. */
static void
set_gloss(DefinitionsBuild *build, uint32 synset, const RowReader *reader)
{
	Definitions *definitions = build->definitions;
	MemoryContext caller = MemoryContextSwitchTo(reader->row_context);
	Str definition = reader_str(reader, 2);
	StrArray examples = {};

	if (definition.data == NULL)
		definition = str_copy(synset_definition(definitions, synset));
	if (!reader_is_null(reader, 3))
		examples = array_to_strs(reader_datum(reader, 3));
	MemoryContextSwitchTo(caller);

	definitions->glosses[synset] =
		(Gloss){definitions->text.count, examples.count, language_of(build, reader_str(reader, 1)),
				definition.data != NULL};
	append_string(&definitions->text, definition);
	for (size_t i = 0; i < examples.count; i++)
		append_string(&definitions->text, examples.items[i]);
}

static void
read_glosses(DefinitionsBuild *build, Table table)
{
	const Lexicon *lexicon = build->definitions->lexicon;
	RowReader reader;

	reader_open(&reader, table, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT},
						{"definition", COLUMN_TEXT}, {"examples", COLUMN_TEXT_ARRAY}));
	while (reader_next(&reader))
	{
		uint32 synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 0));
		uint32 layer = table == TABLE_SYNSETS ? NO_ID - 1
											  : strtab_id(&lexicon->layers, reader_str(&reader, 1));

		if (synset != NO_ID && layer < build->layers[synset])
		{
			build->layers[synset] = layer;
			set_gloss(build, synset, &reader);
		}
	}
}

static void
build_definitions(void *view, Str lexicon)
{
	Definitions *definitions = view;
	uint32 nsynsets = synset_count(definitions->lexicon->taxonomy);
	DefinitionsBuild build = {definitions, read_lexicons(), .layers = new_id_array(nsynsets)};

	definitions->glosses = new_zeroed_array(Gloss, nsynsets);
	for (uint32 synset = 0; synset < nsynsets; synset++)
		definitions->glosses[synset].language = NO_ID;
	strtab_init(&definitions->languages, 0);
	strtab_init(&build.owners, 0);
	language_of(&build, lexicon);
	read_glosses(&build, TABLE_SYNSETS);
	read_glosses(&build, TABLE_GLOSSES);
}

static void
layout_definitions(Layout *layout, void *view)
{
	Definitions *definitions = view;

	layout_array(layout, definitions->glosses, synset_count(definitions->lexicon->taxonomy));
	layout_growable(layout, definitions->text);
	strtab_layout(layout, &definitions->languages);
}

const ImageKind definitions_image = {
	.name = "definitions",
	.view_size = sizeof(Definitions),
	.scoped = true,
	.parents = {&lexicon_image},
	.build = build_definitions,
	.layout = layout_definitions,
};
