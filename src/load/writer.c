/*
 * writer.c
 *	  Stores a draft in the tables.
 */
#include "postgres.h"

#include "utils/snapmgr.h"

#include "load/draft.h"
#include "load/owners.h"
#include "pg/progress.h"
#include "pg/query.h"
#include "taxonomy/catalog.h"
#include "taxonomy/taxonomy.h"

#define TEXT_COLUMN(name) {name, COLUMN_TEXT}

/* The mark of a loaded row.  Every table that has this column gets it last. */
#define LOADED_COLUMN {"loaded", COLUMN_BOOL}

/* The primary keys written so far, for skipping duplicate rows. */
typedef struct RowKeys
{
	Strtab seen;
	ByteArray key;
} RowKeys;

/* Joins the parts of a key.  The result is valid until the next call. */
static Str
row_key(RowKeys *keys, const Str *parts, int count)
{
	if (keys->seen.slots == NULL)
		strtab_init(&keys->seen, 0);
	keys->key.count = 0;
	for (int i = 0; i < count; i++)
	{
		bytes_append(&keys->key, parts[i].data, parts[i].len);
		array_push(&keys->key, '\0');
	}
	return (Str){keys->key.items, (int) keys->key.count};
}

static bool
is_new_row(RowKeys *keys, const Str *parts, int count)
{
	Str key = row_key(keys, parts, count);
	uint32 before = strtab_count(&keys->seen);

	return strtab_add(&keys->seen, key) == before;
}

static bool
is_known_row(RowKeys *keys, const Str *parts, int count)
{
	return keys->seen.slots && strtab_id(&keys->seen, row_key(keys, parts, count)) != NO_ID;
}

/*
 * Writes a row's key and lexicon, or returns false if the row is a duplicate.  The table's columns
 * must start with the key's parts, all text, and the lexicon.
 */
static bool
write_unless_repeated(RowWriter *writer, RowKeys *keys, const Draft *draft, const Str *parts,
					  int count)
{
	if (!is_new_row(keys, parts, count))
		return false;
	for (int i = 0; i < count; i++)
		writer_str(writer, parts[i]);
	writer_str(writer, draft->lexicon);
	return true;
}

static void
mark_as_loaded(RowWriter *writer)
{
	writer_datum(writer, BoolGetDatum(true));
}

/*
 * Adds the row of lexsem.lexicons.  If the user made one, its language, base, label and isolation
 * are kept.
 */
static void
claim_lexicon(const Draft *draft)
{
	if (draft->lexicon.len == 0)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("a lexicon needs a name")));
	if (query_write(
			"INSERT INTO lexsem.lexicons AS old (lexicon, format, language, extends, label,"
			" version, license, email, url, citation, source_id, isolated)"
			" VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
			" ON CONFLICT (lexicon) DO UPDATE SET (format, language, extends, label, version,"
			" license, email, url, citation, source_id) = ($2, coalesce(old.language, $3),"
			" coalesce(old.extends, $4), coalesce(old.label, $5), $6, $7, $8, $9, $10, $11),"
			" isolated = old.isolated OR $12 WHERE old.format IS NULL",
			PARAMETERS(text_parameter(draft->lexicon), text_parameter(draft->format),
					   text_parameter(draft->language), text_parameter(draft->extends),
					   text_parameter(draft->label), text_parameter(draft->version),
					   text_parameter(draft->license), text_parameter(draft->email),
					   text_parameter(draft->url), text_parameter(draft->citation),
					   text_parameter(draft->source_id),
					   {BOOLOID, BoolGetDatum(draft->is_isolated), false}),
			NULL, NULL) == 0)
		ereport(ERROR, (errcode(ERRCODE_DUPLICATE_OBJECT),
						errmsg("lexicon \"%.*s\" is already loaded", STR_ARGS(draft->lexicon)),
						errhint("Remove it with lexsem.drop_lexicon(), or pass another name as "
								"\"lexicon\".")));
}

