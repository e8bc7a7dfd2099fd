/*
 * senses.h
 *	  A word's senses, and how probable each is before any context is known.
 */
#ifndef LEXSEM_LEXICON_SENSES_H
#define LEXSEM_LEXICON_SENSES_H

#include "lexicon/morphology.h"
#include "util/tuned.h"

/* Where the sequence lexsem.sense_order starts. */
#define FIRST_DEFAULT_RANK 1000000

typedef struct PriorParameters
{
	float4 count_weight; /* of log(1 + the sense's tag count) */
	float4 rank_weight;  /* of log(its rank among the word's senses) */
	float4 jargon_share; /* the least prior of jargon, as a share of the word's likeliest sense's */

	/* These apply to a token of a tagged text, whose class and capitals are known. */
	float4 lemma_weight;       /* of log(the lemma's share of the form); the counts hold the rest */
	float4 name_in_lower_case; /* taken from a proper name's prior if the token has no capital */
	float4 word_with_capital;  /* taken from any other sense's prior if it has one */
} PriorParameters;

extern TUNED PriorParameters prior_parameters;

/* A sense of a word, with the log of its probability, up to a constant. */
typedef struct Reading
{
	const Sense *sense;
	double log_prior;
} Reading;

typedef ARRAY_OF(Reading) Readings;

extern float4 sense_log_prior(int32 tag_count, int position);
extern float4 jargon_log_prior(float4 log_prior, float4 likeliest);
extern Readings find_readings(const Lexicon *lexicon, Str word, char pos, bool exact);

/*
 * Jargon is a sense that a user added: one that was inserted without a rank, or that belongs to a
 * lexicon that extends another.
 */
static inline bool
sense_is_jargon(const Sense *sense)
{
	return sense->rank >= FIRST_DEFAULT_RANK || sense->level > 0;
}

/* The senses of the word that is a function's first argument; a NULL word has none. */
static inline Readings
readings_argument(FunctionCallInfo fcinfo, const Lexicon *lexicon, int pos_number, bool exact)
{
	char pos = pos_argument(fcinfo, pos_number);

	return find_readings(lexicon, PG_ARGISNULL(0) ? STR("") : PG_GETARG_STR(0), pos, exact);
}

#endif
