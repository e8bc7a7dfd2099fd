/*
 * tagged_texts.h
 *	  What there is to learn from: a lexicon's examples, and a tagged corpus.
 */
#ifndef LEXSEM_TAGGER_TAGGED_TEXTS_H
#define LEXSEM_TAGGER_TAGGED_TEXTS_H

#include "tagger/passage.h"

typedef struct TaggedText
{
	Str text;
	bool is_example; /* of a gloss: examples are no fair sample of how words are used */
	size_t nlabels;
	Label *labels; /* in order */
} TaggedText;

typedef ARRAY_OF(TaggedText) TaggedTexts;

extern void add_examples(TaggedTexts *texts, const Signatures *signatures);
extern void add_corpus_texts(TaggedTexts *texts, const Lexicon *lexicon, Str corpus);
extern void attach_labels(Passage *passage, const TaggedText *text);

#endif
