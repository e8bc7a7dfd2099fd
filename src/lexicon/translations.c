/*
 * translations.c
 *	  translate(), which leads from one wordnet to another by the interlingual index.
 */
#include "postgres.h"

#include "image/rows.h"
#include "lexicon/identifiers.h"
#include "lexicon/translations.h"

static void
build_translations(void *view, const ImageScope *scope)
{
	Translations *translations = view;
	const Translations *base = translations->base;
	const Strtab *names = &translations->taxonomy->names;
	ARRAY_OF(Edge) rows = {}; /* from an ILI to a synset */
	RowReader reader;

	strtab_init_over(&translations->ilis, BASE_MEMBER(base, ilis));
	strtab_add(&translations->ilis, STR(""));
	layered_init(translations, base, ili_of, strtab_count(names));
	open_rows(&reader, scope, ROWS_VISIBLE, TABLE_SYNSETS,
			  COLUMNS({"synset", COLUMN_TEXT}, {"ili", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		Edge row = {0, is_assigned_ili(reader_str(&reader, 1))
						   ? strtab_id(names, reader_str(&reader, 0))
						   : NO_ID};

		if (row.to == NO_ID)
			continue;
		row.from = strtab_add(&translations->ilis, reader_str(&reader, 1));
		*layered_edit(translations->ili_of, row.to) = row.from;
		array_push(&rows, row);
	}
	groups_init(translations, base, synsets, strtab_count(&translations->ilis));
	groups_merge(translations->synsets, rows, strtab_compare_items, names);
}

static void
layout_translations(Layout *layout, void *view)
{
	Translations *translations = view;
	const Translations *base = translations->base;

	strtab_layout_over(layout, &translations->ilis, BASE_MEMBER(base, ilis));
	layout_layered(layout, translations, base, ili_of);
	layout_layered_groups(layout, translations, base, synsets);
}

const ImageKind translations_image = {
	.name = "translations",
	.view_size = sizeof(Translations),
	.rows[ROWS_VISIBLE] = TABLE_BIT(TABLE_SYNSETS),
	.extent = EXTENT_TAXONOMY,
	.is_layered = true,
	.parents = {&taxonomy_image},
	.build = build_translations,
	.layout = layout_translations,
};

static bool
is_own_synset(const Lexicon *lexicon, uint32 synset)
{
	return str_equal(synset_owner(lexicon->taxonomy, synset), lexicon_own_name(lexicon));
}

/* (synset, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_translate);
Datum
lexsem_translate(PG_FUNCTION_ARGS)
{
	CallSite *site = call_site(fcinfo);
	const Lexicon *lexicon =
		call_site_image(site, &lexicon_image, lexicon_name_argument(fcinfo, 1));
	const Translations *translations =
		call_site_image(site, &translations_image, lexicon_name_argument(fcinfo, 1));
	uint32 synset = synset_argument(fcinfo, 0, lexicon->taxonomy);

	if (synset != NO_ID && !is_own_synset(lexicon, synset))
		for_each_in(same, translations->synsets, *layered_get(translations->ili_of, synset))
			if (is_own_synset(lexicon, *same))
				return synset_datum(lexicon->taxonomy, *same);
	require_words(lexicon);
	if (synset == NO_ID || !synset_has_words(lexicon, synset))
		PG_RETURN_NULL();
	return synset_datum(lexicon->taxonomy, synset);
}
