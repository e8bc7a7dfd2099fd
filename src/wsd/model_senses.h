/*
 * model_senses.h
 *	  Using a classifier whose labels are synsets' names to choose among a lexicon's senses.
 */
#ifndef LEXSEM_WSD_MODEL_SENSES_H
#define LEXSEM_WSD_MODEL_SENSES_H

#include "classify/models.h"
#include "wsd/candidates.h"

extern Str sense_telling_words(const Classifier *classifier, const Lexicon *lexicon,
							   const Sense *sense);
extern void add_model_scores(const Classifier *classifier, Passage *passage);

#endif
