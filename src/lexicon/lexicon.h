/*
 * lexicon.h
 *	  The image of one lexicon's words, with those of the lexicons that it extends.
 *
 * A lemma is a word or phrase as a dictionary lists it.  A synset is one meaning, and a sense is
 * the pairing of a lemma with a synset.  A "key" is a word as fold_word() returns it.  A lexicon
 * that extends no other has level 0, one that extends such a lexicon has level 1, and so on.
 */
#ifndef LEXSEM_LEXICON_LEXICON_H
#define LEXSEM_LEXICON_LEXICON_H

#include "lexicon/probes.h"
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
	uint32 id;        /* a sense of the base keeps its id in an overlay */
	uint32 spelling;  /* in Lexicon.spellings */
	int32 rank;       /* the column of the table "senses" */
	float4 log_prior; /* falls with each of a word's senses in one part of speech */
	int32 tag_count;  /* its uses in a sense-tagged corpus */
	uint16 level;     /* of its lexicon */
	char pos;
	bool is_name; /* it is written with a capital */
} Sense;

/* One spelling of one of a synset's words. */
typedef struct Member
{
	uint32 synset;
	uint32 word;
	uint32 sense; /* its id */
	uint32 spelling;
	int32 rank;
	int32 place; /* the column "member" of the table "senses" */
	uint32 level;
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
	const struct Lexicon *base;

	bool is_english;
	uint32 nsenses;
	Strtab levels; /* the lexicons' names, by level; its own is the last */
	Strtab keys;   /* the folded words */
	Strtab spellings;
	LAYERED(Word) words; /* an overlay has an entry for each word that differs in any way */
	LAYERED_GROUPS(Sense) senses;   /* by word: the highest level first, then by class and rank */
	LAYERED_GROUPS(Member) members; /* by synset, in their stored order */
	LAYERED_GROUPS(IrregularForm) forms; /* by form */
	VariantIndex variants[NUM_LOOKUP_STEPS];
	ProbeIndex lemma_probes; /* of a base's words */

	/* A builder sets this in its own copy of the struct, to have every look-up noted there. */
	ProbeIndex *recorder;
} Lexicon;

extern const ImageKind lexicon_image;

extern const Sense *likeliest_sense(const Lexicon *lexicon, uint32 word, char pos);
extern const Sense *sense_of_word(const Lexicon *lexicon, uint32 word, uint32 synset);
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

static inline const Word *
lexicon_word(const Lexicon *lexicon, uint32 word)
{
	return layered_get(lexicon->words, word);
}

static inline Str
folded_word(const Lexicon *lexicon, uint32 word)
{
	return strtab_string(&lexicon->keys, word);
}

static inline Str
lexicon_own_name(const Lexicon *lexicon)
{
	return strtab_string(&lexicon->levels, strtab_count(&lexicon->levels) - 1);
}

static inline bool
synset_has_words(const Lexicon *lexicon, uint32 synset)
{
	return group_size(lexicon->members, synset) > 0;
}

static inline Str
word_spelling(const Lexicon *lexicon, uint32 word)
{
	uint32 spelling = lexicon_word(lexicon, word)->spelling;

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

	if (unlikely(lexicon->nsenses == 0))
		require_words(lexicon);
	return lexicon;
}

#endif
