/*
 * senses.h
 *	  A word's senses, and how probable each is before any context is known.
 */
#ifndef LEXSEM_LEXICON_SENSES_H
#define LEXSEM_LEXICON_SENSES_H

#include "lexicon/morphology.h"

/* The weights of a sense's tag count and of its rank in the log of its probability. */
#define PRIOR_COUNT_WEIGHT 0.55F
#define PRIOR_RANK_WEIGHT 0.6F

/* A sense of a word, with the log of its probability, up to a constant. */
typedef struct Reading
{
	const Sense *sense;
	double log_prior;
} Reading;

typedef ARRAY_OF(Reading) Readings;

extern float4 sense_log_prior(int32 tag_count, int position);
extern bool sense_is_jargon(const Lexicon *lexicon, const Sense *sense);
extern Readings find_readings(const Lexicon *lexicon, Str word, char pos, bool exact);

/* The senses of the word that is a function's first argument; a NULL word has none. */
static inline Readings
readings_argument(FunctionCallInfo fcinfo, const Lexicon *lexicon, int pos_number, bool exact)
{
	char pos = pos_argument(fcinfo, pos_number);

	return find_readings(lexicon, PG_ARGISNULL(0) ? STR("") : PG_GETARG_STR(0), pos, exact);
}

#endif
