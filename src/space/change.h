/*
 * change.h
 *	  One call's change to a space's counts, which goes to the journal or to the large tables.
 */
#ifndef LEXSEM_SPACE_CHANGE_H
#define LEXSEM_SPACE_CHANGE_H

#include "space/vocabulary.h"

typedef struct SpaceChange
{
	Str space;
	SpaceDefinition definition;
	JournalWriter journal;
	Vocabulary vocabulary;
} SpaceChange;

extern void space_change_begin(SpaceChange *change, Str space);
extern void space_change_fold(SpaceChange *change);
extern void space_change_end(SpaceChange *change);

#endif
