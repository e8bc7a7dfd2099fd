/*
 * catalog.h
 *	  The small tables that images consult while they are built: relation types and stop words.
 */
#ifndef LEXSEM_TAXONOMY_CATALOG_H
#define LEXSEM_TAXONOMY_CATALOG_H

#include "image/lexicons.h"
#include "pg/arguments.h"

extern void read_stopwords(Str language, Strtab *words);

/* The most kind_of links that are followed.  The limit also ends a cycle of them. */
#define MAX_KIND_DEPTH 8

typedef struct RelationType
{
	uint32 inverse; /* or NO_ID */
	uint32 kind_of; /* the type that includes this one, or NO_ID */
} RelationType;

/* These types have the first ids in every RelationTypes, whatever the user has changed. */
enum
{
	RELATION_HYPERNYM,
	RELATION_HYPONYM,
	RELATION_TROPONYM
};

typedef struct RelationTypes
{
	Strtab names;
	ARRAY_OF(RelationType) types;
} RelationTypes;

extern void read_relation_types(RelationTypes *types, const RelationTypes *base);
extern void layout_relation_types(Layout *layout, RelationTypes *types, const RelationTypes *base);
extern uint32 relation_type_add(RelationTypes *types, Str name);
extern bool relation_is_kind_of(const RelationTypes *types, uint32 type, uint32 broader);

#endif
