/*
 * marks.h
 *	  Finds the scores that are high enough.
 */
#ifndef LEXSEM_INDEX_MARKS_H
#define LEXSEM_INDEX_MARKS_H

/* Fills the words of "marks" from first to end with a bit for each score that reaches "needed". */
extern void mark_scores(const int32 *scores, uint64 *marks, uint32 first, uint32 end, int32 needed);

#endif
