/*
 * marks.h
 *	  Finds the scores that are high enough.
 */
#ifndef LEXSEM_INDEX_MARKS_H
#define LEXSEM_INDEX_MARKS_H

/*
 * Sets bit i of "marks" if scores[i] >= needed, and clears it if not, for the 64-bit words from
 * "first" up to "end".
 */
extern void mark_scores(const int32 *scores, uint64 *marks, uint32 first, uint32 end, int32 needed);

#endif
