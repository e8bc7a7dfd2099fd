/*
 * concept_filter.h
 *	  Takes the offensive concepts out of a word's vector, while the image of those is built.
 */
#ifndef LEXSEM_CONCEPTS_CONCEPT_FILTER_H
#define LEXSEM_CONCEPTS_CONCEPT_FILTER_H

#include "concepts/shares.h"
#include "tone/tones.h"

typedef struct ConceptFilter ConceptFilter;

extern ConceptFilter *concept_filter_create(const Tones *tones);

/* The shares are numbered as descriptions.h says.  The first is the word itself, and stays. */
extern void concept_filter_apply(ConceptFilter *filter, uint32 word, Shares *shares);

#endif
