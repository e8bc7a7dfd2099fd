/*
 * passage.h
 *	  A stretch of a text on its way from tokens to senses.
 *
 * The tagger and the disambiguation methods work on one of the reader's passages at a time.
 */
#ifndef LEXSEM_TAGGER_PASSAGE_H
#define LEXSEM_TAGGER_PASSAGE_H

#include "gloss/signatures.h"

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

/* A word, a phrase or a punctuation mark.  Unlike a Token, a clitic ending is one of its own. */
typedef struct TaggedToken
{
	const Form *form;
	const Form *lemmas;  /* the form again, unless the caller gave a lemma */
	const Token *source; /* the reader's token, if a phrase may start here */
	const Label *label;
	int start; /* in bytes */
	int end;
	int ordinal;
	bool is_capital; /* it starts with a capital, but starts no sentence */
	bool starts_sentence;
	bool is_clitic;    /* such as the 's of "John's" */
	uint32 term;       /* in the signatures; NO_ID if it tells nothing about the topic */
	uint32 first_term; /* see token_terms() */
	uint32 nterms;
	WordClass tag;
	float4 certainty; /* of its extent and its tag */
	uint32 first;     /* of its candidates */
	uint32 count;
	uint32 previous; /* the last token with the same candidates, or NO_ID */
} TaggedToken;

typedef struct Passage
{
	const Signatures *signatures;
	TextReader *reader;
	ARRAY_OF(TaggedToken) tokens;
	IdArray terms;                              /* of all words, in order */
	ARRAY_OF(struct SenseCandidate) candidates; /* for wsd/candidates.h to fill */
} Passage;

extern bool passage_read(Passage *passage);
extern TaggedToken *passage_add_given(Passage *passage, int start, int end);
extern size_t sentence_end(const Passage *passage, size_t start);

/* The terms of the token's words, of which a phrase has several. */
static inline const uint32 *
token_terms(const Passage *passage, const TaggedToken *token)
{
	return passage->terms.items + token->first_term;
}

#define for_each_token(token, passage)                                                             \
	for (TaggedToken *token = (passage)->tokens.items;                                             \
		 token < (passage)->tokens.items + (passage)->tokens.count; token++)

/* Past either end of the passage stands a full stop. */
static inline const TaggedToken *
token_at(const Passage *passage, const TaggedToken *token, int offset)
{
	static const Form stop = MARK_FORM('.');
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
