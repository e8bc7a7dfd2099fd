/*
 * usage.c
 *	  Builds the image of how well each word of a synset stands for that synset.
 *
 * Query expansion weighs a word by two numbers.  Its share compares the sense's prior p with those
 * of the word's likeliest sense, and of its likeliest in the same part of speech:
 *
 *		share = p / sqrt(likeliest * likeliest in the part of speech)
 *
 * So another part of speech counts half: "saw" is mostly a verb, but not in a list of tools.  Its
 * commonness is 1 - exp(-use) / 2, where "use" adds up the logs of the sense's prior, of the number
 * of glosses that have the word, and of the number of synsets below this one.
 */
#include "postgres.h"

#include <math.h>

#include "expand/usage.h"
#include "util/tuned.h"

/* The weights of the logs in "use", beside that of the sense's prior. */
typedef struct UsageParameters
{
	float4 gloss_use_weight;
	float4 subtree_weight;
} UsageParameters;

extern TUNED UsageParameters usage_parameters;

/* Not fitted.  They only order a term's candidates, which matters when max_terms cuts the list. */
TUNED UsageParameters usage_parameters = {.gloss_use_weight = 0.3F, .subtree_weight = 0.2F};

/* Computes the share and the commonness of each of a word's senses. */
static void
measure_senses(Usage *usage, uint32 word)
{
	const Lexicon *lexicon = usage->lexicon;
	const Signatures *signatures = usage->tones->signatures;
	float4 max_idf = term_idf(signatures, NO_ID);
	float4 gloss_use = Max(max_idf - term_idf(signatures, word_term(signatures, word)), 0);
	float4 best_by_class[NUM_CLASSES] = {};
	float4 best_of_all = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_in(sense, lexicon->senses, word)
	{
		best_of_all = Max(best_of_all, sense->log_prior);
		best_by_class[word_class(sense->pos)] =
			Max(best_by_class[word_class(sense->pos)], sense->log_prior);
	}
	for_each_in(sense, lexicon->senses, word)
	{
		bool is_jargon = sense_is_jargon(sense);
		float4 best_of_class = best_by_class[word_class(sense->pos)];
		float4 share = expf(sense->log_prior - (best_of_all + best_of_class) / 2);
		float4 use =
			Max(sense->log_prior, 0) + usage_parameters.gloss_use_weight * gloss_use +
			usage_parameters.subtree_weight *
				logf(Max(taxonomy_node(lexicon->taxonomy, sense->synset)->subtree_size, 1));

		*layered_edit(usage->senses, sense->id) =
			(MemberUsage){is_jargon ? Max(share, prior_parameters.jargon_share) : share,
						  1 - 0.5F * expf(-use), sense_tone(usage->tones, sense),
						  !is_jargon && sense->tag_count == 0 && sense->log_prior < best_of_class};
	}
}

static int
in_form_order(const void *left, const void *right, void *keys)
{
	const Inflection *a = left;
	const Inflection *b = right;

	return a->form != b->form ? strtab_compare_ids(a->form, b->form, keys)
							  : COMPARE(a->class, b->class);
}

/*
 * Lists each lemma's irregular forms.  A form that is listed as its own lemma is left out: such an
 * entry exists only to stop the suffix rules.
 */
static void
list_inflections(Usage *usage)
{
	const Lexicon *lexicon = usage->lexicon;
	IdSet words = id_set_for_layer(usage->base != NULL, word_count(lexicon));
	ARRAY_OF(Inflection) rows = {};

	id_set_add_all(&words, groups_changes(lexicon->forms));
	for_each_id(word, &words)
		for_each_in(form, lexicon->forms, word)
			if (form->form != form->lemma)
				array_push(&rows, (Inflection){form->lemma, form->form, form->class});
	groups_init(usage, usage->base, inflections, word_count(lexicon));
	groups_merge(usage->inflections, rows, in_form_order, &lexicon->keys);
}

static void
build_usage(void *view, const ImageScope *scope)
{
	Usage *usage = view;

	layered_init(usage, usage->base, senses, usage->lexicon->nsenses);
	for_each_id(word, &usage->tones->judged)
		measure_senses(usage, word);
	list_inflections(usage);
}

static void
layout_usage(Layout *layout, void *view)
{
	Usage *usage = view;

	layout_layered(layout, usage, usage->base, senses);
	layout_layered_groups(layout, usage, usage->base, inflections);
}

const ImageKind usage_image = {
	.name = "usage",
	.view_size = sizeof(Usage),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&lexicon_image, &tones_image},
	.build = build_usage,
	.layout = layout_usage,
};
