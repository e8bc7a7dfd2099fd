/*
 * catalog.h
 *	  The small tables that images consult while they are built: lexicons, relation types and
 *	  stop words.
 */
#ifndef LEXSEM_TAXONOMY_CATALOG_H
#define LEXSEM_TAXONOMY_CATALOG_H

#include "pg/arguments.h"
#include "util/strtab.h"

/* A lexicon, and then each that it extends. */
typedef struct LexiconChain
{
	Strtab names; /* a name's id is its layer; the lexicon itself is layer zero */
	Str language;
	bool is_declared; /* it has a row in lexsem.lexicons */
} LexiconChain;

typedef struct Lexicons
{
	Strtab names;
	StrArray extends;
	StrArray languages;
} Lexicons;

extern Lexicons *read_lexicons(void);
extern LexiconChain lexicon_chain(const Lexicons *lexicons, Str lexicon);
extern Str main_language(Str language);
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

extern void read_relation_types(RelationTypes *types);
extern uint32 relation_type_add(RelationTypes *types, Str name);
extern bool relation_is_kind_of(const RelationTypes *types, uint32 type, uint32 broader);

#endif
