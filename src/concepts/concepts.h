/*
 * concepts.h
 *	  The concept vector of a text.
 */
#ifndef LEXSEM_CONCEPTS_CONCEPTS_H
#define LEXSEM_CONCEPTS_CONCEPTS_H

#include "concepts/word_bag.h"
#include "lexvec/lexvec.h"

#define ALL_CONCEPTS PG_INT32_MAX

/* The k strongest concepts, as a unit vector; empty if there are no words. */
extern Lexvec *concept_vector(const WordConcepts *image, const WordBag *words, size_t k);
extern Lexvec *vector_of_text(BagReader *reader, Str text, size_t k);

#endif
