/*
 * fingerprints.h
 *	  Remembers which texts were counted without ids, so that no other text can be removed.
 */
#ifndef LEXSEM_SPACE_FINGERPRINTS_H
#define LEXSEM_SPACE_FINGERPRINTS_H

#include "space/counting.h"

/* Says whether a stored fingerprint is to be deleted. */
typedef bool (*FingerprintFilter)(void *state, Str fingerprint);

extern Str text_fingerprint(const TokenBatch *batch, BatchText text, ByteArray *buffer);
extern void fingerprints_store(Str space, const TokenBatch *batch);
extern int64 fingerprints_delete(Str space, FingerprintFilter filter, void *state);

#endif
