/*
 * lmf_parse.c
 *	  Parses the elements of WN-LMF 1.0 to 1.4 into drafts.
 */
#include "postgres.h"

#include "load/lmf.h"
#include "load/xml.h"

/* Where an element stands. */
enum
{
	IN_FILE = 1,
	IN_RESOURCE = 2,
	IN_LEXICON = 4,
	IN_ENTRY = 8,
	IN_LEMMA = 16,
	IN_FORM = 32,
	IN_SENSE = 64,
	IN_SYNSET = 128,
	IN_LEAF = 256
};

#define MAX_NESTING 8
#define MAX_ID_BYTES 2000

typedef struct Parser Parser;

typedef struct ElementRule
{
	const char *name;
	int parents;
	int opens;
	void (*start)(Parser *parser, const XmlElement *element);
	void (*end)(Parser *parser, const XmlElement *element);
} ElementRule;

struct Parser
{
	List *lexicons;
	LmfLexicon *lexicon;
	Draft *draft;
	uint32 synset;
	uint32 sense;
	Str variety;
	Strtab strings; /* that repeat */
	StrArray copies;
	const ElementRule *open[MAX_NESTING];
	bool preserves_space[MAX_NESTING]; /* of each open element: xml:space, which is inherited */
	int depth;
	int unknown_depth; /* how far inside an element that we do not know */
};

static int
parent_of(const Parser *parser, int depth)
{
	return depth == 0 ? IN_FILE : parser->open[depth - 1]->opens;
}

static Str
shared_copy(Parser *parser, Str s)
{
	uint32 id = s.data ? strtab_add(&parser->strings, s) : NO_ID;

	if (id == parser->copies.count)
		array_push(&parser->copies, str_copy(s));
	return id == NO_ID ? NULL_STR : parser->copies.items[id];
}

static Str
copy_attribute(const XmlElement *element, const char *name)
{
	return str_copy(xml_attribute(element, name));
}

static Str
stored_id(Str id)
{
	return str_starts_with(id, STR(GENERATED_ID)) ? NULL_STR : str_copy(id);
}

static char
read_pos(const XmlElement *element, Str pos)
{
	if (pos.data && (pos.len != 1 || strchr("nvasrtcpxu", pos.data[0]) == NULL))
		malformed(element->place, "unknown part of speech \"%.*s\"", STR_ARGS(excerpt(pos)));
	return (char) (pos.data ? pos.data[0] : '\0');
}

/*
 * A copy of the text of the element that is ending.  Writers indent and wrap their texts, so each
 * run of white space becomes one space, unless xml:space or export_lmf() says that it is meant.
 */
static Str
element_text(const Parser *parser, const XmlElement *element)
{
	Str text = str_trim(element->text);
	char *copy;
	int len = 0;

	if (parser->preserves_space[parser->depth] || parser->lexicon->exported_as.data)
		return str_copy(element->text);
	copy = str_to_cstring(text);
	for (int i = 0; i < text.len; i++)
		if (!is_ascii_space(text.data[i]))
			copy[len++] = text.data[i];
		else if (copy[len - 1] != ' ')
			copy[len++] = ' ';
	copy[len] = '\0';
	return (Str){copy, len};
}

static LmfEntry *
current_entry(const Parser *parser)
{
	return &parser->lexicon->entries.items[parser->lexicon->entries.count - 1];
}

static LmfEntry *
entry_with_lemma(const Parser *parser, const XmlElement *element)
{
	LmfEntry *entry = current_entry(parser);

	if (entry->lemma.data == NULL && !entry->is_external)
		malformed(element->place, "entry \"%.*s\" has no <Lemma> before this",
				  STR_ARGS(excerpt(entry->id)));
	return entry;
}

