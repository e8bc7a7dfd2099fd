/*
 * tagger.h
 *	  Finds a passage's phrases and parts of speech.
 */
#ifndef LEXSEM_TAGGER_TAGGER_H
#define LEXSEM_TAGGER_TAGGER_H

#include "tagger/tagged_texts.h"
#include "tagger/weights.h"
#include "util/tuned.h"

/* The tagger chooses among the classes, and between these two. */
enum
{
	CHOICE_PHRASE = NUM_CLASSES,
	CHOICE_WORDS,
	NUM_CHOICES
};

/* Stored weights are found by these numbers, so none may change or be used again. */
typedef enum TaggerFeature
{
	/*
	 * For a token's class.  A "shape" is what form_shape() gives, and a "role" what token_role()
	 * does.
	 */
	TAG_PREVIOUS_WORD = 1,
	TAG_NEXT_WORD = 2,
	TAG_PREVIOUS_ROLE_NEXT_SHAPE = 3,
	TAG_PREVIOUS_TWO_ROLES = 4,
	TAG_NEXT_TWO_SHAPES = 5,
	TAG_PREVIOUS_ROLE_INFLECTION = 6,
	TAG_NEXT_SHAPE_CLASSES = 7,
	TAG_PREVIOUS_TAG_AND_ENDING = 8,
	TAG_CAPITAL_ENDING = 9,
	TAG_WORD = 10,
	TAG_WORD_PREVIOUS_ROLE = 11,
	TAG_WORD_NEXT_SHAPE = 12,
	TAG_PREVIOUS_ROLE_CLASSES = 13,
	TAG_WORD_SECOND_NEXT_SHAPE = 14,

	/* For whether some words are meant as a phrase. */
	PHRASE_PREVIOUS_SHAPE = 101,
	PHRASE_NEXT_SHAPE = 102,
	PHRASE_LAST_SHAPE = 103,
	PHRASE_FIRST_SHAPE = 104,
	PHRASE_LAST_AND_NEXT_SHAPES = 105,
	PHRASE_HYPHEN = 106,
	PHRASE_CAPITALS = 107,
	PHRASE_LEMMA = 108,
	PHRASE_FORM = 109,
	PHRASE_LEMMA_NEXT_SHAPE = 110,
	PHRASE_LEMMA_PREVIOUS_SHAPE = 111,
	PHRASE_FIRST_LEMMA = 112,
	PHRASE_FREQUENCY = 113
} TaggerFeature;

/* The log odds that the learned weights correct, and how those weights are learned. */
typedef struct TaggerParameters
{
	float4 frequency_weight;    /* of the log of a form's frequency in a class */
	float4 stop_word_frequency; /* a stop word that is counted more often may be a content word */
	float4 function_word_odds;  /* that a word which is no stop word is a function word */
	float4 phrase_odds;         /* that several content words which spell a phrase mean it */
	float4 light_phrase_odds;   /* the same for a phrase with one content word, such as "go to" */
	float4 common_word_log_frequency; /* a more frequent word speaks no more against its phrase */
	float4 example_odds_weight; /* scales all odds in glosses' examples, which favour rare uses */
	float4 learning_rate;
	float4 epsilon;
} TaggerParameters;

extern TUNED TaggerParameters tagger_parameters;

typedef struct Tagger
{
	const Signatures *signatures;
	const struct Tagger *base;

	bool had_corpus; /* only a corpus teaches when a stop word is a content word */
	Weights weights;
} Tagger;

/* While training, each choice that a label decides becomes a training example. */
typedef struct ExampleCollector
{
	TrainingSet training_set;
	bool is_example; /* the current text is a gloss's example, and no part of a corpus */
} ExampleCollector;

extern const ImageKind tagger_image;

extern uint32 tagger_choose(const Tagger *tagger, const Features *features, ScoredOption *options,
							uint32 count, uint32 answer, ExampleCollector *collector,
							float4 *probability);
extern void join_phrases(const Tagger *tagger, Passage *passage, ExampleCollector *collector);
extern void tag_tokens(const Tagger *tagger, Passage *passage, ExampleCollector *collector);
extern bool read_tagged_passage(const Tagger *tagger, Passage *passage, const TaggedText *text,
								ExampleCollector *collector);
extern void train_tagger(Tagger *tagger, const TaggedTexts *texts, uint64 seed, Str lexicon);

/* A function word or a number itself, or else the classes that the form can have. */
static inline uint32
form_shape(const Form *form)
{
	return form->is_stop || form->is_number ? form->hash
											: form->classes << 3 | form->likeliest_class;
}

#endif
