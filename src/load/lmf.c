/*
 * lmf.c
 *	  Loads WN-LMF: resolves what each parsed lexicon refers to, in the file and in the tables.
 */
#include "postgres.h"

#include "lexicon/identifiers.h"
#include "load/lmf.h"
#include "pg/query.h"
#include "taxonomy/catalog.h"
#include "taxonomy/taxonomy.h"

/*
 * The ids in $1, as the lexicons that are loaded know them.  The lexicon $2 wins over others, so
 * its rows come last.  An isolated lexicon loses to the others.
 */
#define IS_SHARED(lexicon) lexicon " NOT IN (SELECT lexicon FROM lexsem.lexicons WHERE isolated)"
#define FIND_SYNSETS                                                                               \
	"SELECT source_id, synset, pos FROM lexsem.synsets WHERE source_id IN (SELECT unnest($1))"     \
	" ORDER BY lexicon IS NOT DISTINCT FROM $2, " IS_SHARED("lexicon") ", lexicon"
#define FIND_SENSES(id)                                                                            \
	"SELECT s." id ", s.synset, coalesce(y.pos, 'n'), s.lemma FROM lexsem.senses s"                \
	" LEFT JOIN lexsem.synsets y ON y.synset::text = s.synset::text"                               \
	" WHERE s." id " IN (SELECT unnest($1))"                                                       \
	" ORDER BY s.lexicon IS NOT DISTINCT FROM $2, " IS_SHARED("s.lexicon") ", s.lexicon"
#define FIND_ILIS                                                                                  \
	"SELECT ili, synset, pos FROM lexsem.synsets WHERE ili IN (SELECT unnest($1)) AND lexicon = $2"

typedef struct Found
{
	Str synset;
	char pos;
	Str lemma;
} Found;

typedef struct Lookup
{
	Strtab ids;
	Found *found;
} Lookup;

static void
note_found(void *state, QueryRow *row)
{
	Lookup *lookup = state;
	uint32 id = strtab_id(&lookup->ids, row_str(row, 0));

	lookup->found[id] = (Found){str_copy(row_str(row, 1)), row_str(row, 2).data[0],
								row_width(row) > 3 ? str_copy(row_str(row, 3)) : NULL_STR};
}

static Lookup
look_up(const char *sql, const StrArray *ids, Str lexicon)
{
	Lookup lookup = {.found = new_zeroed_array(Found, ids->count)};

	strtab_init(&lookup.ids, ids->count);
	for (size_t i = 0; i < ids->count; i++)
		strtab_add(&lookup.ids, ids->items[i]);
	if (ids->count > 0)
		query_write(
			sql,
			PARAMETERS({TEXTARRAYOID, strs_to_array(ids->items, ids->count, TEXTOID), false},
					   text_parameter(lexicon)),
			note_found, &lookup);
	return lookup;
}

/* Undoes lexsem._xml_id(), which writes other bytes than letters, digits and dots as "_XX". */
static Str
decode_id(Str id, Place place)
{
	ByteArray bytes = {};

	for (int i = 0; i < id.len; i++)
		if (id.data[i] == '_' && i + 2 < id.len)
		{
			array_push(&bytes, (char) parse_count(place, str_slice(id, i + 1, i + 3), 16,
												  "an escaped byte"));
			i += 2;
		}
		else
			array_push(&bytes, id.data[i]);
	if (bytes.count == 0)
		malformed(place, "an id is empty");
	return lines_begin(place.path, (Str){bytes.items, (int) bytes.count}).rest;
}

/* A made-up id is the prefix, the synset, and for a sense a hyphen and the lemma. */
static Found
require_found(const Lookup *lookup, Str id, const char *what, Place place)
{
	Found found = lookup->found[strtab_id(&lookup->ids, id)];

	if (found.synset.data == NULL && str_starts_with(id, STR(GENERATED_ID)))
	{
		Str rest = str_slice(id, sizeof(GENERATED_ID) - 1, id.len);

		found.pos = 'n';
		found.synset = decode_id(str_split(&rest, '-'), place);
		found.lemma = rest.data ? decode_id(rest, place) : found.synset;
	}
	if (found.synset.data == NULL)
		malformed(place, "%s \"%.*s\" is neither in the file nor in a lexicon that is loaded", what,
				  STR_ARGS(excerpt(id)));
	return found;
}

static void
make_external(DraftSynset *synset, Found found)
{
	synset->state = DRAFT_EXTERNAL;
	synset->name = found.synset;
	synset->pos = found.pos;
}

static void
resolve_synsets(Draft *draft, Str base)
{
	StrArray ids = {};
	Lookup lookup;

	for (uint32 i = 0; i < draft->synsets.count; i++)
		if (draft->synsets.items[i].state == DRAFT_MENTIONED)
			array_push(&ids, strtab_string(&draft->synset_ids, i));
	lookup = look_up(FIND_SYNSETS, &ids, base);
	for (uint32 i = 0; i < draft->synsets.count; i++)
	{
		DraftSynset *synset = &draft->synsets.items[i];

		if (synset->state == DRAFT_MENTIONED)
			make_external(synset, require_found(&lookup, strtab_string(&draft->synset_ids, i),
												"synset", synset->place));
	}
}

