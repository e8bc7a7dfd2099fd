/*
 * progress.h
 *	  What a long-running function shows in the view lexsem.progress.
 */
#ifndef LEXSEM_PG_PROGRESS_H
#define LEXSEM_PG_PROGRESS_H

extern void progress_phase(const char *phase, int64 total);
extern void progress_update(int64 done);
extern void progress_end(void);

#endif