/* Names the draft's own synsets, and checks that the lexicon may use every name in the draft. */
static void
claim_names(Draft *draft)
{
	Owners *owners = owners_open(draft->lexicon);
	bool *is_generated = new_array(bool, draft->synsets.count);

	for (size_t i = 0; i < draft->synsets.count; i++)
		is_generated[i] = draft->synsets.items[i].name.data == NULL;
	draft_name_synsets(draft);
	for (size_t i = 0; i < draft->synsets.count; i++)
	{
		const DraftSynset *synset = &draft->synsets.items[i];

		if (synset->state == DRAFT_DEFINED)
			require_new_synset(owners, synset->name, is_generated[i]);
		else if (synset->state == DRAFT_EXTERNAL)
			require_visible_synset(owners, synset->name);
	}
	owners_close(owners);
}

static void
write_gloss(RowWriter *writer, const Draft *draft, const DraftSynset *synset)
{
	writer_str(writer, synset->name);
	writer_str(writer, draft->lexicon);
	writer_str(writer, synset->definition);
	writer_strs(writer, synset->examples.items, synset->examples.count);
}

#define GLOSS_COLUMNS                                                                              \
	TEXT_COLUMN("synset"), TEXT_COLUMN("lexicon"), TEXT_COLUMN("definition"),                      \
	{                                                                                              \
		"examples", COLUMN_TEXT_ARRAY                                                              \
	}

static int64
write_synsets(const Draft *draft)
{
	RowWriter *writer = writer_open(
		TABLE_SYNSETS,
		COLUMNS(GLOSS_COLUMNS, TEXT_COLUMN("pos"), TEXT_COLUMN("lexname"), TEXT_COLUMN("ili"),
				TEXT_COLUMN("ili_definition"), TEXT_COLUMN("source_id"), LOADED_COLUMN));

	progress_phase("writing synsets", (int64) draft->synsets.count);
	for (size_t i = 0; i < draft->synsets.count; i++)
	{
		const DraftSynset *synset = &draft->synsets.items[i];

		if (synset->state != DRAFT_DEFINED)
			continue;
		write_gloss(writer, draft, synset);
		writer_str(writer, (Str){&synset->pos, 1});
		writer_str(writer, synset->lexname);
		writer_str(writer, synset->ili);
		writer_str(writer, synset->ili_definition);
		writer_str(writer, synset->source_id);
		mark_as_loaded(writer);
		progress_update((int64) i + 1);
	}
	return writer_close(writer);
}

static void
write_glosses(const Draft *draft)
{
	RowWriter *writer = writer_open(TABLE_GLOSSES, COLUMNS(GLOSS_COLUMNS, LOADED_COLUMN));
	RowKeys keys = {};

	for (size_t i = 0; i < draft->synsets.count; i++)
	{
		const DraftSynset *synset = &draft->synsets.items[i];

		if (synset->state == DRAFT_EXTERNAL &&
			(synset->definition.data || synset->examples.count > 0) &&
			is_new_row(&keys, &synset->name, 1))
		{
			write_gloss(writer, draft, synset);
			mark_as_loaded(writer);
		}
	}
	writer_close(writer);
}

static Str
synset_of(const Draft *draft, const DraftSense *sense)
{
	return draft->synsets.items[sense->synset].name;
}

static int64
write_senses(Draft *draft)
{
	RowKeys keys = {};
	RowWriter *writer = writer_open(
		TABLE_SENSES,
		COLUMNS(TEXT_COLUMN("lemma"), TEXT_COLUMN("synset"), TEXT_COLUMN("lexicon"),
				{"rank", COLUMN_INT4}, {"member", COLUMN_INT4}, {"tag_count", COLUMN_INT4},
				TEXT_COLUMN("sense_key"), TEXT_COLUMN("adjposition"), TEXT_COLUMN("source_id"),
				TEXT_COLUMN("entry_id"), {"examples", COLUMN_TEXT_ARRAY}, LOADED_COLUMN));

	progress_phase("writing senses", (int64) draft->definition_order.count);
	for (size_t i = 0; i < draft->definition_order.count; i++)
	{
		const DraftSense *sense = &draft->senses.items[draft->definition_order.items[i]];

		if (!is_new_row(&keys, (Str[]){sense->lemma, synset_of(draft, sense)}, 2))
		{
			draft_skip(draft, "repeated senses");
			continue;
		}
		writer_str(writer, sense->lemma);
		writer_str(writer, synset_of(draft, sense));
		writer_str(writer, draft->lexicon);
		writer_datum(writer, Int32GetDatum(sense->rank));
		writer_datum(writer, Int32GetDatum(sense->member));
		writer_datum(writer, Int32GetDatum(sense->tag_count));
		writer_str(writer, sense->key);
		writer_str(writer, sense->adjposition);
		writer_str(writer, sense->source_id);
		writer_str(writer, sense->entry_id);
		if (sense->examples.count > 0)
			writer_strs(writer, sense->examples.items, sense->examples.count);
		else
			writer_str(writer, NULL_STR);
		mark_as_loaded(writer);
		progress_update((int64) i + 1);
	}
	return writer_close(writer);
}

