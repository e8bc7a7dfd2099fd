/*
 * samples.h
 *	  The uses of one word, each a set of features with an optional label.
 */
#ifndef LEXSEM_CLASSIFY_SAMPLES_H
#define LEXSEM_CLASSIFY_SAMPLES_H

#include "classify/occurrence.h"
#include "pg/query.h"

/* The optional columns of a query that returns uses of a word. */
#define OCCURRENCE_COLUMNS {{"position", 'n'}, {"tags", 'a'}, {"document", '*'}}

typedef struct Sample
{
	size_t start; /* of its features */
	uint32 nfeatures;
	uint32 label;      /* or NO_ID */
	uint32 document;   /* or NO_ID */
	bool repeats_text; /* an earlier sample is at another position in the same context */
} Sample;

typedef struct Samples
{
	Str word;
	Strtab feature_names;
	Strtab labels;
	Strtab documents;
	Strtab contexts; /* hashes of the contexts; the payload is the first position given */
	ARRAY_OF(Sample) all;
	IdArray features;
} Samples;

extern Samples *samples_create(Str word);
extern void samples_check_size(const Samples *samples);
extern void samples_add(Samples *samples, const Occurrence *occurrence, Str label, Str document,
						MemoryContext scratch);
extern void samples_add_row(Samples *samples, QueryRow *row, int context, Str label,
							MemoryContext scratch);
extern void spread_document_labels(Samples *samples);
extern uint32 *count_labels(const Samples *samples);
extern uint32 *count_features(const Samples *samples);
extern uint32 *count_texts(const Samples *samples);

#define for_each_sample(sample, samples)                                                           \
	for (Sample *sample = (samples)->all.items;                                                    \
		 sample < (samples)->all.items + (samples)->all.count; sample++)

static inline const uint32 *
sample_features(const Samples *samples, const Sample *sample)
{
	return samples->features.items + sample->start;
}

static inline bool
has_feature(const uint32 *features, size_t count, uint32 feature)
{
	size_t at = ids_lower_bound(features, count, feature);

	return at < count && features[at] == feature;
}

/* Returns the word of a BAG_FEATURE, or NULL_STR for any other feature. */
static inline Str
bag_word(const Samples *samples, uint32 feature)
{
	Str name = strtab_string(&samples->feature_names, feature);

	return str_starts_with(name, STR(BAG_FEATURE)) ? str_slice(name, STR(BAG_FEATURE).len, name.len)
												   : NULL_STR;
}

extern StrArray characteristic_words(const Samples *samples, const uint32 *counts, uint32 label,
									 size_t k);

#endif
