/*
 * translations.c
 *	  translate(), which leads from one wordnet to another by the interlingual index.
 */
#include "postgres.h"

#include "lexicon/identifiers.h"
#include "lexicon/translations.h"

static void
build_translations(void *view, Str lexicon)
{
	Translations *translations = view;
	const Strtab *names = &translations->lexicon->taxonomy->names;
	uint32 *foreign = new_id_array(strtab_count(names)); /* by synset of another lexicon: its ILI */
	IdArray own = {};                                    /* by ILI: this lexicon's synset */
	RowReader reader;
	Strtab ilis;

	strtab_init(&ilis, 0);
	reader_open(&reader, TABLE_SYNSETS, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}, {"ili", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 synset = is_assigned_ili(reader_str(&reader, 2))
							? strtab_id(names, reader_str(&reader, 0))
							: NO_ID;
		uint32 ili;

		if (synset == NO_ID)
			continue;
		ili = strtab_add(&ilis, reader_str(&reader, 2));
		if (ili == own.count)
			array_push(&own, NO_ID);
		if (!str_equal(reader_str(&reader, 1), lexicon))
			foreign[synset] = ili;
		else if (own.items[ili] == NO_ID || strtab_compare_ids(synset, own.items[ili], names) < 0)
			own.items[ili] = synset;
	}
	for (uint32 synset = 0; synset < strtab_count(names); synset++)
		if (foreign[synset] < own.count)
			foreign[synset] = own.items[foreign[synset]];
	translations->by_ili = foreign;
}

static void
layout_translations(Layout *layout, void *view)
{
	Translations *translations = view;

	layout_array(layout, translations->by_ili, synset_count(translations->lexicon->taxonomy));
}

const ImageKind translations_image = {
	.name = "translations",
	.view_size = sizeof(Translations),
	.scoped = true,
	.parents = {&lexicon_image},
	.build = build_translations,
	.layout = layout_translations,
};

/* (synset, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_translate);
Datum
lexsem_translate(PG_FUNCTION_ARGS)
{
	const Translations *translations =
		call_site_image(call_site(fcinfo), &translations_image, lexicon_name_argument(fcinfo, 1));
	const Lexicon *lexicon = translations->lexicon;
	uint32 synset = synset_argument(fcinfo, 0, lexicon->taxonomy);

	if (synset != NO_ID && translations->by_ili[synset] != NO_ID)
		return synset_datum(lexicon->taxonomy, translations->by_ili[synset]);
	require_words(lexicon);
	if (synset == NO_ID || !synset_has_words(lexicon, synset))
		PG_RETURN_NULL();
	return synset_datum(lexicon->taxonomy, synset);
}
