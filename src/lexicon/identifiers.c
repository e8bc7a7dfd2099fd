/*
 * identifiers.c
 *	  Builds the image of a lexicon's sense keys, offsets and ILIs.
 *
 * An ILI is a number of the interlingual index, which is the same for one meaning in every wordnet.
 * Two lexicons may use one identifier for different synsets.  So each identifier has an owner, the
 * lexicon of its row, and the owner that is nearest to the lexicon in use wins.
 */
#include "postgres.h"

#include "lexicon/identifiers.h"

typedef struct IdentifiersBuild
{
	Identifiers *identifiers;
	Strtab owners;    /* the lexicon's layers, then the lexicons whose synsets its words name */
	IdArray owner_of; /* by identifier: its place in "owners"; the lowest wins */
	ByteArray buffer;
} IdentifiersBuild;

static void
add_identifier(IdentifiersBuild *build, Str name, uint32 synset, uint32 owner)
{
	Strtab *names = &build->identifiers->names;
	const StrtabEntry *entry;
	uint32 hash;

	if (name.len == 0 || synset == NO_ID || owner == NO_ID)
		return;
	name = canonical_identifier(name, &build->buffer);
	hash = strtab_hash(names, name);
	entry = strtab_find_hashed(names, name, hash);
	if (entry == NULL)
	{
		strtab_insert(names, name, hash, &synset, sizeof(synset));
		array_push(&build->owner_of, owner);
	}
	else if (owner < build->owner_of.items[entry->id])
	{
		*(uint32 *) unconstify(void *, strtab_payload(entry)) = synset;
		build->owner_of.items[entry->id] = owner;
	}
}

static void
find_owners(IdentifiersBuild *build)
{
	const Lexicon *lexicon = build->identifiers->lexicon;
	RowReader reader;

	strtab_init(&build->owners, 0);
	for (uint32 layer = 0; layer < strtab_count(&lexicon->layers); layer++)
		strtab_add(&build->owners, strtab_string(&lexicon->layers, layer));
	reader_open(&reader, TABLE_SYNSETS, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 0));

		if (synset != NO_ID && synset_has_words(lexicon, synset))
			strtab_add(&build->owners, reader_str(&reader, 1));
	}
}

static void
read_identifiers(IdentifiersBuild *build, Table table, const char *column)
{
	const Taxonomy *taxonomy = build->identifiers->lexicon->taxonomy;
	RowReader reader;

	reader_open(&reader, table, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}, {column, COLUMN_TEXT},
						{"source_id", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 owner = strtab_id(&build->owners, reader_str(&reader, 1));
		uint32 synset =
			owner == NO_ID ? NO_ID : strtab_id(&taxonomy->names, reader_str(&reader, 0));

		if (table == TABLE_SENSES || is_assigned_ili(reader_str(&reader, 2)))
			add_identifier(build, reader_str(&reader, 2), synset, owner);
		add_identifier(build, reader_str(&reader, 3), synset, owner);
	}
}

static void
build_identifiers(void *view, Str lexicon)
{
	IdentifiersBuild build = {view};

	strtab_init(&build.identifiers->names, 0);
	find_owners(&build);
	read_identifiers(&build, TABLE_SYNSETS, "ili");
	read_identifiers(&build, TABLE_SENSES, "sense_key");
}

static void
layout_identifiers(Layout *layout, void *view)
{
	strtab_layout(layout, &((Identifiers *) view)->names);
}

const ImageKind identifiers_image = {
	.name = "identifiers",
	.view_size = sizeof(Identifiers),
	.scoped = true,
	.parents = {&lexicon_image},
	.build = build_identifiers,
	.layout = layout_identifiers,
};
