/*
 * passage.h
 *	  A stretch of a text on its way from tokens to senses.
 *
 * A long text is cut into passages, which keeps time linear and memory constant.
 */
#ifndef LEXSEM_PASSAGE_H
#define LEXSEM_PASSAGE_H

#include "wsd/forms.h"

/* A passage ends with the first sentence that passes this, or else a quarter later. */
#define PASSAGE_TOKENS 4000

/* A longer sentence is taken in pieces, since some work grows with the square of this. */
#define LONGEST_SENTENCE 80

/* A word's further senses in one part of speech are never chosen. */
#define MAX_CANDIDATES 200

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

typedef struct Token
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
	WordClass tag;
	float4 certainty; /* of its extent and its tag */
	uint32 first;     /* of its candidates */
	uint32 count;
	uint32 previous; /* the last token with the same candidates, or NO_ID */
} Token;

typedef struct Candidate
{
	const Sense *sense;
	float4 log_prior;
	float4 score;   /* a logit */
	bool is_remote; /* so rare that no evidence for it is sought */
} Candidate;

typedef struct Passage
{
	Forms *forms;
	Str text;
	ARRAY_OF(Token) tokens;
	ARRAY_OF(Candidate) candidates;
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
extern Token *passage_add(Passage *passage, Str token);
extern bool passage_is_full(const Passage *passage);
extern void list_candidates(Passage *passage);
extern void set_rare_senses_aside(Passage *passage);
extern const Candidate *best_candidate(const Passage *passage, const Token *token);
extern void candidate_probabilities(const Passage *passage, const Token *token, float4 *result);
extern float4 token_weight(const Passage *passage, const Token *token);
extern size_t sentence_end(const Passage *passage, size_t start);
extern void add_log_ratios(const Passage *passage, const Token *token, const float4 *evidence,
						   float4 weight);

static inline Candidate *
token_candidates(const Passage *passage, const Token *token)
{
	return passage->candidates.items + token->first;
}

#define for_each_token(token, passage)                                                             \
	for (Token *token = (passage)->tokens.items;                                                   \
		 token < (passage)->tokens.items + (passage)->tokens.count; token++)

#define for_each_candidate(candidate, passage, token)                                              \
	for (Candidate *candidate = token_candidates(passage, token);                                  \
		 candidate < token_candidates(passage, token) + (token)->count; candidate++)

/* Whether it has two candidates that are not remote. */
static inline bool
is_contested(const Passage *passage, const Token *token)
{
	int count = 0;

	for_each_candidate(candidate, passage, token)
		count += !candidate->is_remote;
	return count > 1;
}

/* Past either end of the passage stands a full stop. */
static inline const Token *
token_at(const Passage *passage, const Token *token, int offset)
{
	static const Form stop = {'.',   '.', '.',  NO_ID,
							  NO_ID, '.', true, .likeliest_class = CLASS_OTHER};
	static const Token edge = {&stop, &stop, .tag = CLASS_OTHER};
	size_t index = (size_t) (token - passage->tokens.items + offset);

	return index < passage->tokens.count ? &passage->tokens.items[index] : &edge;
}

/* A content word's class, or a function word itself. */
static inline uint32
token_role(const Token *token)
{
	return token->tag == CLASS_OTHER || token->form->is_stop ? token->form->hash : token->tag;
}

#endif
