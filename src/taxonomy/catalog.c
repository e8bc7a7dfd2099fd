/*
 * catalog.c
 *	  The small tables that images consult while they are built.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/snapmgr.h"

#include "pg/query.h"
#include "pg/tables.h"
#include "taxonomy/catalog.h"
#include "text/fold.h"

static void
add_stopword(void *words, QueryRow *row)
{
	FoldBuffer buffer;
	Str word = fold_word(row_str(row, 0), &buffer);

	if (word.len > 0)
		strtab_add(words, word);
}

/* Adds the language's stop words, folded, to "words". */
void
read_stopwords(Str language, Strtab *words)
{
	query_read("SELECT word FROM lexsem.stopwords WHERE language IN ($1, $2)",
			   PARAMETERS(text_parameter(language), text_parameter(main_language(language))),
			   add_stopword, words);
}

/* Returns the id of a relation type.  An undeclared name is added as a type without an inverse. */
uint32
relation_type_add(RelationTypes *types, Str name)
{
	uint32 id = name.data ? strtab_add(&types->names, name) : NO_ID;

	if (id == types->types.count)
		array_push(&types->types, (RelationType){NO_ID, NO_ID});
	return id;
}

static void
add_declared_type(void *state, QueryRow *row)
{
	RelationTypes *types = state;
	uint32 id = relation_type_add(types, row_str(row, 0));
	uint32 inverse = relation_type_add(types, row_str(row, 1));
	uint32 kind_of = relation_type_add(types, row_str(row, 2));

	types->types.items[id] = (RelationType){inverse, kind_of};
}

/* An overlay starts from the types of its base.  Otherwise "base" is NULL. */
void
read_relation_types(RelationTypes *types, const RelationTypes *base)
{
	memset(types, 0, sizeof(*types));
	strtab_init_over(&types->names, base ? &base->names : NULL);
	if (base)
	{
		for (size_t i = 0; i < base->types.count; i++)
			array_push(&types->types, base->types.items[i]);
		return;
	}
	relation_type_add(types, STR("hypernym"));
	relation_type_add(types, STR("hyponym"));
	relation_type_add(types, STR("troponym"));
	query_read("SELECT relation, inverse, kind_of FROM lexsem.relation_types", NULL,
			   add_declared_type, types);
}

void
layout_relation_types(Layout *layout, RelationTypes *types, const RelationTypes *base)
{
	strtab_layout_over(layout, &types->names, base ? &base->names : NULL);
	layout_growable(layout, types->types);
}

bool
relation_is_kind_of(const RelationTypes *types, uint32 type, uint32 broader)
{
	for (int depth = 0; depth < MAX_KIND_DEPTH && type != NO_ID; depth++)
	{
		if (type == broader)
			return true;
		type = types->types.items[type].kind_of;
	}
	return false;
}
