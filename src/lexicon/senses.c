/*
 * senses.c
 *	  A word's senses, and how probable each is before any context is known.
 *
 * Up to a constant, the log of a sense's prior probability is
 *
 *		count_weight log(1 + tag count) - rank_weight log(rank).
 *
 * The lexicon's image holds that number.  Two things are added when a word is looked up: how well
 * the word's form fits the sense's lemma, and a floor for jargon.
 */
#include "postgres.h"

#include <math.h>

#include "lexicon/senses.h"
#include "taxonomy/walk.h"

/*
 * The jargon's share is chosen so that a user's sense competes with the likeliest one, but needs
 * some evidence to beat it.  The others were chosen on development sets (see
 * docs/disambiguation.md).  docs/lesk.md states the first two.
 */
TUNED PriorParameters prior_parameters = {
	.count_weight = 0.55F,
	.rank_weight = 0.6F,
	.jargon_share = 0.5F,
	.lemma_weight = 0.5F,
	.name_in_lower_case = 2,
	.word_with_capital = 1,
};

/* "position" counts from one, among the word's senses in one part of speech. */
float4
sense_log_prior(int32 tag_count, int position)
{
	return (float4) (prior_parameters.count_weight * log1p(tag_count) -
					 prior_parameters.rank_weight * log(position));
}

/* No tag count speaks for jargon, but the user would not have added it if it were rare. */
float4
jargon_log_prior(float4 log_prior, float4 likeliest)
{
	return Max(log_prior, likeliest + logf(prior_parameters.jargon_share));
}

static void
raise_jargon(Readings *readings)
{
	double likeliest = -INFINITY;

	for (size_t i = 0; i < readings->count; i++)
		likeliest = Max(likeliest, readings->items[i].log_prior);
	for (Reading *reading = readings->items; reading < readings->items + readings->count; reading++)
		if (sense_is_jargon(reading->sense))
			reading->log_prior = jargon_log_prior((float4) reading->log_prior, (float4) likeliest);
}

/* In sense order: the lexicon's own senses first, then by part of speech, lemma and rank. */
Readings
find_readings(const Lexicon *lexicon, Str word, char pos, bool exact)
{
	Readings readings = {};
	Walk seen = {};
	FoldBuffer buffer;
	BaseForms forms;
	bool has_jargon = false;

	find_base_forms(lexicon, fold_word(word, &buffer), pos, exact, &forms);
	for (uint32 level = strtab_count(&lexicon->levels); level-- > 0;)
		for (int f = 0; f < forms.count; f++)
		{
			BaseForm form = forms.items[f];
			double log_likelihood = forms.count > 1 ? logf(form.likelihood) : 0;
			bool may_repeat = f > 0 && forms.items[f - 1].class == form.class;
			bool alone =
				!may_repeat && (f + 1 == forms.count || forms.items[f + 1].class != form.class);

			for_each_in(sense, lexicon->senses, form.word)
			{
				if (sense->level == level && word_class(sense->pos) == form.class &&
					pos_matches(pos, sense->pos) &&
					(alone || walk_visit(&seen, sense->synset, 0, NO_ID)))
				{
					array_push(&readings, (Reading){sense, sense->log_prior + log_likelihood});
					has_jargon |= sense_is_jargon(sense);
				}
			}
		}
	walk_free(&seen);
	if (has_jargon)
		raise_jargon(&readings);
	return readings;
}
