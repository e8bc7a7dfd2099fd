/*
 * samples.c
 *	  Collects the uses of one word as samples for training, and counts their features.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"
#include "utils/memutils.h"

#include "classify/samples.h"
#include "text/fold.h"
#include "util/top_k.h"

/* A model keeps a number for each pair of a word's labels and features. */
#define MAX_LABELS 1000
#define MAX_PAIRS 50000000

Samples *
samples_create(Str word)
{
	Samples *samples = palloc0(sizeof(Samples));
	FoldBuffer buffer;

	samples->word = str_copy(fold_word(word, &buffer));
	if (samples->word.len == 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("a word must have between 1 and %d bytes", MAX_WORD_BYTES)));
	strtab_init(&samples->feature_names, 0);
	strtab_init(&samples->labels, 0);
	strtab_init(&samples->documents, 0);
	strtab_init(&samples->contexts, 0);
	return samples;
}

void
samples_check_size(const Samples *samples)
{
	if (strtab_count(&samples->labels) > MAX_LABELS ||
		(uint64) strtab_count(&samples->labels) * strtab_count(&samples->feature_names) > MAX_PAIRS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("word \"%s\" has too many labels or features", samples->word.data),
						errdetail("It may have %d labels, and %d pairs of a label and a feature.",
								  MAX_LABELS, MAX_PAIRS)));
}

/* Whether an earlier sample has the same context, with the word at another position. */
static bool
repeats_text(Samples *samples, const Occurrence *occurrence)
{
	Strtab *contexts = &samples->contexts;
	uint64 hash;
	Str name = {(const char *) &hash, sizeof(hash)};
	const StrtabEntry *entry;
	int32 position = (int32) occurrence->position;

	if (occurrence->position == NO_POSITION)
		return false;
	hash = strtab_long_hash(contexts, occurrence->context);
	entry = strtab_find(contexts, name);
	if (entry == NULL)
		strtab_insert(contexts, name, strtab_hash(contexts, name), &position, sizeof(position));
	return entry != NULL && *(const int32 *) strtab_payload(entry) != position;
}

/* Adds a sample.  The label and the document may be NULL_STR. This resets the scratch context. */
void
samples_add(Samples *samples, const Occurrence *occurrence, Str label, Str document,
			MemoryContext scratch)
{
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	IdArray features =
		occurrence_features(occurrence, &(FeatureNames){&samples->feature_names, STR(""), true});

	MemoryContextSwitchTo(caller);
	array_push(&samples->all,
			   (Sample){samples->features.count, features.count,
						label.data ? strtab_add(&samples->labels, label) : NO_ID,
						document.data ? strtab_add(&samples->documents, document) : NO_ID,
						repeats_text(samples, occurrence)});
	for (size_t i = 0; i < features.count; i++)
		array_push(&samples->features, features.items[i]);
	MemoryContextReset(scratch);
	samples_check_size(samples);
}

/* Adds a row of a query whose shape has OCCURRENCE_COLUMNS, unless its context is NULL. */
void
samples_add_row(Samples *samples, QueryRow *row, int context, Str label, MemoryContext scratch)
{
	int position = row_optional(row, "position");
	int tags = row_optional(row, "tags");
	int document = row_optional(row, "document");
	Occurrence occurrence = {samples->word, row_str(row, context),
							 position < 0 ? NO_POSITION : row_int64(row, position)};
	MemoryContext caller;

	if (occurrence.context.data == NULL)
		return;
	caller = MemoryContextSwitchTo(scratch);
	if (tags >= 0)
		occurrence.tags = array_to_nullable_strs(row_datum(row, tags));
	MemoryContextSwitchTo(caller);
	samples_add(samples, &occurrence, label, document < 0 ? NULL_STR : row_str(row, document),
				scratch);
}

typedef struct Vote
{
	uint32 label;
	int64 margin;
	int64 all;
} Vote;

/*
 * Applies "one sense per discourse" (Gale, Church and Yarowsky, 1992): an unlabelled sample gets
 * the label that more than half of its document's labelled samples have.
 */
void
spread_document_labels(Samples *samples)
{
	Vote *votes = new_zeroed_array(Vote, strtab_count(&samples->documents));

	/* The Boyer-Moore vote finds the only possible majority label; a second pass confirms it. */
	for_each_sample(sample, samples)
		if (sample->document != NO_ID && sample->label != NO_ID)
		{
			Vote *vote = &votes[sample->document];

			vote->label = vote->margin == 0 ? sample->label : vote->label;
			vote->margin += sample->label == vote->label ? 1 : -1;
		}
	for_each_sample(sample, samples)
		if (sample->document != NO_ID && sample->label != NO_ID)
			votes[sample->document].all += sample->label == votes[sample->document].label ? 1 : -1;
	for_each_sample(sample, samples)
		if (sample->document != NO_ID && sample->label == NO_ID && votes[sample->document].all > 0)
			sample->label = votes[sample->document].label;
	pfree(votes);
}

uint32 *
count_labels(const Samples *samples)
{
	uint32 *counts = new_zeroed_array(uint32, strtab_count(&samples->labels));

	for_each_sample(sample, samples)
		if (sample->label != NO_ID)
			counts[sample->label]++;
	return counts;
}

/* Counts the labelled samples, in a matrix with a row per feature and a column per label. */
uint32 *
count_features(const Samples *samples)
{
	size_t nlabels = strtab_count(&samples->labels);
	uint32 *counts = new_zeroed_array(uint32, strtab_count(&samples->feature_names) * nlabels);

	for_each_sample(sample, samples)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < sample->nfeatures && sample->label != NO_ID; i++)
			counts[sample_features(samples, sample)[i] * nlabels + sample->label]++;
	}
	return counts;
}

/* Counts the texts that have each feature.  A text with several uses of the word counts once. */
uint32 *
count_texts(const Samples *samples)
{
	uint32 *counts = new_zeroed_array(uint32, strtab_count(&samples->feature_names));

	for_each_sample(sample, samples)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < sample->nfeatures && !sample->repeats_text; i++)
			counts[sample_features(samples, sample)[i]]++;
	}
	return counts;
}

/*
 * Returns the k context words that best tell a label from the others.  A word's score is the square
 * root of its count under the label, times the log of the smoothed ratio between its rates under
 * this label and under the rest.  "counts" comes from count_features().
 */
StrArray
characteristic_words(const Samples *samples, const uint32 *counts, uint32 label, size_t k)
{
	size_t nlabels = strtab_count(&samples->labels);
	uint32 *sizes = count_labels(samples);
	TopK top = top_k_begin(k, strtab_compare_ids, &samples->feature_names);
	StrArray words = {};
	double others = 0;

	for (size_t i = 0; i < nlabels; i++)
		others += i == label ? 0 : sizes[i];
	for (uint32 feature = 0; feature < strtab_count(&samples->feature_names); feature++)
	{
		double here = counts[feature * nlabels + label];
		double elsewhere = -here;

		CHECK_FOR_INTERRUPTS();
		if (here == 0 || bag_word(samples, feature).data == NULL)
			continue;
		for (size_t i = 0; i < nlabels; i++)
			elsewhere += counts[feature * nlabels + i];
		if (here * others >= elsewhere * sizes[label])
			top_k_offer(&top,
						sqrt(here) *
							log((here + 1) / (sizes[label] + 1) * (others + 2) / (elsewhere + 1)),
						feature);
	}
	top_k_sort(&top);
	for (size_t i = 0; i < top.best.count; i++)
		array_push(&words, bag_word(samples, top.best.items[i].id));
	return words;
}