static bool
reads_as_inverse(Str type)
{
	return str_starts_with(type, STR("has_")) || str_starts_with(type, STR("is_")) ||
		   str_starts_with(type, STR("involved"));
}

/*
 * Returns a link in the direction in which it is stored: "hypernym", not "hyponym".  Files give
 * most links in both directions, but the tables keep one, so that a single DELETE removes it.
 * "order" compares the source's name with the target's, and decides for a symmetric relation.
 */
static DraftRelation
stored_direction(const RelationTypes *types, DraftRelation relation, int order)
{
	uint32 type = strtab_id(&types->names, relation.type);
	uint32 inverse = type == NO_ID ? NO_ID : types->types.items[type].inverse;
	Str name;

	if (inverse == NO_ID)
		return relation;
	name = strtab_string(&types->names, inverse);
	if (inverse != type)
		order = reads_as_inverse(relation.type) != reads_as_inverse(name)
					? reads_as_inverse(relation.type)
					: str_compare(relation.type, name);
	return order > 0 ? (DraftRelation){relation.target, relation.source, name} : relation;
}

/* The keys of lexsem.relations, by whether their rows count in the lexicon that is being loaded. */
typedef struct StatedRelations
{
	Owners *owners;
	RowKeys visible;
	RowKeys hidden;
} StatedRelations;

static void
remember_relation(void *state, QueryRow *row)
{
	StatedRelations *stated = state;

	is_new_row(owners_is_hidden(stated->owners, row_str(row, 3)) ? &stated->hidden
																 : &stated->visible,
			   (Str[]){row_str(row, 0), row_str(row, 1), row_str(row, 2)}, 3);
}

static int64
write_relations(Draft *draft, const RelationTypes *types)
{
	const DraftSynset *synsets = draft->synsets.items;
	StatedRelations stated = {};
	RowWriter *writer;

	/* Another lexicon, or the user, may have stated a link already. */
	if (draft->relations.count > 0)
	{
		stated.owners = owners_open(draft->lexicon);
		query_write("SELECT source, relation, target, lexicon FROM lexsem.relations", NULL,
					remember_relation, &stated);
		owners_close(stated.owners);
	}

	writer = writer_open(TABLE_RELATIONS,
						 COLUMNS(TEXT_COLUMN("source"), TEXT_COLUMN("relation"),
								 TEXT_COLUMN("target"), TEXT_COLUMN("lexicon"), LOADED_COLUMN));
	progress_phase("writing relations", (int64) draft->relations.count);
	for (size_t i = 0; i < draft->relations.count; i++)
	{
		DraftRelation given = draft->relations.items[i];
		DraftRelation relation = stored_direction(
			types, given, str_compare(synsets[given.source].name, synsets[given.target].name));
		Str key[] = {synsets[relation.source].name, relation.type, synsets[relation.target].name};

		if (is_known_row(&stated.hidden, key, lengthof(key)))
			draft_skip(draft, "links that an isolated lexicon has stated");
		else if (write_unless_repeated(writer, &stated.visible, draft, key, lengthof(key)))
			mark_as_loaded(writer);
		progress_update((int64) i + 1);
	}
	return writer_close(writer);
}

