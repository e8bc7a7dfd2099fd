/*
 * learned.h
 *	  The rows in which train_lexicon() keeps what it has learned.
 *
 * A row's data starts with LEARNED_FORMAT.  Rows know words and synsets by name, so they outlast
 * edits to the lexicon.
 */
#ifndef LEXSEM_EMBEDDING_LEARNED_H
#define LEXSEM_EMBEDDING_LEARNED_H

#include "lexicon/lexicon.h"

/*
 * The first byte of a row's data.  It also stands for the features and their hashes, without which
 * the weights mean nothing.  Never change a number, and never reuse one.
 */
typedef enum LearnedFormat
{
	LEARNED_FORMAT_1 = 1, /* vectors as DIMENSIONS signed bytes; weights as in tagger/weights.h */
	LEARNED_FORMAT = LEARNED_FORMAT_1 /* the one that is written */
} LearnedFormat;

#define LEARNED_SOURCES (TABLE_BIT(TABLE_TRAININGS) | TABLE_BIT(TABLE_LEARNED))

typedef struct Training
{
	Str lexicon; /* NULL_STR if there is none */
	bool had_corpus;
} Training;

typedef void (*LearnedCallback)(void *state, Str name, Str data);

typedef struct LearnedWriter
{
	RowWriter *rows;
	Str lexicon;
	const char *part;
	int32 count;
	ByteArray buffer;
} LearnedWriter;

extern Training find_training(const Lexicon *lexicon);
extern void learned_read(Training training, const char *part, LearnedCallback callback,
						 void *state);
[[noreturn]] extern void learned_is_damaged(void);

extern LearnedWriter learned_begin(Str lexicon, const char *part);
extern void learned_write(LearnedWriter *writer, Str name, const void *data, size_t size);
extern int64 learned_end(LearnedWriter *writer);

#endif
