/*
 * scope.c
 *	  Which image a query needs, and which images that one is built on.
 *
 * The taxonomy has one base in a database.  A lexicon's base is named after a lexicon of its chain,
 * and so is shared by all that extend that one.  Where there is no base, the image is built whole.
 * All of this follows from the tables alone, so two servers with the same rows choose alike.
 */
#include "postgres.h"

#include "image/scope.h"

/*
 * The position in the chain of the lexicon that names its base, or NO_ID if it has none.  That is
 * the furthest lexicon with loaded senses, unless a nearer one has many of its own, or is trained.
 */
uint32
base_position(LexiconChain chain)
{
	uint32 found = NO_ID;

	for (uint32 i = chain.count; i-- > 0 && !chain.is_circular;)
	{
		const LexiconFacts *facts = chain_facts(chain, i);
		uint32 senses = facts->is_isolated ? 0 : facts->loaded_senses;

		if (found == NO_ID ? senses > 0 : senses >= MIN_SENSES_OF_BASE || facts->is_trained)
			found = i;
	}

	/* The stop words and the rules of inflection are in the base. */
	return found != NO_ID &&
				   str_equal(chain_language(chain), chain_language(chain_from(chain, found)))
			   ? found
			   : NO_ID;
}

static ImageScope
make_scope(const ImageKind *kind, Str name, LexiconChain chain, bool is_base)
{
	ImageScope scope = {kind, LAYER_WHOLE, kind->is_named ? name : STR("")};
	uint32 base = NO_ID;

	if (kind->extent == EXTENT_DATABASE)
		return scope;
	while (kind->extent == EXTENT_TAXONOMY && chain.count > 0 &&
		   !chain_facts(chain, 0)->is_isolated)
		chain = chain_from(chain, 1);
	if (kind->is_layered && kind->extent == EXTENT_LEXICON)
		base = base_position(chain);
	else if (kind->is_layered && chain.lexicons->has_base)
		base = chain.count;

	scope.chain = is_base && base != NO_ID ? chain_from(chain, base) : chain;
	if (base != NO_ID)
		scope.layer = is_base ? LAYER_BASE : LAYER_OVERLAY;
	return scope;
}

/* "lexicons" may be NULL if the kind's extent is the database. */
ImageScope
scope_of(ImageName name, const Lexicons *lexicons)
{
	LexiconChain chain = lexicons ? lexicon_chain(lexicons, name.lexicon) : (LexiconChain){};

	if (name.kind->extent == EXTENT_LEXICON && (chain.count == 0 || !chain_facts(chain, 0)->exists))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("lexicon \"%.*s\" does not exist", STR_ARGS(name.lexicon)),
						errhint("The table lexsem.lexicons lists the lexicons.")));
	return make_scope(name.kind, name.name, chain, name.is_base);
}

/* Fills an array of MAX_IMAGE_PARENTS, and returns the count.  An overlay's base comes last. */
int
parent_scopes(const ImageScope *scope, ImageScope *parents)
{
	int count = 0;

	for (; scope->kind->parents[count]; count++)
		parents[count] = make_scope(scope->kind->parents[count], scope->name, scope->chain,
									scope->layer == LAYER_BASE);
	if (scope->layer == LAYER_OVERLAY)
		parents[count++] = make_scope(scope->kind, scope->name, scope->chain, true);
	return count;
}

/*
 * Identifies the images of one kind that differ only in the rows that they saw.  The low half is
 * the hash of the name whose removal makes them useless.
 */
uint64
scope_family(const ImageScope *scope)
{
	Str lexicon = chain_name(scope->chain);
	uint32 hash = hash_bytes((const uint8 *) lexicon.data, lexicon.len);

	return (uint64) (hash + scope->layer) << 32 |
		   (scope->kind->is_named ? hash_bytes((const uint8 *) scope->name.data, scope->name.len)
								  : hash);
}

/* The TABLE_BITs of the tables that the kind reads itself. */
uint64
own_sources(const ImageKind *kind)
{
	uint64 tables = kind->sources;

	for (RowSet set = 0; set < NUM_ROW_SETS; set++)
		tables |= kind->rows[set];
	return tables;
}

/* Those, and the sources of its ancestors. */
uint64
image_sources(const ImageKind *kind)
{
	uint64 tables = own_sources(kind);

	for (int i = 0; kind->parents[i]; i++)
		tables |= image_sources(kind->parents[i]);
	return tables;
}
