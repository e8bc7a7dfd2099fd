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

typedef struct SenseOfSynset
{
	uint32 synset;
	uint32 sense;
} SenseOfSynset;

static int
by_synset(const void *a, const void *b)
{
	return COMPARE(((const SenseOfSynset *) a)->synset, ((const SenseOfSynset *) b)->synset);
}

/* The log priors of a word's likeliest senses. */
typedef struct BestLogPriors
{
	float4 of_all;
	float4 by_class[NUM_CLASSES];
} BestLogPriors;

/* Computes the share and the commonness of each word of each synset. */
static void
measure_members(Usage *usage)
{
	const Lexicon *lexicon = usage->lexicon;
	uint32 nmembers = lexicon->member_starts[synset_count(lexicon->taxonomy)];
	uint32 nsenses = lexicon->sense_starts[word_count(lexicon)];
	const Sense *senses = lexicon->senses;
	SenseOfSynset *sorted = new_array(SenseOfSynset, nsenses);
	BestLogPriors *likeliest = new_zeroed_array(BestLogPriors, word_count(lexicon));
	float4 max_idf = (float4) log(synset_count(lexicon->taxonomy) + 1.0);

	for (uint32 i = 0; i < nsenses; i++)
	{
		BestLogPriors *best = &likeliest[senses[i].word];
		WordClass class = word_class(senses[i].pos);

		sorted[i] = (SenseOfSynset){senses[i].synset, i};
		best->of_all = Max(best->of_all, senses[i].log_prior);
		best->by_class[class] = Max(best->by_class[class], senses[i].log_prior);
	}
	for (uint32 word = 0; word < word_count(lexicon); word++)
		sort_array(sorted + lexicon->sense_starts[word],
				   lexicon->sense_starts[word + 1] - lexicon->sense_starts[word],
				   sizeof(SenseOfSynset), by_synset);

	usage->members = new_array(MemberUsage, nmembers);
	for (uint32 i = 0; i < nmembers; i++)
	{
		uint32 word = lexicon->members[i].word;
		const SenseOfSynset *found = bsearch(
			&(SenseOfSynset){lexicon->members[i].synset}, sorted + lexicon->sense_starts[word],
			lexicon->sense_starts[word + 1] - lexicon->sense_starts[word], sizeof(SenseOfSynset),
			by_synset);
		const Sense *sense = &senses[found->sense];
		bool is_jargon = sense_is_jargon(lexicon, sense);
		float4 best_of_class = likeliest[word].by_class[word_class(sense->pos)];
		float4 rival = (likeliest[word].of_all + best_of_class) / 2;
		float4 share = expf(sense->log_prior - rival);
		float4 use = Max(sense->log_prior, 0) +
					 usage_parameters.gloss_use_weight *
						 Max(max_idf - usage->tones->signatures->idf[word], 0) +
					 usage_parameters.subtree_weight *
						 logf(Max(lexicon->taxonomy->nodes[sense->synset].subtree_size, 1));

		CHECK_FOR_INTERRUPTS();
		usage->members[i] =
			(MemberUsage){is_jargon ? Max(share, prior_parameters.jargon_share) : share,
						  1 - 0.5F * expf(-use), sense_tone(usage->tones, sense),
						  !is_jargon && sense->tag_count == 0 && sense->log_prior < best_of_class};
	}
}

static int
in_form_order(const void *a, const void *b, void *keys)
{
	return strtab_compare_ids(((const Inflection *) a)->form, ((const Inflection *) b)->form, keys);
}

/*
 * Lists each lemma's irregular forms.  A form that is listed as its own lemma is left out: such an
 * entry exists only to stop the suffix rules.
 */
static void
list_inflections(Usage *usage)
{
	const Lexicon *lexicon = usage->lexicon;
	uint32 nforms = lexicon->form_starts[word_count(lexicon)];
	size_t count = 0;

	usage->inflections = new_array(Inflection, nforms);
	for (const IrregularForm *form = lexicon->forms; form < lexicon->forms + nforms; form++)
		if (form->form != form->lemma)
			usage->inflections[count++] = (Inflection){form->lemma, form->form, form->class};
	qsort_interruptible(usage->inflections, count, sizeof(Inflection), in_form_order,
						unconstify(Strtab *, &lexicon->keys));
	usage->inflection_starts =
		array_group(usage->inflections, count, sizeof(Inflection), word_count(lexicon));
}

static void
build_usage(void *view, Str scope)
{
	measure_members(view);
	list_inflections(view);
}

static void
layout_usage(Layout *layout, void *view)
{
	Usage *usage = view;
	const Lexicon *lexicon = usage->lexicon;

	layout_array(layout, usage->members, lexicon->member_starts[synset_count(lexicon->taxonomy)]);
	layout_groups(layout, usage->inflection_starts, usage->inflections, word_count(lexicon));
}

const ImageKind usage_image = {
	.name = "usage",
	.view_size = sizeof(Usage),
	.scoped = true,
	.parents = {&lexicon_image, &tones_image},
	.build = build_usage,
	.layout = layout_usage,
};
