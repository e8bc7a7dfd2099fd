/*
 * links.c
 *	  Builds and follows the image of all relations.
 */
#include "postgres.h"

#include "image/rows.h"
#include "taxonomy/links.h"
#include "text/fold.h"

typedef struct LinksBuild
{
	Links *links;
	ARRAY_OF(Link) all;
	ARRAY_OF(WordLink) between_words;
	ByteArray buffer;
} LinksBuild;

/*
 * Adds the row's link and its reverse.  Returns false if the row names an unknown synset, or only
 * synsets whose ids are below "first".
 */
static bool
add_both_ways(LinksBuild *build, const RowReader *reader, uint32 first, Link pair[2])
{
	Links *links = build->links;
	uint32 source = strtab_id(&links->taxonomy->names, reader_str(reader, 0));
	uint32 target = strtab_id(&links->taxonomy->names, reader_str(reader, 2));
	uint32 type = relation_type_add(&links->types, reader_str(reader, 1));
	uint32 inverse = links->types.types.items[type].inverse;

	links->has_dangling_rows |= Max(source, target) == NO_ID;
	if (Max(source, target) == NO_ID || Max(source, target) < first)
		return false;
	pair[0] = (Link){source, target, type, false};
	pair[1] = (Link){target, source, inverse == NO_ID ? type : inverse, inverse == NO_ID};
	array_push(&build->all, pair[0]);
	array_push(&build->all, pair[1]);
	return true;
}

static void
read_relations(LinksBuild *build, const ImageScope *scope)
{
	RowReader reader;
	Link pair[2];

	open_rows(&reader, scope, ROWS_VISIBLE, TABLE_RELATIONS,
			  COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT}));
	while (reader_next(&reader))
		add_both_ways(build, &reader, 0, pair);
}

static void
read_sense_relations(LinksBuild *build, const ImageScope *scope, uint32 first)
{
	Strtab *words = &build->links->words;
	RowReader reader;
	Link pair[2];

	open_rows(&reader, scope, ROWS_VISIBLE, TABLE_SENSE_RELATIONS,
			  COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT},
					  {"source_lemma", COLUMN_TEXT}, {"target_lemma", COLUMN_TEXT},
					  {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		if (!add_both_ways(build, &reader, first, pair))
			continue;
		for (int side = 0; side < 2 && !pair[side].backward; side++)
		{
			FoldBuffer folded;
			WordLink link = {.link = pair[side],
							 .lexicon = strtab_add(words, reader_str(&reader, 5))};

			link.source_word = strtab_add(words, fold_word(reader_str(&reader, 3 + side), &folded));
			link.target_word =
				strtab_add(words, spell_with_spaces(reader_str(&reader, 4 - side), &build->buffer));
			array_push(&build->between_words, link);
		}
	}
}

static int
compare_links(const void *left, const void *right, void *argument)
{
	const Links *links = argument;
	const Link *a = left;
	const Link *b = right;

	if (a->target != b->target)
		return str_compare(synset_name(links->taxonomy, a->target),
						   synset_name(links->taxonomy, b->target));
	return a->type != b->type ? COMPARE(a->type, b->type) : COMPARE(a->backward, b->backward);
}

static int
compare_word_links(const void *left, const void *right, void *argument)
{
	const Strtab *words = &((const Links *) argument)->words;
	const WordLink *a = left;
	const WordLink *b = right;
	int order = compare_links(a, b, argument);

	if (order != 0)
		return order;
	if (a->target_word != b->target_word)
		return strtab_compare_ids(a->target_word, b->target_word, words);
	return a->source_word != b->source_word ? COMPARE(a->source_word, b->source_word)
											: COMPARE(a->lexicon, b->lexicon);
}

static void
build_links(void *view, const ImageScope *scope)
{
	Links *links = view;
	const Links *base = links->base;
	LinksBuild build = {links};

	read_relation_types(&links->types, BASE_MEMBER(base, types));
	strtab_init_over(&links->words, BASE_MEMBER(base, words));
	groups_init(links, base, from, synset_count(links->taxonomy));
	groups_init(links, base, between_words, synset_count(links->taxonomy));
	read_relations(&build, scope);
	read_sense_relations(&build, scope, 0);

	/* The overlay may have the synsets that some of the base's rows lack. */
	if (base && base->has_dangling_rows &&
		synset_count(links->taxonomy) > synset_count(base->taxonomy))
		read_sense_relations(&build,
							 &(ImageScope){scope->kind, LAYER_BASE, scope->name, scope->chain},
							 synset_count(base->taxonomy));
	groups_merge(links->from, build.all, compare_links, links);
	groups_merge(links->between_words, build.between_words, compare_word_links, links);
}

static void
layout_links(Layout *layout, void *view)
{
	Links *links = view;
	const Links *base = links->base;

	layout_value(layout, links->has_dangling_rows);
	layout_relation_types(layout, &links->types, BASE_MEMBER(base, types));
	layout_layered_groups(layout, links, base, from);
	strtab_layout_over(layout, &links->words, BASE_MEMBER(base, words));
	layout_layered_groups(layout, links, base, between_words);
}

const ImageKind links_image = {
	.name = "links",
	.view_size = sizeof(Links),
	.rows[ROWS_VISIBLE] = TABLE_BIT(TABLE_RELATIONS) | TABLE_BIT(TABLE_SENSE_RELATIONS),
	.extent = EXTENT_TAXONOMY,
	.is_layered = true,
	.parents = {&taxonomy_image},
	.build = build_links,
	.layout = layout_links,
};

/* Raises an error for a type that is neither declared nor used. */
uint32
relation_argument(const Links *links, Str name)
{
	uint32 type = strtab_id(&links->types.names, name);

	if (type == NO_ID)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("unknown relation \"%.*s\"", STR_ARGS(name)),
						errhint("The view lexsem.relation_types lists the relations.")));
	return type;
}

/* Whether a link is of the type or of a subtype of it.  A verb's troponyms are its hyponyms. */
bool
link_is(const Links *links, Link link, uint32 type)
{
	if (type == RELATION_TROPONYM && synset_pos(links->taxonomy, link.source) == 'v')
		type = RELATION_HYPONYM;
	return !link.backward && relation_is_kind_of(&links->types, link.type, type);
}

/* Follows one type of link breadth first.  The start is the first visit. */
Walk
walk_relation(const Links *links, uint32 start, uint32 type, uint32 max_steps)
{
	Walk walk = walk_from(start);

	for (uint32 next = 0; next < walk.visits.count && walk.visits.items[next].steps < max_steps;
		 next++)
	{
		Visit visit = walk.visits.items[next];

		for_each_in(link, links->from, visit.node)
			if (link_is(links, *link, type))
				walk_visit(&walk, link->target, visit.steps + 1, next);
	}
	return walk;
}
