/*
 * taxonomy.c
 *	  Builds the taxonomy image from the tables.
 *
 * The steps are: number every synset that any table names; collect the hypernym edges; find the
 * depths and trees (depths.c); and list each synset's ancestors (ancestor_lists.c).  An overlay
 * takes the last two steps only for the synsets that its rows can affect.
 */
#include "postgres.h"

#include "image/rows.h"
#include "taxonomy/taxonomy.h"

/* A row's claim to a synset. */
typedef struct Claim
{
	uint32 synset;
	SynsetFacts facts;
} Claim;

typedef struct TaxonomyBuild
{
	Taxonomy *taxonomy;
	const ImageScope *scope;
	ARRAY_OF(Claim) claims;
	ARRAY_OF(Edge) up;
	ARRAY_OF(Edge) down;
} TaxonomyBuild;

static inline uint32
add_synset(Taxonomy *taxonomy, Str name)
{
	uint32 id = strtab_add(&taxonomy->names, name);

	if (id >= MAX_SYNSETS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("a database cannot hold more than %d synsets", MAX_SYNSETS)));
	return id;
}

/* Returns whether the synset is known to have a row in lexsem.synsets. */
static bool
has_row(const Taxonomy *taxonomy, uint32 synset, uint32 nrows)
{
	if (taxonomy->base && synset < synset_count(taxonomy->base))
		return layered_get(taxonomy->base->facts, synset)->ownership == OWNED_BY_ROW;
	return synset < nrows;
}

