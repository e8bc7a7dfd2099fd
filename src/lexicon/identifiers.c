/*
 * identifiers.c
 *	  Builds the image of a lexicon's sense keys, offsets and ILIs.
 *
 * An ILI is a number of the interlingual index, which is the same for one meaning in every wordnet.
 * Two lexicons may use one identifier for different synsets.  So each identifier has an owner, the
 * lexicon of its row, and the owner that is nearest to the lexicon in use wins.  After its own
 * chain come the wordnets whose synsets it borrows, as French borrows the English ones.
 */
#include "postgres.h"

#include "image/rows.h"
#include "lexicon/identifiers.h"

typedef struct IdentifierRow
{
	uint32 name;
	IdentifiedSynset meaning;
} IdentifierRow;

typedef struct IdentifiersBuild
{
	Identifiers *identifiers;
	ARRAY_OF(IdentifierRow) rows;
	ByteArray buffer;
} IdentifiersBuild;

static void
add_identifier(IdentifiersBuild *build, Str name, IdentifiedSynset meaning)
{
	if (name.len > 0 && meaning.synset != NO_ID)
		array_push(&build->rows,
				   (IdentifierRow){strtab_add(&build->identifiers->names,
											  canonical_identifier(name, &build->buffer)),
								   meaning});
}

static void
find_lenders(Identifiers *identifiers)
{
	const Lexicon *lexicon = identifiers->lexicon;
	const Taxonomy *taxonomy = lexicon->taxonomy;
	IdSet synsets = id_set_for_layer(identifiers->base != NULL, synset_count(taxonomy));

	id_set_add_all(&synsets, groups_changes(lexicon->members));
	for_each_id(synset, &synsets)
	{
		Str owner = synset_owner(taxonomy, synset);

		if (synset_has_words(lexicon, synset) && !strtab_find(&lexicon->levels, owner))
			strtab_add(&identifiers->lenders, owner);
	}
}

static void
read_identifiers(IdentifiersBuild *build, const ImageScope *scope, Table table, const char *column)
{
	const Lexicon *lexicon = build->identifiers->lexicon;
	RowReader reader;

	open_rows(&reader, scope, ROWS_OF_ROOTS, table,
			  COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}, {column, COLUMN_TEXT},
					  {"source_id", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 level = strtab_id(&lexicon->levels, reader_str(&reader, 1));
		IdentifiedSynset meaning = {NO_ID, level == NO_ID ? 1 : level + 2};

		if (level != NO_ID || strtab_find(&build->identifiers->lenders, reader_str(&reader, 1)))
			meaning.synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 0));
		if (table == TABLE_SENSES || is_assigned_ili(reader_str(&reader, 2)))
			add_identifier(build, reader_str(&reader, 2), meaning);
		add_identifier(build, reader_str(&reader, 3), meaning);
	}
}

/* Of two synsets with the same claim to a name, the first by name wins. */
static void
settle_identifiers(IdentifiersBuild *build)
{
	Identifiers *identifiers = build->identifiers;

	for (const IdentifierRow *row = build->rows.items; row < build->rows.items + build->rows.count;
		 row++)
	{
		const IdentifiedSynset *held = layered_get(identifiers->meanings, row->name);

		CHECK_FOR_INTERRUPTS();
		if (row->meaning.precedence > held->precedence ||
			(row->meaning.precedence == held->precedence &&
			 strtab_compare_ids(row->meaning.synset, held->synset,
								&identifiers->lexicon->taxonomy->names) < 0))
			*layered_edit(identifiers->meanings, row->name) = row->meaning;
	}
}

static void
build_identifiers(void *view, const ImageScope *scope)
{
	Identifiers *identifiers = view;
	const Identifiers *base = identifiers->base;
	IdentifiersBuild build = {identifiers};
	ImageScope rows = *scope;

	strtab_init_over(&identifiers->names, BASE_MEMBER(base, names));
	strtab_init_over(&identifiers->lenders, BASE_MEMBER(base, lenders));
	find_lenders(identifiers);

	/* The base has not read the loaded rows of a wordnet from which only the overlay borrows. */
	for (uint32 i = identifiers->lenders.first_id; base && i < strtab_count(&identifiers->lenders);
		 i++)
		if (strtab_find(&base->lexicon->taxonomy->owners, strtab_string(&identifiers->lenders, i)))
			rows.layer = LAYER_WHOLE;
	read_identifiers(&build, &rows, TABLE_SYNSETS, "ili");
	read_identifiers(&build, &rows, TABLE_SENSES, "sense_key");
	layered_init(identifiers, base, meanings, strtab_count(&identifiers->names));
	settle_identifiers(&build);
}

static void
layout_identifiers(Layout *layout, void *view)
{
	Identifiers *identifiers = view;
	const Identifiers *base = identifiers->base;

	strtab_layout_over(layout, &identifiers->names, BASE_MEMBER(base, names));
	layout_layered(layout, identifiers, base, meanings);
	strtab_layout_over(layout, &identifiers->lenders, BASE_MEMBER(base, lenders));
}

const ImageKind identifiers_image = {
	.name = "identifiers",
	.view_size = sizeof(Identifiers),
	.rows[ROWS_OF_ROOTS] = TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(TABLE_SENSES),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&lexicon_image},
	.build = build_identifiers,
	.layout = layout_identifiers,
};
