/*
 * ancestors.h
 *	  The ancestors that two synsets share.  Every taxonomic measure starts from them.
 */
#ifndef LEXSEM_TAXONOMY_ANCESTORS_H
#define LEXSEM_TAXONOMY_ANCESTORS_H

#include "taxonomy/taxonomy.h"

typedef struct SharedAncestor
{
	uint32 node;  /* may be a virtual root */
	uint32 steps; /* the steps up to it from the two synsets, added together */
} SharedAncestor;

typedef struct SharedAncestors
{
	SharedAncestor *items; /* in no particular order */
	uint32 count;
	SharedAncestor few[MAX_LISTED_ANCESTORS];
} SharedAncestors;

extern void find_shared_ancestors(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b,
								  SharedAncestors *shared);
extern uint32 fewest_steps(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b, uint32 node_limit);
extern bool is_kind_of(const Taxonomy *taxonomy, SynsetRef a, uint32 b);

/* The functions behind <@ and @>. */
extern PGDLLEXPORT Datum lexsem_is_a(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum lexsem_subsumes(PG_FUNCTION_ARGS);

/* The distance that <-> returns, or NO_ID. Paths through a virtual root do not count. */
static inline uint32
hypernym_distance(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b)
{
	return fewest_steps(taxonomy, a, b, MAX_SYNSETS);
}

/* The same, but they do. */
static inline uint32
distance_with_virtual_roots(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b)
{
	return fewest_steps(taxonomy, a, b, 1 << (32 - STEP_BITS));
}

static inline void
free_shared_ancestors(SharedAncestors *shared)
{
	if (unlikely(shared->items != shared->few))
		pfree(shared->items);
}

/* Looks up the first two arguments.  False if either is unknown. */
static pg_attribute_always_inline bool
synset_pair_arguments(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, SynsetRef *a, SynsetRef *b)
{
	*a = find_synset(taxonomy, str_from_datum(PG_GETARG_DATUM(0)));
	*b = find_synset(taxonomy, str_from_datum(PG_GETARG_DATUM(1)));
	return a->id != NO_ID && b->id != NO_ID;
}

#endif
