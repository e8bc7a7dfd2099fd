/*
 * passage.h
 *	  A stretch of a text on its way from tokens to senses.
 *
 * A long text is cut into passages, which keeps time linear and memory constant.
 */
#ifndef LEXSEM_TAGGER_PASSAGE_H
#define LEXSEM_TAGGER_PASSAGE_H

#include "tagger/forms.h"

/* A passage ends with the first sentence that passes this, or else a quarter later. */
#define PASSAGE_TOKENS 4000

/* A longer sentence is taken in pieces, since some work grows with the square of this. */
#define LONGEST_SENTENCE 80

#define UNKNOWN_CLASS NUM_CLASSES

/* What the caller, or a tagged corpus, says about some bytes of the text. */
typedef struct Label
{
	int start;
	int end;
	WordClass class;
	uint32 word;   /* the lemma, or NO_ID */
	uint32 synset; /* or NO_ID */
} Label;

typedef struct TaggedToken
{
	const Form *form;
	const Form *lemmas; /* the form again, unless the caller gave a lemma */
	const Label *label;
	int start; /* in bytes */
	int end;
	int ordinal;
	bool is_capital; /* though it starts no sentence */
	bool starts_sentence;
	bool is_acronym; /* though it folds to a stop word */
	bool is_clitic;  /* as in "John's" */
	uint32 term;     /* in the signatures; NO_ID if it tells nothing about the topic */
	uint32 nterms;   /* see token_terms() */
	WordClass tag;
	float4 certainty; /* of its extent and its tag */
	uint32 first;     /* of its candidates */
	uint32 count;
	uint32 previous; /* the last token with the same candidates, or NO_ID */
} TaggedToken;

typedef struct Passage
{
	const Signatures *signatures;
	Forms *forms;
	Str text;
	ARRAY_OF(TaggedToken) tokens;
	ARRAY_OF(struct SenseCandidate) candidates; /* for wsd/candidates.h to fill */
} Passage;

typedef struct TextReader
{
	const Lexicon *lexicon;
	Tokenizer tokenizer;
	int ordinal;    /* of the last token, as tokens() counts them */
	bool has_token; /* the tokenizer holds the next passage's first */
} TextReader;

extern void text_reader_init(TextReader *reader, const Forms *forms, Str text);
extern bool passage_read(Passage *passage, Forms *forms, TextReader *reader);
extern TaggedToken *passage_add(Passage *passage, Str token);
extern bool passage_is_full(const Passage *passage);
extern size_t sentence_end(const Passage *passage, size_t start);

/* The terms of the token's words, of which a phrase has several. */
static inline const uint32 *
token_terms(const Passage *passage, const TaggedToken *token)
{
	return form_parts(token->form);
}

#define for_each_token(token, passage)                                                             \
	for (TaggedToken *token = (passage)->tokens.items;                                             \
		 token < (passage)->tokens.items + (passage)->tokens.count; token++)

/* Past either end of the passage stands a full stop. */
static inline const TaggedToken *
token_at(const Passage *passage, const TaggedToken *token, int offset)
{
	static const Form stop = {'.',   '.', '.',  NO_ID,
							  NO_ID, '.', true, .likeliest_class = CLASS_OTHER};
	static const TaggedToken edge = {&stop, &stop, .term = NO_ID, .tag = CLASS_OTHER};
	size_t index = (size_t) (token - passage->tokens.items + offset);

	return index < passage->tokens.count ? &passage->tokens.items[index] : &edge;
}

/* A content word's class, or a function word itself. */
static inline uint32
token_role(const TaggedToken *token)
{
	return token->tag == CLASS_OTHER || token->form->is_stop ? token->form->hash : token->tag;
}

#endif
