/*
 * segment.h
 *	  Gathers rows in memory, inverts them, and writes them as a segment.
 */
#ifndef LEXSEM_INDEX_SEGMENT_H
#define LEXSEM_INDEX_SEGMENT_H

#include "index/pages.h"
#include "lexvec/lexvec.h"

typedef struct SegmentDraft SegmentDraft;

extern PendingRow *make_pending_row(ItemPointer tid, Datum value, bool is_null);

extern SegmentDraft *segment_draft_create(void);
extern void segment_draft_pack_dictionary(SegmentDraft *draft);
extern bool segment_draft_has_room(const SegmentDraft *draft, size_t nrows, size_t nterms,
								   size_t npostings);
extern size_t segment_draft_size(const SegmentDraft *draft);
extern void segment_draft_add_row(SegmentDraft *draft, const PendingRow *row);
extern void segment_draft_add_segment(SegmentDraft *draft, Relation index,
									  const SegmentInfo *segment);
extern SegmentInfo segment_draft_write(SegmentDraft *draft, RunWriter *writer);

#endif