static void
start_lexicon(Parser *parser, const XmlElement *element)
{
	LmfLexicon *lexicon = parser->lexicon = palloc0(sizeof(LmfLexicon));
	Draft *draft = parser->draft = lexicon->draft = draft_create("lmf");

	lexicon->place = element->place;
	strtab_init(&lexicon->sense_ids, 0);
	strtab_init(&lexicon->frame_ids, 0);
	draft->lexicon = str_copy(xml_required(element, "id"));
	draft->source_id = stored_id(draft->lexicon);
	draft->language = str_copy(xml_required(element, "language"));
	draft->label = copy_attribute(element, "label");
	draft->version = copy_attribute(element, "version");
	draft->license = copy_attribute(element, "license");
	draft->email = copy_attribute(element, "email");
	draft->url = copy_attribute(element, "url");
	draft->citation = copy_attribute(element, "citation");
	if (str_equal(xml_attribute(element, "format"), STR("lexsem")))
	{
		draft->lexicon = lexicon->exported_as = str_copy(xml_required(element, "title"));
		draft->extends = copy_attribute(element, "relation");
		draft->is_isolated = str_equal(xml_attribute(element, "type"), STR("isolated"));
	}
	parser->lexicons = lappend(parser->lexicons, lexicon);
}

/* The attribute was renamed in 1.4. */
static void
start_extends(Parser *parser, const XmlElement *element)
{
	Str id = xml_attribute(element, "id");

	parser->lexicon->base_id = str_copy(id.data ? id : xml_required(element, "ref"));
}

static void
start_entry(Parser *parser, const XmlElement *element)
{
	const Draft *draft = parser->draft;

	array_push(&parser->lexicon->entries,
			   (LmfEntry){str_copy(xml_required(element, "id")), NULL_STR, '\0',
						  element->name[0] == 'E', element->place, draft->definition_order.count,
						  draft->forms.count, draft->pronunciations.count});
}

static void
start_lemma(Parser *parser, const XmlElement *element)
{
	current_entry(parser)->lemma =
		draft_lemma(xml_required(element, "writtenForm"), element->place);
	current_entry(parser)->pos = read_pos(element, xml_required(element, "partOfSpeech"));
}

static void
start_form(Parser *parser, const XmlElement *element)
{
	const LmfEntry *entry = entry_with_lemma(parser, element);

	array_push(&parser->draft->forms,
			   (DraftForm){entry->lemma, entry->pos,
						   draft_lemma(xml_required(element, "writtenForm"), element->place)});
}

static void
start_pronunciation(Parser *parser, const XmlElement *element)
{
	Str variety = xml_attribute(element, "variety");

	parser->variety = variety.data ? shared_copy(parser, variety) : STR("");
}

static void
end_pronunciation(Parser *parser, const XmlElement *element)
{
	const LmfEntry *entry = current_entry(parser);

	if (parent_of(parser, parser->depth) == IN_FORM)
		draft_skip(parser->draft, "pronunciations of forms");
	else
		array_push(
			&parser->draft->pronunciations,
			(DraftForm){entry->lemma, entry->pos, element_text(parser, element), parser->variety});
}

static void
skip_tag(Parser *parser, const XmlElement *element)
{
	draft_skip(parser->draft, "tags");
}

static uint32
mention_sense(Parser *parser, Str id, Place place)
{
	uint32 sense = strtab_add(&parser->lexicon->sense_ids, id);

	if (sense == parser->draft->senses.count)
		draft_sense(parser->draft, place);
	return sense;
}

