/*
 * probes.h
 *	  Remembers which look-ups a base's answers rest on, so that an overlay can redo just those.
 *
 * A base stores the lemma of each of its words, and much more about each common form.  Each answer
 * came from looking a few keys up.  If an overlay adds or changes a word that one of them matches,
 * the answer may change: "selfies" has a lemma once "selfie" is a word.
 */
#ifndef LEXSEM_LEXICON_PROBES_H
#define LEXSEM_LEXICON_PROBES_H

#include "util/id_set.h"
#include "util/str.h"

typedef struct Probe
{
	uint32 bucket;
	uint32 hash;
	uint32 item; /* the word or form whose answer rests on it */
} Probe;

/* A zeroed index is empty. */
typedef struct ProbeIndex
{
	uint32 current; /* while it is built: the item whose answer is being worked out */
	ARRAY_OF(Probe) probes;
	uint32 nbuckets;
	uint32 *starts; /* by bucket */
} ProbeIndex;

/* Keys that match at any step of a look-up have the same hash. */
extern uint32 probe_hash(Str key);

extern void note_probe(ProbeIndex *index, uint32 hash);
extern void finish_probes(ProbeIndex *index);
extern void layout_probes(Layout *layout, ProbeIndex *index);
extern void add_items_with_probe(const ProbeIndex *index, uint32 hash, IdSet *items);

#endif
