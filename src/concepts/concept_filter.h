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

/* Concepts are numbered as in descriptions.h.  The first is the word itself, and is always kept. */
extern void concept_filter_apply(ConceptFilter *filter, uint32 word, Shares *shares);

#endif
