/*
 * concept_filter.h
 *	  Takes the offensive concepts out of a word's vector, while the image of those is built.
 */
#ifndef LEXSEM_CONCEPTS_CONCEPT_FILTER_H
#define LEXSEM_CONCEPTS_CONCEPT_FILTER_H

#include "concepts/shares.h"
#include "tone/tones.h"

typedef struct ConceptFilter
{
	LAYERED(bool) is_offensive;     /* by concept */
	LAYERED_GROUPS(uint32) synsets; /* by term: the offensive synsets whose signatures have it */
} ConceptFilter;

/* "base" is NULL unless the tones are an overlay. */
extern void build_concept_filter(ConceptFilter *filter, const ConceptFilter *base,
								 const Tones *tones);
extern void layout_concept_filter(Layout *layout, ConceptFilter *filter, const ConceptFilter *base);

/* The first concept, which is the word itself, is kept.  Nothing may be added afterwards. */
extern void concept_filter_apply(const ConceptFilter *filter, const Signatures *signatures,
								 uint32 word, ShareSum *sum);

#endif
