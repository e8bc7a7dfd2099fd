/*
 * senses.c
 *	  A word's senses, and how probable each is before any context is known.
 */
#include "postgres.h"

#include <math.h>

#include "lexicon/senses.h"
#include "taxonomy/walk.h"

/* Where the sequence lexsem.sense_order starts. */
#define FIRST_DEFAULT_RANK 1000000

/* "position" counts from one, among the word's senses in one part of speech. */
float4
sense_log_prior(int32 tag_count, int position)
{
	return (float4) (PRIOR_COUNT_WEIGHT * log1p(tag_count) - PRIOR_RANK_WEIGHT * log(position));
}

/*
 * A sense that was inserted with no rank, or that lies over another lexicon, is someone's own.  No
 * count speaks for it, but it would not be there if it were rare.
 */
bool
sense_is_jargon(const Lexicon *lexicon, const Sense *sense)
{
	return sense->rank >= FIRST_DEFAULT_RANK || sense->layer + 1U < strtab_count(&lexicon->layers);
}

/* In sense order: the lexicon's own senses first, then by part of speech, lemma and rank. */
Readings
find_readings(const Lexicon *lexicon, Str word, char pos, bool exact)
{
	Readings readings = {0};
	Walk seen = {0};
	FoldBuffer buffer;
	BaseForms forms;

	find_base_forms(lexicon, fold_word(word, &buffer), pos, exact, &forms);
	for (uint32 layer = 0; layer < strtab_count(&lexicon->layers); layer++)
		for (int f = 0; f < forms.count; f++)
		{
			BaseForm form = forms.items[f];
			double log_likelihood = forms.count > 1 ? logf(form.likelihood) : 0;
			bool may_repeat = f > 0 && forms.items[f - 1].class == form.class;
			bool alone =
				!may_repeat && (f + 1 == forms.count || forms.items[f + 1].class != form.class);

			for_each_member(i, lexicon->sense_starts, form.word)
			{
				const Sense *sense = &lexicon->senses[i];

				if (sense->layer == layer && word_class(sense->pos) == form.class &&
					pos_matches(pos, sense->pos) &&
					(alone || walk_visit(&seen, sense->synset, 0, NO_ID)))
					array_push(&readings, (Reading){sense, sense->log_prior + log_likelihood});
			}
		}
	walk_free(&seen);
	return readings;
}
