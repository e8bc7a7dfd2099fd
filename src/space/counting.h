/*
 * counting.h
 *	  Counts the co-occurrences in a batch of texts.
 */
#ifndef LEXSEM_SPACE_COUNTING_H
#define LEXSEM_SPACE_COUNTING_H

#include "space/options.h"
#include "space/rows.h"

/* Other tokens are words, numbered from one. */
#define UNCOUNTED_TOKEN 0
#define TEXT_BOUNDARY NO_ID

typedef struct BatchText
{
	uint32 start; /* in the tokens */
	uint32 end;
	uint32 key; /* its document's, or zero */
	uint32 id;  /* in the batch's table of ids, or NO_ID */
} BatchText;

/*
 * The tokens of many texts, with a TEXT_BOUNDARY before and after each.  The tokens of a text that
 * must not be counted have been replaced with UNCOUNTED_TOKEN.
 */
typedef struct TokenBatch
{
	IdArray tokens;
	ARRAY_OF(BatchText) texts;
	uint32 nwords;
	uint32 *numbers; /* by token: its word's number in the vocabulary */
} TokenBatch;

extern int64 count_batch(TokenBatch *batch, const SpaceOptions *options, int sign, RowVisitor visit,
						 void *state);

#endif
