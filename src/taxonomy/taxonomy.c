/*
 * taxonomy.c
 *	  Builds the taxonomy image from the tables.
 *
 * The steps are: number every synset that any table names; collect the hypernym edges; order the
 * nodes and find their depths (depths.c); put a virtual root above each lexicon's verbs, which have
 * no common root of their own; and list each synset's ancestors (ancestor_lists.c).
 */
#include "postgres.h"

#include "taxonomy/catalog.h"
#include "taxonomy/taxonomy.h"

typedef struct TaxonomyBuild
{
	Strtab names;
	ByteArray pos;
	IdArray owners; /* each synset's lexicon */
	Strtab lexicons;
	Strtab lexicons_with_words; /* the lexicons that have senses */
	ARRAY_OF(Edge) edges;       /* upward */
} TaxonomyBuild;

/* The first table that names a synset decides its part of speech and its lexicon. */
static inline uint32
add_synset(TaxonomyBuild *build, Str name, Str pos, Str lexicon)
{
	uint32 id = strtab_add(&build->names, name);

	if (id < build->owners.count)
		return id;
	if (id >= MAX_SYNSETS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a database cannot hold more than %d synsets", MAX_SYNSETS)));
	array_push(&build->pos, (char) (pos.len > 0 ? pos.data[0] : 'n'));
	array_push(&build->owners, strtab_add(&build->lexicons, lexicon));
	return id;
}

/*
 * Numbers the synsets.  One that has no row in lexsem.synsets belongs to the lexicon that has all
 * its senses, or else to the default lexicon.
 */
static void
read_synsets(TaxonomyBuild *build)
{
	uint32 nrows;
	RowReader reader;

	reader_open(&reader, TABLE_SYNSETS, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"pos", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
		add_synset(build, reader_str(&reader, 0), reader_str(&reader, 1), reader_str(&reader, 2));
	nrows = build->owners.count;

	reader_open(&reader, TABLE_SENSES, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		Str lexicon = reader_str(&reader, 1);
		uint32 synset = add_synset(build, reader_str(&reader, 0), NULL_STR, lexicon);

		strtab_add(&build->lexicons_with_words, lexicon);
		if (synset >= nrows && build->owners.items[synset] != strtab_id(&build->lexicons, lexicon))
			build->owners.items[synset] = strtab_add(&build->lexicons, STR(DEFAULT_LEXICON));
	}

	reader_open(&reader, TABLE_GLOSSES, GetActiveSnapshot(), COLUMNS({"synset", COLUMN_TEXT}));
	while (reader_next(&reader))
		add_synset(build, reader_str(&reader, 0), NULL_STR, STR(DEFAULT_LEXICON));
}

static void
read_edges(TaxonomyBuild *build)
{
	RelationTypes types;
	RowReader reader;

	read_relation_types(&types);
	reader_open(
		&reader, TABLE_RELATIONS, GetActiveSnapshot(),
		COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 source = add_synset(build, reader_str(&reader, 0), NULL_STR, STR(DEFAULT_LEXICON));
		uint32 target = add_synset(build, reader_str(&reader, 2), NULL_STR, STR(DEFAULT_LEXICON));
		uint32 type = relation_type_add(&types, reader_str(&reader, 1));
		uint32 inverse = types.types.items[type].inverse;

		if (relation_is_kind_of(&types, type, RELATION_HYPERNYM) ||
			relation_is_kind_of(&types, inverse, RELATION_HYPONYM))
			array_push(&build->edges, (Edge){source, target});
		else if (relation_is_kind_of(&types, type, RELATION_HYPONYM) ||
				 relation_is_kind_of(&types, inverse, RELATION_HYPERNYM))
			array_push(&build->edges, (Edge){target, source});
	}
}

static int
compare_names(const void *a, const void *b, void *names)
{
	return strtab_compare_ids(*(const uint32 *) a, *(const uint32 *) b, names);
}

/*
 * Builds the lists of parents or children.  Sorting by name makes results independent of row order.
 */
static Adjacency
make_adjacency(TaxonomyBuild *build, uint32 nnodes, bool upward)
{
	size_t count = build->edges.count;
	Edge *edges = new_array(Edge, count);
	Adjacency adjacency = {.nodes = new_array(uint32, count)};
	uint32 kept = 0;

	for (size_t i = 0; i < count; i++)
	{
		Edge edge = build->edges.items[i];

		edges[i] = upward ? edge : (Edge){edge.to, edge.from};
	}
	adjacency.starts = array_group(edges, count, sizeof(Edge), nnodes);
	for (uint32 node = 0; node < nnodes; node++)
	{
		uint32 *list = adjacency.nodes + kept;
		size_t length = 0;

		for_each_member(i, adjacency.starts, node)
			list[length++] = edges[i].to;
		if (length > 1)
		{
			length = ids_sort_unique(list, length);
			qsort_interruptible(list, length, sizeof(uint32), compare_names, &build->names);
		}
		adjacency.starts[node] = kept;
		kept += length;
	}
	adjacency.starts[nnodes] = kept;
	pfree(edges);
	return adjacency;
}

/* Adds nodes, and edges that come after those that a node already has. */
static void
extend_adjacency(Adjacency *adjacency, uint32 old_nodes, uint32 nnodes, Edge *edges, size_t count)
{
	uint32 *added = array_group(edges, count, sizeof(Edge), nnodes);
	Adjacency result = {new_array(uint32, nnodes + 1),
						new_array(uint32, adjacency->starts[old_nodes] + count)};
	uint32 total = 0;

	for (uint32 node = 0; node < nnodes; node++)
	{
		result.starts[node] = total;
		if (node < old_nodes)
			for_each_member(i, adjacency->starts, node)
				result.nodes[total++] = adjacency->nodes[i];
		for_each_member(i, added, node)
			result.nodes[total++] = edges[i].to;
	}
	result.starts[nnodes] = total;
	*adjacency = result;
}

/* The new nodes are roots, and so come first in the order. */
static void
extend_nodes(Taxonomy *taxonomy, uint32 old_nodes)
{
	TaxonomyNode *nodes = new_zeroed_array(TaxonomyNode, taxonomy->nnodes);
	uint32 *top_down = new_array(uint32, taxonomy->nnodes);
	uint32 added = taxonomy->nnodes - old_nodes;

	memcpy(nodes, taxonomy->nodes, old_nodes * sizeof(TaxonomyNode));
	memcpy(top_down + added, taxonomy->top_down, old_nodes * sizeof(uint32));
	for (uint32 i = 0; i < added; i++)
	{
		nodes[old_nodes + i].cycle = NO_ID;
		top_down[i] = old_nodes + i;
	}
	taxonomy->nodes = nodes;
	taxonomy->top_down = top_down;
}

/*
 * Puts each root verb under a virtual root.  Lexicons that extend one base share that base's root.
 */
static void
add_virtual_roots(Taxonomy *taxonomy, const TaxonomyBuild *build, const Lexicons *lexicons)
{
	uint32 nsynsets = taxonomy->nnodes;
	uint32 *root_of_owner = new_id_array(strtab_count(&build->lexicons));
	ARRAY_OF(Edge) up = {};
	ARRAY_OF(Edge) down = {};
	Strtab bases;

	strtab_init(&bases, 0);
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		uint32 owner = build->owners.items[synset];

		if (build->pos.items[synset] != 'v' || taxonomy->nodes[synset].max_depth > 0)
			continue;
		if (root_of_owner[owner] == NO_ID)
		{
			LexiconChain chain = lexicon_chain(lexicons, strtab_string(&build->lexicons, owner));

			root_of_owner[owner] =
				nsynsets +
				strtab_add(&bases, strtab_string(&chain.names, strtab_count(&chain.names) - 1));
		}
		array_push(&up, (Edge){synset, root_of_owner[owner]});
		array_push(&down, (Edge){root_of_owner[owner], synset});
	}
	if (up.count == 0)
		return;

	taxonomy->nnodes += strtab_count(&bases);
	if (taxonomy->nnodes >= PG_UINT32_MAX >> STEP_BITS)
		elog(ERROR, "too many lexicons have verbs");
	extend_adjacency(&taxonomy->up, nsynsets, taxonomy->nnodes, up.items, up.count);
	extend_adjacency(&taxonomy->down, nsynsets, taxonomy->nnodes, down.items, down.count);
	extend_nodes(taxonomy, nsynsets);
}

/* Returns the first lexicon that has words in the named one's chain, from "layer" on, or NO_ID. */
static uint32
first_with_words(const Taxonomy *taxonomy, const Lexicons *lexicons, Str name, uint32 layer)
{
	LexiconChain chain = lexicon_chain(lexicons, name);
	uint32 found = NO_ID;

	for (; layer < strtab_count(&chain.names) && found == NO_ID; layer++)
		found = strtab_id(&taxonomy->lexicons, strtab_string(&chain.names, layer));
	return found;
}

/* Assigns each synset a lexicon that has words, in which it is compared with others. */
static void
find_homes(Taxonomy *taxonomy, const TaxonomyBuild *build, const Lexicons *lexicons)
{
	uint32 *home_of_owner = new_array(uint32, strtab_count(&build->lexicons));

	taxonomy->lexicons = build->lexicons_with_words;
	taxonomy->bases = new_array(uint32, strtab_count(&taxonomy->lexicons));
	for (uint32 i = 0; i < strtab_count(&taxonomy->lexicons); i++)
		taxonomy->bases[i] =
			first_with_words(taxonomy, lexicons, strtab_string(&taxonomy->lexicons, i), 1);
	for (uint32 i = 0; i < strtab_count(&build->lexicons); i++)
	{
		uint32 home = first_with_words(taxonomy, lexicons, strtab_string(&build->lexicons, i), 0);

		home_of_owner[i] = home == NO_ID ? 0 : home;
	}
	taxonomy->homes = new_array(uint32, synset_count(taxonomy));
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		taxonomy->homes[synset] = home_of_owner[build->owners.items[synset]];
}

static void
build_taxonomy(void *view, Str scope)
{
	Taxonomy *taxonomy = view;
	const Lexicons *lexicons = read_lexicons();
	TaxonomyBuild build = {};

	strtab_init(&build.names, 0);
	strtab_init(&build.lexicons, 0);
	strtab_init(&build.lexicons_with_words, 0);
	strtab_add(&build.lexicons_with_words, STR(DEFAULT_LEXICON));
	read_synsets(&build);
	read_edges(&build);

	taxonomy->names = build.names;
	taxonomy->nnodes = strtab_count(&build.names);
	taxonomy->up = make_adjacency(&build, taxonomy->nnodes, true);
	taxonomy->down = make_adjacency(&build, taxonomy->nnodes, false);
	taxonomy_order(taxonomy);
	add_virtual_roots(taxonomy, &build, lexicons);
	find_homes(taxonomy, &build, lexicons);
	taxonomy_measure(taxonomy);
	for (uint32 synset = 0; synset < synset_count(taxonomy); synset++)
		taxonomy->nodes[synset].pos = build.pos.items[synset];
	taxonomy_list_ancestors(taxonomy);
	perfect_hash_build(&taxonomy->perfect_hash, &taxonomy->names, taxonomy->list_of);
}

static void
layout_taxonomy(Layout *layout, void *view)
{
	Taxonomy *taxonomy = view;

	layout_value(layout, taxonomy->nnodes);
	layout_value(layout, taxonomy->ntrees);
	strtab_layout(layout, &taxonomy->names);
	perfect_hash_layout(layout, &taxonomy->perfect_hash);
	layout_growable(layout, taxonomy->lists);
	layout_array(layout, taxonomy->list_of, synset_count(taxonomy));
	layout_array(layout, taxonomy->nodes, taxonomy->nnodes);
	layout_groups(layout, taxonomy->up.starts, taxonomy->up.nodes, taxonomy->nnodes);
	layout_groups(layout, taxonomy->down.starts, taxonomy->down.nodes, taxonomy->nnodes);
	layout_array(layout, taxonomy->top_down, taxonomy->nnodes);
	layout_array(layout, taxonomy->tree_depth, taxonomy->ntrees);
	strtab_layout(layout, &taxonomy->lexicons);
	layout_array(layout, taxonomy->bases, strtab_count(&taxonomy->lexicons));
	layout_array(layout, taxonomy->homes, synset_count(taxonomy));
}

const ImageKind taxonomy_image = {
	.name = "taxonomy",
	.view_size = sizeof(Taxonomy),
	.sources = TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(TABLE_SENSES) | TABLE_BIT(TABLE_GLOSSES) |
			   TABLE_BIT(TABLE_RELATIONS) | TABLE_BIT(TABLE_RELATION_TYPE_CHANGES) |
			   TABLE_BIT(TABLE_LEXICONS),
	.build = build_taxonomy,
	.layout = layout_taxonomy,
};

static bool
lexicon_extends(const Taxonomy *taxonomy, uint32 lexicon, uint32 base)
{
	/* The count ends the walk if lexicons extend each other in a circle. */
	for (uint32 steps = 0; lexicon != NO_ID && steps < strtab_count(&taxonomy->lexicons); steps++)
	{
		if (lexicon == base)
			return true;
		lexicon = taxonomy->bases[lexicon];
	}
	return false;
}

/*
 * Returns the lexicon in whose words and glosses two synsets are compared.  If they belong to two
 * different lexicons, it is the one that extends the other, or else the first by name.
 */
uint32
lexicon_of_pair(const Taxonomy *taxonomy, uint32 a, uint32 b)
{
	uint32 first = taxonomy->homes[a];
	uint32 second = taxonomy->homes[b];
	bool first_extends;

	if (first == second)
		return first;
	first_extends = lexicon_extends(taxonomy, first, second);
	if (first_extends != lexicon_extends(taxonomy, second, first))
		return first_extends ? first : second;
	return strtab_compare_ids(first, second, &taxonomy->lexicons) < 0 ? first : second;
}

void
taxonomy_is_empty(void)
{
	ereport(
		ERROR,
		(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
		 errmsg("the lexicon is empty: there are no synsets"),
		 errhint(
			 "Run SELECT lexsem.load_wordnet(), or insert into lexsem.relations.  " RESTORE_HINT)));
}
