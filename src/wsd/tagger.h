/*
 * tagger.h
 *	  Finds a passage's phrases and parts of speech.
 */
#ifndef LEXSEM_TAGGER_H
#define LEXSEM_TAGGER_H

#include "wsd/tagged_texts.h"
#include "wsd/weights.h"

/* The tagger chooses among the classes, and between these two. */
enum
{
	CHOICE_PHRASE = NUM_CLASSES,
	CHOICE_WORDS,
	NUM_CHOICES
};

typedef struct Tagger
{
	const Signatures *signatures;

	bool had_corpus; /* only a corpus teaches when a stop word is a content word */
	uint8 *phrase_filter;
	Weights weights;
} Tagger;

/* While training, each choice that a label decides becomes a lesson. */
typedef struct Teacher
{
	Lessons lessons;
	bool is_example;
} Teacher;

extern const ImageKind tagger_image;

extern void join_phrases(const Tagger *tagger, Passage *passage, Teacher *teacher);
extern void tag_tokens(const Tagger *tagger, Passage *passage, Teacher *teacher);
extern bool read_tagged_passage(const Tagger *tagger, Passage *passage, Forms *forms,
								TextReader *reader, const TaggedText *text, Teacher *teacher);
extern void train_tagger(Tagger *tagger, const TaggedTexts *texts, uint64 seed, Str lexicon);

#endif
