/*
 * homes.c
 *	  The lexicon in whose words and glosses two synsets are compared.
 *
 * A synset's home is the lexicon that owns it or, if that has no words, the nearest that it extends
 * and that has some.  Of two homes, the one that extends the other is taken, or else the first by
 * name.  An isolated lexicon that is in use stands in for all that it extends, so that its rows
 * count.
 */
#include "postgres.h"

#include "image/rows.h"
#include "taxonomy/homes.h"

static bool
has_words(LexiconChain chain)
{
	return chain_facts(chain, 0)->loaded_senses > 0 ||
		   lexicon_has_senses(chain_name(chain), false, GetActiveSnapshot());
}

static void
prepare_homes(CallSite *site, Homes *homes)
{
	const Taxonomy *taxonomy = site_taxonomy(site);
	const Lexicons *lexicons = call_site_image(site, &lexicons_image, NULL_STR);
	MemoryContext caller = MemoryContextSwitchTo(site->cache_context);

	*homes =
		(Homes){taxonomy,
				scope_of((ImageName){&taxonomy_image, .lexicon = str_from_cstring(setting_lexicon)},
						 lexicons)
					.chain,
				new_zeroed_array(LexiconChain, strtab_count(&taxonomy->owners))};
	MemoryContextSwitchTo(caller);
}

static LexiconChain
home_of(CallSite *site, Homes *homes, uint32 synset)
{
	uint32 owner = layered_get(homes->taxonomy->facts, synset)->owner;
	MemoryContext caller;
	LexiconChain home;

	if (homes->by_owner[owner].count > 0)
		return homes->by_owner[owner];
	caller = MemoryContextSwitchTo(site->cache_context);
	home = lexicon_chain(homes->isolated.lexicons, strtab_string(&homes->taxonomy->owners, owner));
	while (home.count > 0 && !has_words(home))
		home = chain_from(home, 1);
	if (home.count == 0)
		home = lexicon_chain(home.lexicons, STR(DEFAULT_LEXICON));
	if (chain_position(homes->isolated, home.ids[0]) != NO_ID)
		home = homes->isolated;
	MemoryContextSwitchTo(caller);
	return homes->by_owner[owner] = home;
}

static bool
is_preferred(LexiconChain a, LexiconChain b)
{
	bool a_extends_b = chain_position(a, b.ids[0]) != NO_ID;

	if (chain_facts(a, 0)->is_isolated != chain_facts(b, 0)->is_isolated)
		return chain_facts(a, 0)->is_isolated;
	if (a_extends_b != (chain_position(b, a.ids[0]) != NO_ID))
		return a_extends_b;
	return str_compare(chain_name(a), chain_name(b)) < 0;
}

HomePair
pair_at_home(CallSite *site, Homes *homes, Str a, Str b)
{
	HomePair pair = {};
	LexiconChain first;
	LexiconChain second;
	Str lexicon;

	if (homes->taxonomy == NULL)
		prepare_homes(site, homes);
	if (a.data == NULL || b.data == NULL)
		return pair;
	pair.a = find_synset(homes->taxonomy, a);
	pair.b = find_synset(homes->taxonomy, b);
	if (pair.a.id == NO_ID || pair.b.id == NO_ID)
		return pair;
	first = home_of(site, homes, pair.a.id);
	second = home_of(site, homes, pair.b.id);
	lexicon =
		chain_name(first.ids[0] == second.ids[0] || is_preferred(first, second) ? first : second);

	/* A lexicon that is not the isolated one in use has a taxonomy with other ids. */
	pair.taxonomy = call_site_image(site, &taxonomy_image, lexicon);
	if (pair.taxonomy != homes->taxonomy)
	{
		pair.a = find_synset(pair.taxonomy, a);
		pair.b = find_synset(pair.taxonomy, b);
	}
	if (pair.a.id != NO_ID && pair.b.id != NO_ID)
		pair.lexicon = lexicon;
	return pair;
}