static int64
write_sense_relations(const Draft *draft, const RelationTypes *types)
{
	const DraftSense *senses = draft->senses.items;
	RowKeys keys = {};
	RowWriter *writer =
		writer_open(TABLE_SENSE_RELATIONS,
					COLUMNS(TEXT_COLUMN("source"), TEXT_COLUMN("source_lemma"),
							TEXT_COLUMN("relation"), TEXT_COLUMN("target"),
							TEXT_COLUMN("target_lemma"), TEXT_COLUMN("lexicon"), LOADED_COLUMN));

	for (size_t i = 0; i < draft->sense_relations.count; i++)
	{
		DraftRelation relation = draft->sense_relations.items[i];
		const DraftSense *source = &senses[relation.source];
		const DraftSense *target = &senses[relation.target];
		int order = str_compare(synset_of(draft, source), synset_of(draft, target));

		relation = stored_direction(types, relation,
									order ? order : str_compare(source->lemma, target->lemma));
		source = &senses[relation.source];
		target = &senses[relation.target];
		if (write_unless_repeated(writer, &keys, draft,
								  (Str[]){synset_of(draft, source), source->lemma, relation.type,
										  synset_of(draft, target), target->lemma},
								  5))
			mark_as_loaded(writer);
	}
	return writer_close(writer);
}

static void
write_forms(const Draft *draft, Table table, const Column *columns, const DraftForm *forms,
			size_t count)
{
	RowWriter *writer = writer_open(table, columns);
	RowKeys keys = {};

	for (size_t i = 0; i < count; i++)
	{
		char pos = main_pos(forms[i].pos);

		if (write_unless_repeated(
				writer, &keys, draft,
				(Str[]){forms[i].lemma, {&pos, 1}, forms[i].text, forms[i].variety},
				table == TABLE_FORMS ? 3 : 4) &&
			table == TABLE_FORMS)
			mark_as_loaded(writer);
	}
	writer_close(writer);
}

static void
write_frames(const Draft *draft)
{
	RowWriter *writer =
		writer_open(TABLE_FRAMES, COLUMNS(TEXT_COLUMN("synset"), TEXT_COLUMN("lemma"),
										  TEXT_COLUMN("frame"), TEXT_COLUMN("lexicon")));
	RowKeys keys = {};

	for (size_t i = 0; i < draft->frames.count; i++)
	{
		const DraftSense *sense = &draft->senses.items[draft->frames.items[i].sense];

		write_unless_repeated(
			writer, &keys, draft,
			(Str[]){synset_of(draft, sense), sense->lemma, draft->frames.items[i].frame}, 3);
	}
	writer_close(writer);
}

/* (lexicon, synsets, senses, relations, skipped, notes) */
static void
report(const Draft *draft, FunctionCallInfo fcinfo, int64 synsets, int64 senses, int64 relations)
{
	StringInfoData notes;
	int64 skipped = 0;

	initStringInfo(&notes);
	for (uint32 i = 0; i < draft->skip_counts.count; i++)
	{
		skipped += draft->skip_counts.items[i];
		appendStringInfo(&notes, "%s%s: %lld", i > 0 ? "; " : "",
						 strtab_string(&draft->skip_reasons, i).data,
						 (long long) draft->skip_counts.items[i]);
	}
	put_row_with_nulls(fcinfo,
					   (Datum[]){str_to_datum(draft->lexicon), Int64GetDatum(synsets),
								 Int64GetDatum(senses), Int64GetDatum(relations),
								 Int64GetDatum(skipped), CStringGetTextDatum(notes.data)},
					   (bool[]){false, false, false, false, false, skipped == 0});
}

void
draft_write(Draft *draft, FunctionCallInfo fcinfo)
{
	RelationTypes types;
	int64 synsets;
	int64 senses;
	int64 relations;

	claim_lexicon(draft);
	claim_names(draft);
	read_relation_types(&types, NULL);

	synsets = write_synsets(draft);
	write_glosses(draft);
	senses = write_senses(draft);
	relations = write_relations(draft, &types);
	relations += write_sense_relations(draft, &types);
	write_forms(draft, TABLE_FORMS,
				COLUMNS(TEXT_COLUMN("lemma"), TEXT_COLUMN("pos"), TEXT_COLUMN("form"),
						TEXT_COLUMN("lexicon"), LOADED_COLUMN),
				draft->forms.items, draft->forms.count);
	write_forms(draft, TABLE_PRONUNCIATIONS,
				COLUMNS(TEXT_COLUMN("lemma"), TEXT_COLUMN("pos"), TEXT_COLUMN("pronunciation"),
						TEXT_COLUMN("variety"), TEXT_COLUMN("lexicon")),
				draft->pronunciations.items, draft->pronunciations.count);
	write_frames(draft);
	progress_end();
	report(draft, fcinfo, synsets, senses, relations);
}
