/*
 * descriptions.c
 *	  What a lexicon says about each synset and word, as weighted concepts.
 *
 * Only the first entries of any list are read, so the work stays linear in the size of the lexicon,
 * however densely it is linked.
 */
#include "postgres.h"

#include <math.h>

#include "concepts/descriptions.h"
#include "concepts/parameters.h"

#define HYPERNYM_STEPS 2
#define MAX_HYPERNYMS 4
#define MAX_LINKS 16
#define MAX_MEMBERS 16
#define MAX_DEFINITION_WORDS 64

/*
 * Only a signature's first terms, which are its own, count as occurring together.  So many of them
 * get cooccurrences, and so many can be the word that they occur with.
 */
#define MAX_TARGET_TERMS 16
#define MAX_CONTEXT_TERMS 64

#define PREFETCH_SYNSETS 4

/* The links that describe a synset.  Each relation includes its kinds. */
static const char *const close_relations[] = {"derivation",   "pertainym", "participle",
											  "similar",      "attribute", "holonym",
											  "domain_topic", "entails",   "causes"};

static void
add_synset(Describer *describer, uint32 synset, double weight, double words_weight)
{
	const Lexicon *lexicon = describer->lexicon;
	double word_weight =
		words_weight / sqrt(Min(group_size(lexicon->members, synset), MAX_MEMBERS));

	share_add(&describer->sum, synset_node(synset), weight);
	for_first_in(member, lexicon->members, synset, MAX_MEMBERS)
		share_add(&describer->sum, term_node(word_term(describer->signatures, member->word)),
				  word_weight);
}

static void
add_hypernyms(Describer *describer, uint32 synset, double weight, int steps)
{
	const Taxonomy *taxonomy = describer->lexicon->taxonomy;
	double share = weight * concept_parameters.hypernym_weight /
				   sqrt(Min(group_size(taxonomy->up, synset), MAX_HYPERNYMS));

	for_first_in(parent, taxonomy->up, synset, MAX_HYPERNYMS)
	{
		add_synset(describer, *parent, share, concept_parameters.hypernym_words_share * share);
		if (steps > 1)
			add_hypernyms(describer, *parent, share, steps - 1);
	}
}

/* Fills an array of MAX_LINKS with the targets of close links, and returns their number. */
static int
find_close_links(const Describer *describer, const Links *links, uint32 synset, uint32 *targets)
{
	int count = 0;

	for_each_in(link, links->from, synset)
		if (count < MAX_LINKS && !link->backward && describer->is_close[link->type] &&
			(count == 0 || targets[count - 1] != link->target))
			targets[count++] = link->target;
	return count;
}

static void
add_links(Describer *describer, uint32 synset)
{
	uint32 targets[MAX_LINKS];
	int count = find_close_links(describer, describer->signatures->links, synset, targets);

	for (int i = 0; i < count; i++)
		add_synset(describer, targets[i], concept_parameters.link_weight / sqrt(count),
				   concept_parameters.linked_words_weight / sqrt(count));
}

static void
add_definition(Describer *describer, uint32 synset)
{
	Share terms[MAX_DEFINITION_WORDS];
	int count = 0;
	double squares = 0;

	for_each_in(term, describer->signatures->sequences, synset)
		if (count < MAX_DEFINITION_WORDS && !(*term & STOP_TERM))
			terms[count++] =
				(Share){term_node(*term), *layered_get(*describer->term_weights, *term)};
	for (int i = 0; i < count; i++)
		squares += (double) terms[i].weight * terms[i].weight;
	for (int i = 0; i < count; i++)
		share_add(&describer->sum, terms[i].id,
				  (double) concept_parameters.definition_weight * terms[i].weight / sqrt(squares));
}

/* For each type of relation, whether it is among close_relations. */
bool *
find_close_relations(const RelationTypes *types)
{
	bool *is_close = new_zeroed_array(bool, strtab_count(&types->names));

	for (size_t i = 0; i < lengthof(close_relations); i++)
	{
		uint32 close = strtab_id(&types->names, str_from_cstring(close_relations[i]));

		for (uint32 type = 0; close != NO_ID && type < strtab_count(&types->names); type++)
			is_close[type] |= relation_is_kind_of(types, type, close);
	}
	return is_close;
}