/* Open English Wordnet spells the key "dog%1:05:00::" in its id, as "oewn-dog__1.05.00..". */
static Str
key_from_id(Str id, Str lemma)
{
	const char *tail = NULL;
	int dots = 0;
	char *key;

	for (const char *at = id.data; (at = strstr(at, "__")) != NULL; at++)
		tail = at + 2;
	if (tail == NULL || lemma.data == NULL || tail[0] < '1' || tail[0] > '5' || tail[1] != '.')
		return NULL_STR;

	key = psprintf("%.*s%%%s", STR_ARGS(lemma), tail);
	for (int i = 0; i < lemma.len; i++)
		key[i] = (char) (key[i] == ' ' ? '_' : pg_ascii_tolower(key[i]));
	for (char *c = key + lemma.len; *c; c++)
		if (*c == '.' && (dots++ < 3 || strchr(c + 1, '.') == NULL))
			*c = ':';
		else if (c[0] == '-' && (c[1] == '-' || strncmp(c, "-apos-", 6) == 0))
		{
			const char *rest = c + (c[1] == '-' ? 2 : 6);

			*c = c[1] == '-' ? '-' : '\'';
			memmove(c + 1, rest, strlen(rest) + 1);
		}
	return dots >= 4 ? str_from_cstring(key) : NULL_STR;
}

static void
start_sense(Parser *parser, const XmlElement *element)
{
	Draft *draft = parser->draft;
	const LmfEntry *entry = entry_with_lemma(parser, element);
	Str id = xml_required(element, "id");
	Str rank = xml_attribute(element, "n");
	Str frames = xml_attribute(element, "subcat");
	uint32 synset = draft_synset(draft, xml_required(element, "synset"), element->place);
	DraftSense *sense;

	parser->sense = mention_sense(parser, id, element->place);
	sense = &draft->senses.items[parser->sense];
	if (sense->state != DRAFT_MENTIONED)
		malformed(element->place, "sense \"%.*s\" is defined twice", STR_ARGS(excerpt(id)));
	draft_define_sense(draft, parser->sense, entry->lemma, synset, element->place);
	sense->source_id = stored_id(id);
	sense->entry_id = entry->id;
	sense->adjposition = shared_copy(parser, xml_attribute(element, "adjposition"));
	sense->rank = rank.data ? parse_count(element->place, rank, 10, "a sense number") : 0;
	sense->key = copy_attribute(element, "identifier");
	if (sense->key.data == NULL && parser->lexicon->exported_as.data == NULL)
		sense->key = key_from_id(id, entry->lemma);
	if (draft->synsets.items[synset].pos == '\0')
		draft->synsets.items[synset].pos = entry->pos;

	while (frames.data)
	{
		Str frame = str_split(&frames, ' ');

		if (frame.len > 0)
			array_push(&parser->lexicon->frame_references,
					   (DraftFrame){parser->sense, shared_copy(parser, frame)});
	}
}

static void
start_external_sense(Parser *parser, const XmlElement *element)
{
	parser->sense = mention_sense(parser, xml_required(element, "id"), element->place);
}

/* The sense being read, unless it is another lexicon's, whose rows we leave alone. */
static DraftSense *
own_sense(Parser *parser)
{
	DraftSense *sense = &parser->draft->senses.items[parser->sense];

	if (sense->state == DRAFT_DEFINED)
		return sense;
	draft_skip(parser->draft, "counts and examples for another lexicon's senses");
	return NULL;
}

static void
end_count(Parser *parser, const XmlElement *element)
{
	int64 count = parse_count(element->place, str_trim(element->text), 10, "a count");
	DraftSense *sense = own_sense(parser);

	if (sense)
		sense->tag_count = (int32) Min(sense->tag_count + count, PG_INT32_MAX);
}

/* A type that the format lacks is written as "other", with its name in dc:type. */
static void
start_relation(Parser *parser, const XmlElement *element)
{
	Str type = xml_required(element, "relType");
	Str target = xml_required(element, "target");
	DraftRelation relation;

	if (str_equal(type, STR("other")) && xml_attribute(element, "type").data)
		type = xml_attribute(element, "type");
	relation.type = shared_copy(parser, type);
	if (parent_of(parser, parser->depth) == IN_SYNSET)
	{
		relation.source = parser->synset;
		relation.target = draft_synset(parser->draft, target, element->place);
		array_push(&parser->draft->relations, relation);
	}
	else
	{
		relation.source = parser->sense;
		relation.target = mention_sense(parser, target, element->place);
		array_push(&parser->draft->sense_relations, relation);
	}
}