static void
read_synsets(TaxonomyBuild *build)
{
	Taxonomy *taxonomy = build->taxonomy;
	uint32 nrows;
	RowReader reader;

	open_rows(&reader, build->scope, ROWS_VISIBLE, TABLE_SYNSETS,
			  COLUMNS({"synset", COLUMN_TEXT}, {"pos", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT},
					  {"lexname", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		Str pos = reader_str(&reader, 1);
		Str lexname = reader_str(&reader, 3);

		array_push(&build->claims,
				   (Claim){add_synset(taxonomy, reader_str(&reader, 0)),
						   {strtab_add(&taxonomy->owners, reader_str(&reader, 2)),
							lexname.data ? strtab_add(&taxonomy->lexnames, lexname) : 0,
							(char) (pos.len > 0 ? pos.data[0] : 'n'), OWNED_BY_ROW}});
	}
	nrows = synset_count(taxonomy);

	open_rows(&reader, build->scope, ROWS_VISIBLE, TABLE_SENSES,
			  COLUMNS({"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 synset = add_synset(taxonomy, reader_str(&reader, 0));

		if (!has_row(taxonomy, synset, nrows))
			array_push(&build->claims,
					   (Claim){synset,
							   {strtab_add(&taxonomy->owners, reader_str(&reader, 1)), 0, 'n',
								OWNED_BY_SENSES}});
	}

	open_rows(&reader, build->scope, ROWS_VISIBLE, TABLE_GLOSSES, COLUMNS({"synset", COLUMN_TEXT}));
	while (reader_next(&reader))
		add_synset(taxonomy, reader_str(&reader, 0));
}

static void
read_edges(TaxonomyBuild *build)
{
	Taxonomy *taxonomy = build->taxonomy;
	RelationTypes *types = &taxonomy->types;
	RowReader reader;

	open_rows(&reader, build->scope, ROWS_VISIBLE, TABLE_RELATIONS,
			  COLUMNS({"source", COLUMN_TEXT}, {"relation", COLUMN_TEXT}, {"target", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 source = add_synset(taxonomy, reader_str(&reader, 0));
		uint32 target = add_synset(taxonomy, reader_str(&reader, 2));
		uint32 type = relation_type_add(types, reader_str(&reader, 1));
		uint32 inverse = types->types.items[type].inverse;

		if (relation_is_kind_of(types, type, RELATION_HYPERNYM) ||
			relation_is_kind_of(types, inverse, RELATION_HYPONYM))
			array_push(&build->up, (Edge){source, target});
		else if (relation_is_kind_of(types, type, RELATION_HYPONYM) ||
				 relation_is_kind_of(types, inverse, RELATION_HYPERNYM))
			array_push(&build->up, (Edge){target, source});
	}
	for (size_t i = 0; i < build->up.count; i++)
		array_push(&build->down, (Edge){build->up.items[i].to, build->up.items[i].from});
}

static void
settle_claims(TaxonomyBuild *build)
{
	Taxonomy *taxonomy = build->taxonomy;

	for (uint32 synset = taxonomy->names.first_id; synset < synset_count(taxonomy); synset++)
		layered_edit(taxonomy->facts, synset)->pos = 'n';
	for (size_t i = 0; i < build->claims.count; i++)
	{
		Claim claim = build->claims.items[i];
		SynsetFacts *facts = layered_edit(taxonomy->facts, claim.synset);

		if (claim.facts.ownership > facts->ownership)
			*facts = claim.facts;
		else if (facts->ownership == OWNED_BY_SENSES && facts->owner != claim.facts.owner)
			facts->owner = 0;
	}
}

/*
 * By owner: the virtual root of its verbs.  Lexicons that extend one base share that base's root.
 */
static uint32 *
name_virtual_roots(Taxonomy *taxonomy, const Lexicons *lexicons)
{
	uint32 *roots = new_array(uint32, strtab_count(&taxonomy->owners));

	for (uint32 owner = 0; owner < strtab_count(&taxonomy->owners); owner++)
	{
		LexiconChain chain = lexicon_chain(lexicons, strtab_string(&taxonomy->owners, owner));

		roots[owner] =
			MAX_SYNSETS + strtab_add(&taxonomy->virtual_roots,
									 chain_name(chain_from(chain, Max(chain.count, 1) - 1)));
		if (roots[owner] >= PG_UINT32_MAX >> STEP_BITS)
			elog(ERROR, "too many lexicons have synsets");
	}
	for (uint32 root = 0; root < strtab_count(&taxonomy->virtual_roots); root++)
		array_push(&taxonomy->root_trees, root < taxonomy->virtual_roots.first_id
											  ? taxonomy->base->root_trees.items[root]
											  : NO_ID);
	return roots;
}

/* The synsets that are new or have a new hypernym, and all that lie below those. */
static IdSet
affected_synsets(const Taxonomy *taxonomy)
{
	IdSet synsets = id_set_for_layer(taxonomy->base != NULL, synset_count(taxonomy));

	id_set_add_all(&synsets, layered_changes(taxonomy->facts));
	id_set_add_all(&synsets, groups_changes(taxonomy->up));
	if (!synsets.is_full)
		for_each_id(synset, &synsets)
		{
			CHECK_FOR_INTERRUPTS();
			for_each_in(child, taxonomy->down, synset)
				id_set_add(&synsets, *child);
		}
	return synsets;
}

static void
build_taxonomy(void *view, const ImageScope *scope)
{
	Taxonomy *taxonomy = view;
	const Taxonomy *base = taxonomy->base;
	TaxonomyBuild build = {taxonomy, scope};
	IdSet synsets;

	strtab_init_over(&taxonomy->names, BASE_MEMBER(base, names));
	strtab_init_over(&taxonomy->owners, BASE_MEMBER(base, owners));
	strtab_init_over(&taxonomy->lexnames, BASE_MEMBER(base, lexnames));
	strtab_init_over(&taxonomy->virtual_roots, BASE_MEMBER(base, virtual_roots));
	strtab_add(&taxonomy->owners, STR(DEFAULT_LEXICON));
	strtab_add(&taxonomy->lexnames, STR(""));
	read_relation_types(&taxonomy->types, BASE_MEMBER(base, types));
	read_synsets(&build);
	read_edges(&build);

	layered_init(taxonomy, base, facts, synset_count(taxonomy));
	layered_init(taxonomy, base, nodes, synset_count(taxonomy));
	layered_init(taxonomy, base, list_of, synset_count(taxonomy));
	groups_init(taxonomy, base, up, synset_count(taxonomy));
	groups_init(taxonomy, base, down, synset_count(taxonomy));
	layered_pool_init(&taxonomy->lists, BASE_MEMBER(base, lists), sizeof(uint32));
	settle_claims(&build);
	groups_merge(taxonomy->up, build.up, strtab_compare_items, &taxonomy->names);
	groups_merge(taxonomy->down, build.down, strtab_compare_items, &taxonomy->names);

	synsets = affected_synsets(taxonomy);
	measure_synsets(taxonomy, &synsets, name_virtual_roots(taxonomy, scope->chain.lexicons));
	list_ancestors(taxonomy, &synsets);
	if (base == NULL)
		perfect_hash_build(&taxonomy->perfect_hash, &taxonomy->names,
						   layered_get(taxonomy->list_of, 0));
}

static void
layout_taxonomy(Layout *layout, void *view)
{
	Taxonomy *taxonomy = view;
	const Taxonomy *base = taxonomy->base;

	strtab_layout_over(layout, &taxonomy->names, BASE_MEMBER(base, names));
	if (base)
		taxonomy->perfect_hash = base->perfect_hash;
	else
		perfect_hash_layout(layout, &taxonomy->perfect_hash);
	layered_pool_layout(layout, &taxonomy->lists, BASE_MEMBER(base, lists), sizeof(uint32));
	layout_layered(layout, taxonomy, base, list_of);
	layout_layered(layout, taxonomy, base, facts);
	layout_layered(layout, taxonomy, base, nodes);
	layout_layered_groups(layout, taxonomy, base, up);
	layout_layered_groups(layout, taxonomy, base, down);
	strtab_layout_over(layout, &taxonomy->owners, BASE_MEMBER(base, owners));
	strtab_layout_over(layout, &taxonomy->lexnames, BASE_MEMBER(base, lexnames));
	strtab_layout_over(layout, &taxonomy->virtual_roots, BASE_MEMBER(base, virtual_roots));
	layout_growable(layout, taxonomy->root_trees);
	layout_relation_types(layout, &taxonomy->types, BASE_MEMBER(base, types));
}

const ImageKind taxonomy_image = {
	.name = "taxonomy",
	.view_size = sizeof(Taxonomy),
	.sources = TABLE_BIT(TABLE_RELATION_TYPE_CHANGES),
	.rows[ROWS_VISIBLE] = TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(TABLE_SENSES) |
						  TABLE_BIT(TABLE_GLOSSES) | TABLE_BIT(TABLE_RELATIONS),
	.extent = EXTENT_TAXONOMY,
	.is_layered = true,
	.build = build_taxonomy,
	.layout = layout_taxonomy,
};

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
