/*
 * links.c
 *	  Builds and follows the image of all relations.
 */
#include "postgres.h"

#include "taxonomy/links.h"
#include "text/fold.h"

typedef struct LinksBuild
{
	Links *links;
	ARRAY_OF(Link) all;
	ARRAY_OF(WordLink) between_words;
	ByteArray buffer;
} LinksBuild;

/* Adds the row's link and its reverse.  Returns false if the row names an unknown synset. */
static bool
add_both_ways(LinksBuild *build, const RowReader *reader, Link pair[2])
{
	Links *links = build->links;
	uint32 source = strtab_id(&links->taxonomy->names, reader_str(reader, 0));
	uint32 target = strtab_id(&links->taxonomy->names, reader_str(reader, 2));
	uint32 type = relation_type_add(&links->types, reader_str(reader, 1));
	uint32 inverse = links->types.types.items[type].inverse;

	if (source == NO_ID || target == NO_ID)
		return false;
	pair[0] = (Link){source, target, type, false};
	pair[1] = (Link){target, source, inverse == NO_ID ? type : inverse, inverse == NO_ID};
	array_push(&build->all, pair[0]);
	array_push(&build->all, pair[1]);
	return true;
}

static void
read_links(LinksBuild *build)
{
	Strtab *words = &build->links->words;
	RowReader reader;
	Link pair[2];

	reader_open(
		&reader, TABLE_RELATIONS, GetActiveSnapshot(),
		COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT}));
	while (reader_next(&reader))
		add_both_ways(build, &reader, pair);

	reader_open(&reader, TABLE_SENSE_RELATIONS, GetActiveSnapshot(),
				COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT},
						{"source_lemma", COLUMN_TEXT}, {"target_lemma", COLUMN_TEXT},
						{"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		if (!add_both_ways(build, &reader, pair))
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
compare_word_links(const void *a, const void *b, void *argument)
{
	const Links *links = argument;
	int order = compare_links(a, b, argument);

	return order != 0
			   ? order
			   : str_compare(strtab_string(&links->words, ((const WordLink *) a)->target_word),
							 strtab_string(&links->words, ((const WordLink *) b)->target_word));
}

static void
build_links(void *view, Str scope)
{
	Links *links = view;
	LinksBuild build = {links};
	uint32 nsynsets = synset_count(links->taxonomy);
	uint32 kept = 0;

	read_relation_types(&links->types);
	strtab_init(&links->words, 0);
	read_links(&build);

	links->links = build.all.items;
	links->starts = array_group(links->links, build.all.count, sizeof(Link), nsynsets);
	links->word_links = build.between_words.items;
	links->word_starts =
		array_group(links->word_links, build.between_words.count, sizeof(WordLink), nsynsets);

	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		uint32 first = links->starts[synset];
		uint32 count = links->starts[synset + 1] - first;
		uint32 nword_links = links->word_starts[synset + 1] - links->word_starts[synset];

		if (nword_links > 1)
			qsort_interruptible(links->word_links + links->word_starts[synset], nword_links,
								sizeof(WordLink), compare_word_links, links);
		if (count > 1)
			qsort_interruptible(links->links + first, count, sizeof(Link), compare_links, links);
		links->starts[synset] = kept;
		for (uint32 i = first; i < first + count; i++)
			if (i == first || memcmp(&links->links[i], &links->links[kept - 1], sizeof(Link)) != 0)
				links->links[kept++] = links->links[i];
	}
	links->starts[nsynsets] = kept;
}

static void
layout_links(Layout *layout, void *view)
{
	Links *links = view;

	strtab_layout(layout, &links->types.names);
	layout_growable(layout, links->types.types);
	layout_groups(layout, links->starts, links->links, synset_count(links->taxonomy));
	strtab_layout(layout, &links->words);
	layout_groups(layout, links->word_starts, links->word_links, synset_count(links->taxonomy));
}

const ImageKind links_image = {
	.name = "links",
	.view_size = sizeof(Links),
	.sources = TABLE_BIT(TABLE_SENSE_RELATIONS),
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
	if (type == RELATION_TROPONYM && links->taxonomy->nodes[link.source].pos == 'v')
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

		for_each_member(i, links->starts, visit.node)
			if (link_is(links, links->links[i], type))
				walk_visit(&walk, links->links[i].target, visit.steps + 1, next);
	}
	return walk;
}
