/*
 * tagger.h
 *	  Finds a passage's phrases and parts of speech.
 */
#ifndef LEXSEM_TAGGER_TAGGER_H
#define LEXSEM_TAGGER_TAGGER_H

#include "tagger/tagged_texts.h"
#include "tagger/weights.h"

/* The tagger chooses among the classes, and between these two. */
enum
{
	CHOICE_PHRASE = NUM_CLASSES,
	CHOICE_WORDS,
	NUM_CHOICES
};

/* What the log of a frequency is worth. */
#define FREQUENCY_WEIGHT 0.7F

typedef struct Tagger
{
	const Signatures *signatures;

	bool had_corpus; /* only a corpus teaches when a stop word is a content word */
	KnownForms forms;
	Weights weights;
} Tagger;

/* While training, each choice that a label decides becomes a lesson. */
typedef struct ExampleCollector
{
	TrainingSet training_set;
	bool is_example;
} ExampleCollector;

extern const ImageKind tagger_image;

extern uint32 tagger_choose(const Tagger *tagger, const Features *features, Option *options,
							uint32 count, uint32 answer, ExampleCollector *collector,
							float4 *probability);
extern void join_phrases(const Tagger *tagger, Passage *passage, ExampleCollector *collector);
extern void tag_tokens(const Tagger *tagger, Passage *passage, ExampleCollector *collector);
extern bool read_tagged_passage(const Tagger *tagger, Passage *passage, Forms *forms,
								TextReader *reader, const TaggedText *text,
								ExampleCollector *collector);
extern void train_tagger(Tagger *tagger, const TaggedTexts *texts, uint64 seed, Str lexicon);

static inline uint32
form_shape(const Form *form)
{
	return form->is_stop || form->is_number ? form->hash
											: form->classes << 3 | form->likeliest_class;
}

#endif
