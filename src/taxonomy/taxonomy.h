/*
 * taxonomy.h
 *	  The image of every synset's name and of the hypernym graph.
 *
 * Its ids are those by which all other images know synsets.  The virtual roots, one for each
 * lexicon's verbs, are nodes too: they have no name, and their ids follow the synsets'.
 */
#ifndef LEXSEM_TAXONOMY_TAXONOMY_H
#define LEXSEM_TAXONOMY_TAXONOMY_H

#include "image/call_site.h"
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

typedef struct Adjacency
{
	uint32 *starts;
	uint32 *nodes; /* a node's neighbours, in the order of their names */
} Adjacency;

/* The members of a cycle count as one node in all depths. */
typedef struct TaxonomyNode
{
	uint32 min_depth; /* steps to a real root */
	uint32 max_depth;
	uint32 height;       /* nodes on the longest path to a root, virtual or real */
	uint32 tree;         /* the number of its connected component */
	float4 subtree_size; /* an estimate: a node reached by two paths counts twice */
	uint32 cycle;        /* identifies the cycle that it is in, or NO_ID */
	char pos;
} TaxonomyNode;

typedef struct Taxonomy
{
	Strtab names;
	PerfectHash perfect_hash; /* from a name to its id and its list */
	uint32 *list_of;          /* by synset */
	IdArray lists;
	uint32 nnodes;
	uint32 ntrees;
	TaxonomyNode *nodes;
	Adjacency up;
	Adjacency down;
	uint32 *top_down;   /* all nodes, each after its ancestors outside its own cycle */
	uint32 *tree_depth; /* in steps, those to a virtual root included */

	Strtab lexicons; /* those that have words; "default" is always the first */
	uint32 *bases;   /* by lexicon: the nearest one here that it extends, or NO_ID */
	uint32 *homes;   /* by synset: the lexicon that it belongs to */
} Taxonomy;

extern const ImageKind taxonomy_image;

extern void taxonomy_order(Taxonomy *taxonomy);
extern void taxonomy_measure(Taxonomy *taxonomy);
extern void taxonomy_list_ancestors(Taxonomy *taxonomy);
extern uint32 lexicon_of_pair(const Taxonomy *taxonomy, uint32 a, uint32 b);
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

static inline SynsetRef
synset_ref(const Taxonomy *taxonomy, uint32 synset)
{
	return (SynsetRef) {synset, synset == NO_ID ? 0 : taxonomy->list_of[synset]};
}

static pg_attribute_always_inline SynsetRef
find_synset(const Taxonomy *taxonomy, Str name)
{
	uint64 hash = strtab_long_hash(&taxonomy->names, name);
	const PerfectHashSlot *slot = perfect_hash_slot(&taxonomy->perfect_hash, hash);

	if (likely(slot->hash == hash))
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

/* Returns the image of this kind for the lexicon that lexicon_of_pair() picks. */
static inline const void *
site_image_for_pair(CallSite *site, const ImageKind *kind, const Taxonomy *taxonomy, uint32 a,
					uint32 b)
{
	return call_site_image(site, kind,
						   strtab_string(&taxonomy->lexicons, lexicon_of_pair(taxonomy, a, b)));
}

/* Satellites are adjectives. */
static inline char
main_pos(char pos)
{
	return pos == 's' ? 'a' : pos;
}

#endif