/* Since 1.1 senses refer to a frame; before, a frame lists its senses or has all of its entry's. */
static void
start_behaviour(Parser *parser, const XmlElement *element)
{
	LmfLexicon *lexicon = parser->lexicon;
	Draft *draft = parser->draft;
	Str frame = shared_copy(parser, xml_required(element, "subcategorizationFrame"));
	Str id = xml_attribute(element, "id");
	Str senses = xml_attribute(element, "senses");

	if (id.data && strtab_add(&lexicon->frame_ids, id) == lexicon->frame_texts.count)
		array_push(&lexicon->frame_texts, frame);
	if (senses.data == NULL && parent_of(parser, parser->depth) == IN_ENTRY)
		for (size_t i = current_entry(parser)->first_sense; i < draft->definition_order.count; i++)
			draft_add_frame(draft, draft->definition_order.items[i], frame);
	while (senses.data)
	{
		Str sense = str_split(&senses, ' ');

		if (sense.len > 0)
			draft_add_frame(draft, mention_sense(parser, sense, element->place), frame);
	}
}

static void
start_external_synset(Parser *parser, const XmlElement *element)
{
	parser->synset = draft_synset(parser->draft, xml_required(element, "id"), element->place);
}

static void
start_synset(Parser *parser, const XmlElement *element)
{
	Str id = xml_required(element, "id");
	char pos = read_pos(element, xml_attribute(element, "partOfSpeech"));
	Str lexname = xml_attribute(element, "lexfile");
	DraftSynset *synset;

	start_external_synset(parser, element);
	synset = &parser->draft->synsets.items[parser->synset];
	if (synset->state == DRAFT_DEFINED)
		malformed(element->place, "synset \"%.*s\" is defined twice", STR_ARGS(excerpt(id)));
	synset->state = DRAFT_DEFINED;
	synset->place = element->place;
	if (pos != '\0' || synset->pos == '\0')
		synset->pos = (char) (pos != '\0' ? pos : 'u');
	synset->ili = copy_attribute(element, "ili");
	synset->lexname =
		shared_copy(parser, lexname.data ? lexname : xml_attribute(element, "subject"));
	synset->members = copy_attribute(element, "members");
	synset->source_id = stored_id(id);
	if (parser->lexicon->exported_as.data)
	{
		synset->name = copy_attribute(element, "title");
		if (synset->source_id.data == NULL)
			synset->source_id = copy_attribute(element, "identifier");
	}
}

static void
end_definition(Parser *parser, const XmlElement *element)
{
	draft_add_definition(&parser->draft->synsets.items[parser->synset],
						 element_text(parser, element));
}

static void
end_ili_definition(Parser *parser, const XmlElement *element)
{
	parser->draft->synsets.items[parser->synset].ili_definition = element_text(parser, element);
}

static void
end_example(Parser *parser, const XmlElement *element)
{
	Str example = element_text(parser, element);
	DraftSense *sense;

	if (parent_of(parser, parser->depth) == IN_SYNSET)
		array_push(&parser->draft->synsets.items[parser->synset].examples, example);
	else if ((sense = own_sense(parser)) != NULL)
		array_push(&sense->examples, example);
}

