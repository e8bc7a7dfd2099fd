/*
 * taxonomy.h
 *	  The image of every synset's name and of the hypernym graph.
 *
 * Its ids are those by which all other images know synsets.  Each lexicon's verbs have a virtual
 * root above them.  It has no name and no edges, and its id is MAX_SYNSETS or more.
 */
#ifndef LEXSEM_TAXONOMY_TAXONOMY_H
#define LEXSEM_TAXONOMY_TAXONOMY_H

#include "image/call_site.h"
#include "taxonomy/catalog.h"
#include "util/perfect_hash.h"

/* An ancestor is packed as its id, shifted left, and the fewest steps up to it. */
#define STEP_BITS 8
#define STEP_MASK ((1U << STEP_BITS) - 1)
#define MAX_SYNSETS 16000000

/* A synset with more ancestors than this has no list, which keeps the memory linear. */
#define MAX_LISTED_ANCESTORS 64

/* A constraint or a trigger can call us while a restore has yet to fill our tables. */
#define RESTORE_HINT                                                                               \
	"If this happened during a restore, a table of yours is still empty.  When the restore has "   \
	"ended, get its rows with pg_restore --data-only --table=NAME."

/*
 * A synset, and the offset of its ancestor list in Taxonomy.lists.
 *
 * Siblings share a list, so that all the lists fit in the CPU's cache.  A list therefore has no
 * entry for the synset itself.  Its first element is the number of entries, the synset's own
 * included, or zero if there are too many to list.  The packed ancestors follow in descending
 * order.
 */
typedef struct SynsetRef
{
	uint32 id; /* NO_ID if the name is unknown */
	uint32 list;
} SynsetRef;

typedef struct Edge
{
	uint32 from;
	uint32 to;
} Edge;

/* By node: its neighbours. */
typedef LAYERED_GROUPS(uint32) Adjacency;

/* What decides a synset's lexicon, from the weakest to the strongest. */
typedef enum Ownership : uint8
{
	OWNED_BY_DEFAULT, /* only relations and glosses name it */
	OWNED_BY_SENSES,  /* the lexicon that has all its senses, or else the default one */
	OWNED_BY_ROW
} Ownership;

/* What the tables say of a synset itself. */
typedef struct SynsetFacts
{
	uint32 owner;   /* in Taxonomy.owners */
	uint32 lexname; /* in Taxonomy.lexnames, which starts with the empty name */
	char pos;
	Ownership ownership;
} SynsetFacts;

/* The members of a cycle count as one node in all depths.  A virtual root reads as zeros. */
typedef struct TaxonomyNode
{
	uint32 min_depth; /* steps to a real root */
	uint32 max_depth;
	uint32 full_depth;   /* the most steps to a root, virtual or real */
	uint32 virtual_root; /* the one right above it, or zero */
	uint32 cycle;        /* a member of the cycle that it is in, or NO_ID */
	float4 subtree_size; /* an estimate: a node reached by two paths counts twice */
	uint32 tree;         /* see synset_tree() */
	uint32 tree_depth;   /* if it stands for its tree, the greatest full_depth there */
} TaxonomyNode;

typedef struct Taxonomy
{
	const struct Taxonomy *base;

	Strtab names;
	PerfectHash perfect_hash; /* from a name to its id and its list; an overlay has its base's */
	LAYERED(uint32) list_of;
	LayeredPool lists;
	LAYERED(SynsetFacts) facts;
	LAYERED(TaxonomyNode) nodes;
	Adjacency up; /* in the order of their names */
	Adjacency down;

	Strtab owners; /* the lexicons that have synsets; "default" is the first */
	Strtab lexnames;
	Strtab virtual_roots; /* each is named after a lexicon that extends no other */
	IdArray root_trees;   /* by virtual root: a synset below it, or NO_ID */
	RelationTypes types;
} Taxonomy;

extern const ImageKind taxonomy_image;