void
describe_synset(Describer *describer, uint32 synset)
{
	add_synset(describer, synset, 1, concept_parameters.own_words_weight);
	add_hypernyms(describer, synset, 1, HYPERNYM_STEPS);
	add_links(describer, synset);
	add_definition(describer, synset);
}

void
find_redescribed_synsets(const Describer *describer, IdSet *synsets)
{
	const Links *links = describer->signatures->links;
	uint32 targets[MAX_LINKS];

	id_set_add_all(synsets, groups_changes(links->taxonomy->up));
	id_set_add_all(synsets, layered_changes(describer->signatures->definitions->glosses));
	for_each_id(synset, groups_changes(links->from))
		if (find_close_links(describer, links, synset, targets) !=
			find_close_links(describer, links->base, synset, targets))
			id_set_add(synsets, synset);
}

/* By word, the synsets that have it among the first terms of their signatures. */
static Adjacency
synsets_of_words(const Signatures *signatures)
{
	ARRAY_OF(Edge) rows = {};
	Adjacency synsets;

	for (uint32 synset = 0; synset < signatures->ndocuments; synset++)
		for_first_in(entry, signatures->entries, synset, MAX_TARGET_TERMS)
			if (*entry >> PART_BITS < signatures->nword_terms)
				array_push(&rows, (Edge){*entry >> PART_BITS, synset});
	groups_init_scratch(synsets, false, signatures->nword_terms);
	groups_merge(synsets, rows, NULL, NULL);
	array_free(rows.items);
	return synsets;
}

/* Counts how many of the synsets have each term.  The array of counts must be zeroed. */
static uint32
count_contexts(const Signatures *signatures, const uint32 *synsets, uint32 nsynsets, uint32 *counts,
			   uint32 *terms)
{
	uint32 nterms = 0;

	CHECK_FOR_INTERRUPTS();
	for (uint32 i = 0; i < nsynsets; i++)
	{
		if (i + PREFETCH_SYNSETS < nsynsets)
			prefetch_signature(signatures, synsets[i + PREFETCH_SYNSETS]);
		for_first_in(entry, signatures->entries, synsets[i], MAX_CONTEXT_TERMS)
		{
			terms[nterms] = *entry >> PART_BITS;
			nterms += counts[*entry >> PART_BITS]++ == 0;
		}
	}
	return nterms;
}

void
describe_cooccurrences(Describer *describer, ShareLists *lists)
{
	const Signatures *signatures = describer->signatures;
	const float4 *rarities = layered_get(*describer->term_weights, 0);
	Adjacency synsets_of = synsets_of_words(signatures);
	float4 *strengths = new_array(float4, (size_t) signatures->ndocuments + 1);
	uint32 *counts = new_zeroed_array(uint32, term_count(signatures));
	uint32 *terms = new_array(uint32, (size_t) term_count(signatures) + 1);

	for (uint32 count = 1; count <= signatures->ndocuments; count++)
		strengths[count] = (float4) pow((double) count - concept_parameters.cooccurrence_discount,
										concept_parameters.cooccurrence_power);
	for (uint32 word = 0; word < signatures->nword_terms; word++)
	{
		uint32 nterms = count_contexts(signatures, group_first(synsets_of, word),
									   group_size(synsets_of, word), counts, terms);
		float4 least = 0;

		for_first_in(synset, synsets_of, word + 1, PREFETCH_SYNSETS)
			prefetch_signature(signatures, *synset);
		for (const uint32 *term = terms; term < terms + nterms; term++)
		{
			float4 weight = strengths[counts[*term]] * rarities[*term] * rarities[*term];

			counts[*term] = 0;
			if (weight < least || *term == word)
				continue;
			array_push(&describer->sum.shares, (Share){term_node(*term), weight});

			/* A common word occurs with thousands, and most can be rejected at once this way. */
			if (describer->sum.shares.count == (size_t) 3 * MAX_WORD_CONCEPTS)
				least = share_sum_prune(&describer->sum, MAX_WORD_CONCEPTS);
		}
		share_sum_trim(&describer->sum, 0, MAX_WORD_CONCEPTS, 1);
		share_lists_set(lists, word, &describer->sum);
	}
}
