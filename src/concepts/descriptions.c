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
#include "math/matrix.h"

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

/* The links that describe a synset.  Each relation includes its kinds. */
static const char *const close_relations[] = {"derivation",   "pertainym", "participle",
											  "similar",      "attribute", "holonym",
											  "domain_topic", "entails",   "causes"};

static inline uint32
group_size(const uint32 *starts, uint32 group, uint32 most)
{
	return Min(starts[group + 1] - starts[group], most);
}

static void
add_synset(Describer *describer, uint32 synset, double weight, double words_weight)
{
	const Lexicon *lexicon = describer->lexicon;
	uint32 count = group_size(lexicon->member_starts, synset, MAX_MEMBERS);

	share_add(&describer->sum, describer->nterms + synset, weight);
	for (uint32 i = 0; i < count; i++)
		share_add(&describer->sum, lexicon->members[lexicon->member_starts[synset] + i].word,
				  words_weight / sqrt(count));
}

static void
add_hypernyms(Describer *describer, uint32 synset, double weight, int steps)
{
	const Taxonomy *taxonomy = describer->lexicon->taxonomy;
	uint32 count = group_size(taxonomy->up.starts, synset, MAX_HYPERNYMS);

	for (uint32 i = 0; i < count && steps > 0; i++)
	{
		uint32 parent = taxonomy->up.nodes[taxonomy->up.starts[synset] + i];
		double share = weight * concept_parameters.hypernym_weight / sqrt(count);

		if (parent >= synset_count(taxonomy))
			continue;
		add_synset(describer, parent, share, concept_parameters.hypernym_words_share * share);
		add_hypernyms(describer, parent, share, steps - 1);
	}
}

static void
add_links(Describer *describer, uint32 synset, const bool *is_close)
{
	const Links *links = describer->signatures->links;
	uint32 targets[MAX_LINKS];
	int count = 0;

	for_each_member(i, links->starts, synset)
	{
		Link link = links->links[i];

		if (count < MAX_LINKS && !link.backward && is_close[link.type] &&
			(count == 0 || targets[count - 1] != link.target))
			targets[count++] = link.target;
	}
	for (int i = 0; i < count; i++)
		add_synset(describer, targets[i], concept_parameters.link_weight / sqrt(count),
				   concept_parameters.linked_words_weight / sqrt(count));
}

static void
add_definition(Describer *describer, uint32 synset)
{
	const Signatures *signatures = describer->signatures;
	const float4 *weights = describer->term_weights;
	uint32 terms[MAX_DEFINITION_WORDS];
	int count = 0;
	double squares = 0;

	for_each_member(i, signatures->sequence_starts, synset)
		if (count < MAX_DEFINITION_WORDS && !(signatures->sequences[i] & STOP_TERM))
			terms[count++] = signatures->sequences[i];
	for (int i = 0; i < count; i++)
		squares += (double) weights[terms[i]] * weights[terms[i]];
	for (int i = 0; i < count; i++)
		share_add(&describer->sum, terms[i],
				  (double) concept_parameters.definition_weight * weights[terms[i]] /
					  sqrt(squares));
}

/* For each type of relation, whether it is among close_relations. */
static bool *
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

/* A synset without words is no word's sense, so its description stays empty. */
ShareLists
describe_synsets(Describer *describer)
{
	const Lexicon *lexicon = describer->lexicon;
	const bool *is_close = find_close_relations(&describer->signatures->links->types);
	ShareLists lists = {};

	for (uint32 synset = 0; synset < synset_count(lexicon->taxonomy); synset++)
	{
		if (synset_has_words(lexicon, synset))
		{
			add_synset(describer, synset, 1, concept_parameters.own_words_weight);
			add_hypernyms(describer, synset, 1, HYPERNYM_STEPS);
			add_links(describer, synset, is_close);
			add_definition(describer, synset);
		}
		share_lists_append(&lists, &describer->sum);
	}
	return lists;
}

/* A row for each synset, with a one for each of its signature's first terms. */
static SparseMatrix
first_terms(const Signatures *signatures, uint32 most)
{
	uint32 nsynsets = synset_count(signatures->links->taxonomy);
	SparseBuilder matrix = {};

	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		Signature signature = synset_signature(signatures, synset);

		for (uint32 i = 0; i < Min(signature.count, most); i++)
			sparse_put(&matrix, signature.entries[i] >> PART_BITS, 1);
		sparse_end_row(&matrix);
	}
	return sparse_finish(&matrix, term_count(signatures));
}

ShareLists
describe_cooccurrences(Describer *describer)
{
	Tally counts = {};
	SparseMatrix targets = first_terms(describer->signatures, MAX_TARGET_TERMS);
	SparseMatrix synsets_of_term = sparse_transpose(&targets);
	SparseMatrix contexts = first_terms(describer->signatures, MAX_CONTEXT_TERMS);
	float4 *strengths = new_array(float4, (size_t) targets.nrows + 1);
	ShareLists lists = {};

	for (uint32 count = 1; count <= targets.nrows; count++)
		strengths[count] = (float4) pow((double) count - concept_parameters.cooccurrence_discount,
										concept_parameters.cooccurrence_power);
	for (uint32 word = 0; word < word_count(describer->lexicon); word++)
	{
		float4 least = 0;

		sparse_multiply_row(&synsets_of_term, word, &contexts, &counts);
		for (uint32 i = 0; i < counts.count; i++)
		{
			uint32 term = counts.ids[i];
			float4 rarity = describer->term_weights[term];
			float4 weight = strengths[(uint32) counts.values[term]] * rarity * rarity;

			if (weight < least || term == word)
				continue;
			array_push(&describer->sum.shares, (Share){term, weight});

			/* A common word occurs with thousands, and most can be rejected at once this way. */
			if (describer->sum.shares.count == (size_t) 3 * MAX_WORD_CONCEPTS)
				least = share_sum_prune(&describer->sum, MAX_WORD_CONCEPTS);
		}
		share_sum_trim(&describer->sum, 0, MAX_WORD_CONCEPTS, 1);
		share_lists_append(&lists, &describer->sum);
	}
	sparse_free(&targets);
	sparse_free(&synsets_of_term);
	sparse_free(&contexts);
	return lists;
}
