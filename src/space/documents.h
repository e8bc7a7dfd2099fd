/*
 * documents.h
 *	  Keeps the texts that may have to be taken out of a space again, as their words' numbers.
 */
#ifndef LEXSEM_SPACE_DOCUMENTS_H
#define LEXSEM_SPACE_DOCUMENTS_H

#include "space/counting.h"

/* A batch of texts on its way into a space or out of it. */
typedef struct TextBatch
{
	MemoryContext context;
	TokenBatch texts;
	Strtab words; /* their spellings; or, for stored texts, the bytes of their numbers */
	Strtab ids;
	IdArray text_of_id; /* by id: the last text that has it */
} TextBatch;

/* Called with the word numbers of a stored text that is being replaced or deleted. */
typedef void (*TextRemover)(void *state, uint32 key, ByteCursor numbers);

extern void documents_store(Str space, SpaceOptions *options, TextBatch *batch, TextRemover remove,
							void *state);
extern bool documents_delete_matching(Str space, const SpaceOptions *options, TextBatch *batch,
									  const bool *is_old);

#endif
