/*
 * extension.c
 *	  The parts of a signature that are put together on demand, and the domains of synsets.
 */
#include "postgres.h"

#include "gloss/extension.h"
#include "taxonomy/ancestors.h"

static uint32
topic_relation(const Links *links)
{
	return strtab_id(&links->types.names, STR("domain_topic"));
}

/* The topics of the synset, and of those above it. */
IdArray
synset_domains(const Links *links, uint32 synset)
{
	Walk up = walk_up(links->taxonomy, synset, UNLIMITED_STEPS);
	uint32 topic = topic_relation(links);
	IdArray domains = {};

	for (size_t v = 0; v < up.visits.count && topic != NO_ID; v++)
		for_each_in(link, links->from, up.visits.items[v].node)
			if (link_is(links, *link, topic))
				array_push(&domains, link->target);
	walk_free(&up);
	domains.count = ids_sort_unique(domains.items, domains.count);
	return domains;
}

/* Whether the synset, or one of its topics, is the domain or a kind of it. */
bool
is_in_domain(const Links *links, uint32 synset, uint32 domain)
{
	IdArray topics = synset_domains(links, synset);
	bool found = false;

	array_push(&topics, synset);
	for (size_t i = 0; i < topics.count; i++)
		found |= is_kind_of(links->taxonomy, synset_ref(links->taxonomy, topics.items[i]), domain);
	pfree(topics.items);
	return found;
}

/* Adds some parts of another synset's own signature, as one part. */
static void
borrow(const Signatures *signatures, uint32 synset, uint32 parts, SignaturePart as,
	   IdArray *entries)
{
	Signature own = own_signature(signatures, synset);

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < own.count; i++)
		if (own.entries[i] & parts)
			array_push(entries, (own.entries[i] & ~PART_MASK) | 1 << as);
}

/* The definitions of the words of the definition, each in its most frequent sense. */
static void
add_gloss_words(const Signatures *signatures, uint32 synset, IdArray *entries)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	Signature own = own_signature(signatures, synset);

	for (uint32 i = 0; i < own.count; i++)
	{
		const Sense *sense =
			likeliest_sense(lexicon, term_word(signatures, own.entries[i] >> PART_BITS), ANY_POS);

		if (sense && (own.entries[i] & 1 << PART_DEFINITION))
			borrow(signatures, sense->synset, 1 << PART_DEFINITION, PART_GLOSS_WORDS, entries);
	}
}

/* The lemmas of its topics, and of all else that has those topics. */
static void
add_domain_words(const Signatures *signatures, uint32 synset, IdArray *entries)
{
	const Links *links = signatures->links;
	IdArray domains = synset_domains(links, synset);
	uint32 member = domains.count ? links->types.types.items[topic_relation(links)].inverse : NO_ID;

	for (size_t d = 0; d < domains.count; d++)
	{
		borrow(signatures, domains.items[d], 1 << PART_LEMMAS, PART_DOMAIN, entries);
		for_each_in(link, links->from, domains.items[d])
			if (member != NO_ID && link_is(links, *link, member))
				borrow(signatures, link->target, 1 << PART_LEMMAS, PART_DOMAIN, entries);
	}
}

/*
 * The stored signature, and the other parts that have a bit.  The corpus part is the given terms.
 */
Signature
extended_signature(const Signatures *signatures, uint32 synset, uint32 parts, const IdArray *corpus)
{
	Signature stored = synset_signature(signatures, synset);
	IdArray entries = {};
	uint32 kept = 0;

	if (parts >> NUM_STORED_PARTS == 0)
		return stored;
	for (size_t i = 0; i < corpus->count && (parts & 1 << PART_CORPUS); i++)
		array_push(&entries, corpus->items[i] << PART_BITS | 1 << PART_CORPUS);
	if (parts & 1 << PART_GLOSS_WORDS)
		add_gloss_words(signatures, synset, &entries);
	if (parts & 1 << PART_DOMAIN)
		add_domain_words(signatures, synset, &entries);
	for (uint32 i = 0; i < stored.count; i++)
		array_push(&entries, stored.entries[i]);

	ids_sort(entries.items, entries.count);
	for (size_t i = 0; i < entries.count; i++)
		if (kept > 0 && entries.items[kept - 1] >> PART_BITS == entries.items[i] >> PART_BITS)
			entries.items[kept - 1] |= entries.items[i];
		else
			entries.items[kept++] = entries.items[i];
	return (Signature){entries.items, kept};
}
