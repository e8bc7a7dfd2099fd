/*
 * lexicon.h
 *	  The image of one lexicon's words, with those of the lexicons that it extends.
 *
 * A lemma is a word or phrase as a dictionary lists it.  A synset is one meaning, and a sense is
 * the pairing of a lemma with a synset.  A "key" is a word as fold_word() returns it.  The lexicon
 * itself is layer 0, the one that it extends is layer 1, and so on.
 */
#ifndef LEXSEM_LEXICON_LEXICON_H
#define LEXSEM_LEXICON_LEXICON_H

#include "lexicon/variants.h"
#include "pg/arguments.h"
#include "taxonomy/taxonomy.h"

/* The parts of speech that inflect differently. */
typedef enum WordClass
{
	CLASS_NOUN,
	CLASS_VERB,
	CLASS_ADJECTIVE,
	CLASS_ADVERB,
	CLASS_OTHER,
	NUM_CLASSES
} WordClass;

#define ANY_POS '\0'

/* A folded lemma, irregular form or stop word. */
typedef struct Word
{
	uint32 lemma;                  /* its likeliest lemma; NO_ID if it has none */
	uint32 spelling;               /* in lower case; NO_ID if that equals its key */
	uint16 frequency[NUM_CLASSES]; /* the number of its senses plus their tag counts */
	bool is_stop;
	bool is_irregular; /* the table "forms" lists a lemma for it */
} Word;

/* One meaning of a word. */
typedef struct Sense
{
	uint32 word;
	uint32 synset;
	uint32 spelling;  /* in Lexicon.spellings */
	int32 rank;       /* the column of the table "senses" */
	float4 log_prior; /* falls with each of a word's senses in one part of speech */
	int32 tag_count;  /* its uses in a sense-tagged corpus */
	uint16 layer;
	char pos;
	bool is_name; /* it is written with a capital */
} Sense;

/* One spelling of one of a synset's words. */
typedef struct Member
{
	uint32 synset;
	uint32 word;
	uint32 spelling;
	int32 rank;
} Member;

/* A row of the table "forms", such as "geese" for "goose".  Both are numbers of words. */
typedef struct IrregularForm
{
	uint32 form;
	uint32 lemma;
	WordClass class;
} IrregularForm;

typedef struct Lexicon
{
	const Taxonomy *taxonomy;

	bool is_english;
	Strtab layers; /* the lexicon's name, then the names of those that it extends */
	Strtab keys;   /* the folded words */
	Strtab spellings;
	Word *words;
	uint32 *sense_starts; /* by word; its senses are sorted by layer, class and rank */
	Sense *senses;
	uint32 *member_starts; /* by synset; its words are in their stored order */
	Member *members;
	uint32 *form_starts; /* by form */
	IrregularForm *forms;
	VariantIndex variants[NUM_LOOKUP_STEPS];
} Lexicon;

extern const ImageKind lexicon_image;

extern const Sense *likeliest_sense(const Lexicon *lexicon, uint32 word, char pos);
extern void require_words(const Lexicon *lexicon);
extern char parse_pos(Str name);
extern char pos_argument(FunctionCallInfo fcinfo, int n);

static inline WordClass
word_class(char pos)
{
	switch (main_pos(pos))
	{
		case 'n':
			return CLASS_NOUN;
		case 'v':
			return CLASS_VERB;
		case 'a':
			return CLASS_ADJECTIVE;
		case 'r':
			return CLASS_ADVERB;
		default:
			return CLASS_OTHER;
	}
}

/* Asking for adjectives includes satellites, but not the other way round. */
static inline bool
pos_matches(char wanted, char pos)
{
	return wanted == ANY_POS || wanted == pos || wanted == main_pos(pos);
}

static inline uint32
word_count(const Lexicon *lexicon)
{
	return strtab_count(&lexicon->keys);
}

static inline bool
synset_has_words(const Lexicon *lexicon, uint32 synset)
{
	return lexicon->member_starts[synset + 1] > lexicon->member_starts[synset];
}

static inline Str
word_spelling(const Lexicon *lexicon, uint32 word)
{
	uint32 spelling = lexicon->words[word].spelling;

	return spelling == NO_ID ? strtab_string(&lexicon->keys, word)
							 : strtab_string(&lexicon->spellings, spelling);
}

/* The name of the lexicon: argument n, or the setting lexsem.lexicon if that is NULL. */
static inline Str
lexicon_name_argument(FunctionCallInfo fcinfo, int n)
{
	return argument_is_given(fcinfo, n) ? PG_GETARG_STR(n) : str_from_cstring(setting_lexicon);
}

/* The image of that lexicon.  Raises an error if it is unknown or has no words. */
static pg_attribute_always_inline const Lexicon *
lexicon_argument(FunctionCallInfo fcinfo, int n)
{
	const Lexicon *lexicon =
		call_site_image(call_site(fcinfo), &lexicon_image, lexicon_name_argument(fcinfo, n));

	if (unlikely(lexicon->sense_starts[word_count(lexicon)] == 0))
		require_words(lexicon);
	return lexicon;
}

#endif
