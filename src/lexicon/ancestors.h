/*
 * ancestors.h
 *	  The ancestors that two synsets share.  Every taxonomic measure starts from them.
 */
#ifndef LEXSEM_ANCESTORS_H
#define LEXSEM_ANCESTORS_H

#include "lexicon/taxonomy.h"

/* A synset, by the entry of its name or a copy, behind which its ancestors lie. */
typedef const StrtabEntry *SynsetRef;

typedef struct SharedAncestor
{
	uint32 node;  /* may be a virtual root */
	uint32 steps; /* up to it from both synsets together */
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

static inline SynsetRef
synset_ref(const Taxonomy *taxonomy, uint32 synset)
{
	return strtab_entry(&taxonomy->names, synset);
}

/* What <-> gives, or NO_ID: it takes no path through a virtual root. */
static inline uint32
hypernym_distance(const Taxonomy *taxonomy, SynsetRef a, SynsetRef b)
{
	return fewest_steps(taxonomy, a, b, synset_count(taxonomy));
}

static inline void
free_shared_ancestors(SharedAncestors *shared)
{
	if (unlikely(shared->items != shared->few))
		pfree(shared->items);
}

/* Looks up the first two arguments, overlapping their cache misses.  False if either is unknown. */
static pg_attribute_always_inline bool
synset_pair_arguments(FunctionCallInfo fcinfo, const Taxonomy *taxonomy, SynsetRef *a, SynsetRef *b)
{
	const Strtab *names = &taxonomy->names;
	Str name_a = str_from_datum(PG_GETARG_DATUM(0));
	Str name_b = str_from_datum(PG_GETARG_DATUM(1));
	uint32 hash_a = strtab_hash(names, name_a);
	uint32 hash_b = strtab_hash(names, name_b);

	*a = shortcut_fetch(&taxonomy->shortcuts, hash_a);
	*b = shortcut_fetch(&taxonomy->shortcuts, hash_b);
	if (unlikely(!strtab_entry_is(*a, name_a)))
		*a = strtab_find_hashed(names, name_a, hash_a);
	if (unlikely(!strtab_entry_is(*b, name_b)))
		*b = strtab_find_hashed(names, name_b, hash_b);
	return *a != NULL && *b != NULL;
}

#endif