/* Hangs the lexicon's words on the synsets of another that have the same ILI. */
static void
attach_by_ili(Draft *draft, Str other)
{
	StrArray ilis = {};
	size_t attached = 0;
	Lookup lookup;

	for (size_t i = 0; i < draft->synsets.count; i++)
		if (is_assigned_ili(draft->synsets.items[i].ili))
			array_push(&ilis, draft->synsets.items[i].ili);
	lookup = look_up(FIND_ILIS, &ilis, other);
	for (size_t i = 0; i < draft->synsets.count; i++)
	{
		DraftSynset *synset = &draft->synsets.items[i];
		uint32 id = synset->ili.data ? strtab_id(&lookup.ids, synset->ili) : NO_ID;

		if (id != NO_ID && lookup.found[id].synset.data)
		{
			make_external(synset, lookup.found[id]);
			attached++;
		}
	}
	if (attached == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("lexicon \"%.*s\" shares no ILI with \"%.*s\"",
							   STR_ARGS(draft->lexicon), STR_ARGS(other))));
}

static void
resolve_senses(LmfLexicon *lexicon, Str base)
{
	Draft *draft = lexicon->draft;
	StrArray ids = {};
	Lookup lookup;

	for (uint32 i = 0; i < draft->senses.count; i++)
		if (draft->senses.items[i].state == DRAFT_MENTIONED)
			array_push(&ids, strtab_string(&lexicon->sense_ids, i));
	lookup = look_up(FIND_SENSES("source_id"), &ids, base);
	for (uint32 i = 0; i < draft->senses.count; i++)
	{
		DraftSense *sense = &draft->senses.items[i];
		Found found;

		if (sense->state != DRAFT_MENTIONED)
			continue;
		found =
			require_found(&lookup, strtab_string(&lexicon->sense_ids, i), "sense", sense->place);
		sense->state = DRAFT_EXTERNAL;
		sense->lemma = found.lemma;

		/* No id in a file has a space. */
		sense->synset = draft_synset(
			draft, str_from_cstring(psprintf(" %.*s", STR_ARGS(found.synset))), sense->place);
		make_external(&draft->synsets.items[sense->synset], found);
	}
}

static void
give_lemma(DraftForm *forms, size_t from, size_t to, Found found)
{
	for (size_t i = from; i < to; i++)
	{
		forms[i].lemma = found.lemma;
		forms[i].pos = found.pos;
	}
}

/* What an extension adds to another lexicon's entry takes that entry's lemma. */
static void
resolve_entries(LmfLexicon *lexicon, Str base)
{
	Draft *draft = lexicon->draft;
	StrArray ids = {};
	Lookup lookup;

	for (size_t i = 0; i < lexicon->entries.count; i++)
		if (lexicon->entries.items[i].is_external)
			array_push(&ids, lexicon->entries.items[i].id);
	lookup = look_up(FIND_SENSES("entry_id"), &ids, base);

	array_push(&lexicon->entries, (LmfEntry){.first_sense = draft->definition_order.count,
											 .first_form = draft->forms.count,
											 .first_pronunciation = draft->pronunciations.count});
	for (const LmfEntry *entry = lexicon->entries.items; entry->id.data; entry++)
	{
		const LmfEntry *next = entry + 1;
		Found found;

		if (!entry->is_external ||
			(entry->first_sense == next->first_sense && entry->first_form == next->first_form &&
			 entry->first_pronunciation == next->first_pronunciation))
			continue;
		found = require_found(&lookup, entry->id, "entry", entry->place);
		for (size_t i = entry->first_sense; i < next->first_sense; i++)
			draft->senses.items[draft->definition_order.items[i]].lemma = found.lemma;
		give_lemma(draft->forms.items, entry->first_form, next->first_form, found);
		give_lemma(draft->pronunciations.items, entry->first_pronunciation,
				   next->first_pronunciation, found);
	}
}

static void
resolve_frames(LmfLexicon *lexicon)
{
	for (size_t i = 0; i < lexicon->frame_references.count; i++)
	{
		DraftFrame reference = lexicon->frame_references.items[i];
		uint32 id = strtab_id(&lexicon->frame_ids, reference.frame);

		if (id == NO_ID)
			draft_skip(lexicon->draft, "verb frames that the file does not define");
		else
			draft_add_frame(lexicon->draft, reference.sense, lexicon->frame_texts.items[id]);
	}
}

/* "members" may name senses or entries.  Senses that it leaves out follow in the file's order. */
static void
order_members(LmfLexicon *lexicon, const DraftSynset *synset)
{
	DraftSense *senses = lexicon->draft->senses.items;
	int32 position = 0;
	Strtab members;

	strtab_init(&members, synset->nsenses);
	for (Str rest = synset->members; rest.data;)
	{
		Str member = str_split(&rest, ' ');

		if (member.len > 0)
			position = (int32) Max(strtab_add(&members, member) + 1, (uint32) position);
	}
	for (uint32 i = synset->first_sense; i != NO_ID; i = senses[i].next_in_synset)
	{
		uint32 listed = strtab_id(&members, strtab_string(&lexicon->sense_ids, i));

		if (listed == NO_ID)
			listed = strtab_id(&members, senses[i].entry_id);
		senses[i].member = listed == NO_ID ? ++position : (int32) listed + 1;
	}
	strtab_free(&members);
}