extern IdArray order_from_top(const Taxonomy *taxonomy, const IdSet *synsets, uint32 **cycles);
extern void measure_synsets(Taxonomy *taxonomy, IdSet *synsets, const uint32 *root_of_owner);
extern void list_ancestors(Taxonomy *taxonomy, const IdSet *synsets);
extern Datum synset_array(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, const uint32 *synsets,
						  size_t count);
extern pg_attribute_cold void taxonomy_is_empty(void);

static inline uint32
synset_count(const Taxonomy *taxonomy)
{
	return strtab_count(&taxonomy->names);
}

static inline Str
synset_name(const Taxonomy *taxonomy, uint32 synset)
{
	return strtab_string(&taxonomy->names, synset);
}

static inline Datum
synset_datum(const Taxonomy *taxonomy, uint32 synset)
{
	return str_to_datum(synset_name(taxonomy, synset));
}

static inline char
synset_pos(const Taxonomy *taxonomy, uint32 synset)
{
	return layered_get(taxonomy->facts, synset)->pos;
}

/* The name of its lexicographer file, which is empty if it has none. */
static inline Str
synset_lexname(const Taxonomy *taxonomy, uint32 synset)
{
	return strtab_string(&taxonomy->lexnames, layered_get(taxonomy->facts, synset)->lexname);
}

static inline Str
synset_owner(const Taxonomy *taxonomy, uint32 synset)
{
	return strtab_string(&taxonomy->owners, layered_get(taxonomy->facts, synset)->owner);
}

static inline const TaxonomyNode *
taxonomy_node(const Taxonomy *taxonomy, uint32 node)
{
	return layered_get(taxonomy->nodes, node);
}

/*
 * The synset that stands for a synset's tree, which is its connected component.  It takes two
 * steps, since an overlay may have joined the base's trees.
 */
static inline uint32
synset_tree(const Taxonomy *taxonomy, uint32 synset)
{
	return taxonomy_node(taxonomy, taxonomy_node(taxonomy, synset)->tree)->tree;
}

/* Its first hypernym by name, or NO_ID. */
static inline uint32
first_hypernym(const Taxonomy *taxonomy, uint32 synset)
{
	return group_size(taxonomy->up, synset) > 0 ? *group_first(taxonomy->up, synset) : NO_ID;
}

static inline const uint32 *
ancestor_entries(const Taxonomy *taxonomy, SynsetRef synset)
{
	return layered_pool_get(&taxonomy->lists, synset.list, sizeof(uint32));
}

static inline SynsetRef
synset_ref(const Taxonomy *taxonomy, uint32 synset)
{
	return (SynsetRef) {synset, synset == NO_ID ? 0 : *layered_get(taxonomy->list_of, synset)};
}

static pg_attribute_always_inline SynsetRef
find_synset(const Taxonomy *taxonomy, Str name)
{
	uint64 hash = strtab_long_hash(&taxonomy->names, name);
	const PerfectHashSlot *slot = perfect_hash_slot(&taxonomy->perfect_hash, hash);

	if (likely(slot->hash == hash &&
			   layered_own_position(&taxonomy->list_of.array, slot->id) == NO_ID))
		return (SynsetRef) {slot->id, slot->value};
	return synset_ref(taxonomy, strtab_id(&taxonomy->names, name));
}

/* NO_ID if the argument is NULL or names no synset. */
static inline uint32
synset_argument(FunctionCallInfo fcinfo, int n, const Taxonomy *taxonomy)
{
	if (unlikely(synset_count(taxonomy) == 0))
		taxonomy_is_empty();
	return PG_ARGISNULL(n) ? NO_ID : find_synset(taxonomy, PG_GETARG_STR(n)).id;
}

static inline const Taxonomy *
site_taxonomy(CallSite *site)
{
	const Taxonomy *taxonomy = call_site_image(site, &taxonomy_image, NULL_STR);

	if (unlikely(synset_count(taxonomy) == 0))
		taxonomy_is_empty();
	return taxonomy;
}

/* Satellites are adjectives. */
static inline char
main_pos(char pos)
{
	return pos == 's' ? 'a' : pos;
}

#endif