/* The commonest come first. */
static const ElementRule rules[] = {
	{"SynsetRelation", IN_SYNSET, IN_LEAF, start_relation, NULL},
	{"Sense", IN_ENTRY, IN_SENSE, start_sense, NULL},
	{"LexicalEntry", IN_LEXICON, IN_ENTRY, start_entry, NULL},
	{"Lemma", IN_ENTRY, IN_LEMMA, start_lemma, NULL},
	{"SenseRelation", IN_SENSE, IN_LEAF, start_relation, NULL},
	{"Synset", IN_LEXICON, IN_SYNSET, start_synset, NULL},
	{"Definition", IN_SYNSET, IN_LEAF, NULL, end_definition},
	{"Example", IN_SYNSET | IN_SENSE, IN_LEAF, NULL, end_example},
	{"Pronunciation", IN_LEMMA | IN_FORM, IN_LEAF, start_pronunciation, end_pronunciation},
	{"Count", IN_SENSE, IN_LEAF, NULL, end_count},
	{"Form", IN_ENTRY, IN_FORM, start_form, NULL},
	{"ILIDefinition", IN_SYNSET, IN_LEAF, NULL, end_ili_definition},
	{"Tag", IN_LEMMA | IN_FORM, IN_LEAF, skip_tag, NULL},
	{"SyntacticBehaviour", IN_LEXICON | IN_ENTRY, IN_LEAF, start_behaviour, NULL},
	{"ExternalLexicalEntry", IN_LEXICON, IN_ENTRY, start_entry, NULL},
	{"ExternalLemma", IN_ENTRY, IN_LEMMA, NULL, NULL},
	{"ExternalForm", IN_ENTRY, IN_FORM, NULL, NULL},
	{"ExternalSense", IN_ENTRY, IN_SENSE, start_external_sense, NULL},
	{"ExternalSynset", IN_LEXICON, IN_SYNSET, start_external_synset, NULL},
	{"Extends", IN_LEXICON, IN_LEAF, start_extends, NULL},
	{"Requires", IN_LEXICON, IN_LEAF, NULL, NULL},
	{"Lexicon", IN_RESOURCE, IN_LEXICON, start_lexicon, NULL},
	{"LexiconExtension", IN_RESOURCE, IN_LEXICON, start_lexicon, NULL},
	{"LexicalResource", IN_FILE, IN_RESOURCE, NULL, NULL},
};

static void
start_element(void *state, const XmlElement *element)
{
	Parser *parser = state;
	const ElementRule *rule = rules;
	Str space = xml_attribute(element, "space");

	while (rule < rules + lengthof(rules) && strcmp(rule->name, element->name) != 0)
		rule++;
	if (parser->depth == 0 && (rule == rules + lengthof(rules) || rule->parents != IN_FILE))
		malformed(element->place, "expected WN-LMF's <LexicalResource>, not <%.*s>",
				  STR_ARGS(excerpt(str_from_cstring(element->name))));
	if (parser->unknown_depth > 0 || rule == rules + lengthof(rules))
	{
		if (parser->unknown_depth++ == 0 && parser->draft)
			draft_skip(parser->draft, "unknown elements");
		return;
	}
	if (!(rule->parents & parent_of(parser, parser->depth)))
		malformed(element->place, "<%s> cannot stand in <%s>", rule->name,
				  parser->open[parser->depth - 1]->name);
	if (xml_attribute(element, "id").len > MAX_ID_BYTES)
		malformed(element->place, "an id cannot have more than %d bytes", MAX_ID_BYTES);
	if (rule->start)
		rule->start(parser, element);
	parser->preserves_space[parser->depth] =
		space.data ? str_equal(space, STR("preserve"))
				   : parser->depth > 0 && parser->preserves_space[parser->depth - 1];
	parser->open[parser->depth++] = rule;
}

static void
end_element(void *state, const XmlElement *element)
{
	Parser *parser = state;

	if (parser->unknown_depth > 0)
		parser->unknown_depth--;
	else if (parser->open[--parser->depth]->end)
		parser->open[parser->depth]->end(parser, element);
}

/* Appends the lexicons of the source's current file to the list. */
List *
lmf_parse(Source *source, const char *path, List *lexicons)
{
	Parser parser = {lexicons};

	strtab_init(&parser.strings, 0);
	xml_read(source, path, start_element, end_element, &parser);
	return parser.lexicons;
}
