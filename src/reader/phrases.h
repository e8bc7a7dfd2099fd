/*
 * phrases.h
 *	  Finds the phrases of a text.
 */
#ifndef LEXSEM_READER_PHRASES_H
#define LEXSEM_READER_PHRASES_H

#include "lexicon/morphology.h"

extern uint32 take_marks(const Lexicon *lexicon, Tokenizer *tokenizer, bool abbreviations);
extern uint32 take_phrase(const Lexicon *lexicon, Tokenizer *tokenizer);
extern bool stop_word_is_acronym(const Lexicon *lexicon, uint32 word, Str text, Str token);

#endif