/* An exported synset keeps its name, but takes the prefix of the lexicon that it now joins. */
static Str
rename_exported(const LmfLexicon *lexicon, Str name)
{
	Str old_prefix = prefixed_name(lexicon->exported_as, STR(""));

	if (!str_starts_with(name, old_prefix))
		return name;
	return prefixed_name(lexicon->draft->lexicon, str_slice(name, old_prefix.len, name.len));
}

typedef struct Base
{
	Str lexicon;
	Str language;
} Base;

static void
note_base(void *state, QueryRow *row)
{
	*(Base *) state = (Base){str_copy(row_str(row, 0)), str_copy(row_str(row, 1))};
}

/*
 * Finds the lexicon that an extension's file names.  If several have that id, the one that it is
 * declared to extend wins, and then one that is not isolated.  An extension in another language
 * uses its base's synsets, but does not see its words.
 */
static Str
find_base(LmfLexicon *lexicon)
{
	Draft *draft = lexicon->draft;
	Base base = {};

	if (lexicon->base_id.data == NULL)
		return NULL_STR;
	query_write("SELECT lexicon, language FROM lexsem.lexicons WHERE $1 IN (source_id, lexicon)"
				" ORDER BY lexicon IS DISTINCT FROM"
				"  coalesce((SELECT extends FROM lexsem.lexicons WHERE lexicon = $2), $3),"
				" isolated, lexicon <> $1, lexicon LIMIT 1",
				PARAMETERS(text_parameter(lexicon->base_id), text_parameter(draft->lexicon),
						   text_parameter(draft->extends)),
				note_base, &base);
	if (lexicon->exported_as.data)
		return base.lexicon;
	if (base.lexicon.data == NULL)
		malformed(lexicon->place, "\"%.*s\" extends \"%.*s\", which must be loaded first",
				  STR_ARGS(excerpt(draft->lexicon)), STR_ARGS(excerpt(lexicon->base_id)));
	if (base.language.data == NULL ||
		str_equal(main_language(base.language), main_language(draft->language)))
		draft->extends = base.lexicon;
	return base.lexicon;
}

static void
resolve(LmfLexicon *lexicon, Str attach_to)
{
	Draft *draft = lexicon->draft;
	Str base = find_base(lexicon);

	for (size_t i = 0; i < draft->synsets.count; i++)
	{
		DraftSynset *synset = &draft->synsets.items[i];

		CHECK_FOR_INTERRUPTS();
		if (synset->name.data)
			synset->name = rename_exported(lexicon, synset->name);
		if (synset->nsenses > 1 && synset->members.data)
			order_members(lexicon, synset);
	}
	resolve_synsets(draft, base);
	if (attach_to.data && !str_equal(attach_to, draft->lexicon))
		attach_by_ili(draft, attach_to);
	resolve_senses(lexicon, base);
	resolve_entries(lexicon, base);
	resolve_frames(lexicon);
	for (size_t i = 0; i < draft->senses.count; i++)
		if (str_starts_with(draft->senses.items[i].entry_id, STR(GENERATED_ID)))
			draft->senses.items[i].entry_id = NULL_STR;
}

/* The name picks one of several lexicons, or else renames the first. */
static List *
apply_name(List *lexicons, Str name)
{
	ListCell *cell;

	foreach(cell, lexicons)
		if (str_equal(((LmfLexicon *) lfirst(cell))->draft->lexicon, name))
			return list_make1(lfirst(cell));
	((LmfLexicon *) linitial(lexicons))->draft->lexicon = name;
	return lexicons;
}

/* (path, lexicon, content, attach_to) */
PG_FUNCTION_INFO_V1(lexsem_load_lmf);
Datum
lexsem_load_lmf(PG_FUNCTION_ARGS)
{
	Source *source = source_open(PG_GETARG_STR(0), PG_GETARG_STR(2));
	List *lexicons = NIL;
	SourceFile file;
	ListCell *cell;

	begin_rows(fcinfo);
	while (source_next_file(source, &file))
		if (file.is_only || file_has_suffix(&file, ".xml"))
			lexicons = lmf_parse(source, file.path, lexicons);
	if (lexicons == NIL)
		ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
						errmsg("\"%s\" holds no WN-LMF lexicon", source_label(source))));
	if (!PG_ARGISNULL(1))
		lexicons = apply_name(lexicons, PG_GETARG_STR(1));

	/* Extensions follow whatever they may extend. */
	for (int pass = 0; pass < 2; pass++)
		foreach(cell, lexicons)
		{
			LmfLexicon *lexicon = lfirst(cell);

			if ((lexicon->base_id.data != NULL) != (pass == 1))
				continue;
			resolve(lexicon, PG_GETARG_STR(3));
			draft_write(lexicon->draft, fcinfo);
		}
	return (Datum) 0;
}
