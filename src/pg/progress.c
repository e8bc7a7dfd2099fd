/*
 * progress.c
 *	  What a long-running function shows in the view lexsem.progress.
 *
 * Extensions cannot add a kind of progress, so this borrows COPY's, and marks it as ours in
 * parameters that COPY leaves alone.  The view knows these positions.
 */
#include "postgres.h"

#include "pgstat.h"

#include "pg/progress.h"

#define PARAM_DONE 15
#define PARAM_TOTAL 16
#define PARAM_PHASE 17 /* up to 24 characters, in three parameters */
#define PHASE_PARAMS 3

/* The total is zero if it is not known. */
void
progress_phase(const char *phase, int64 total)
{
	size_t len = strlen(phase);

	pgstat_progress_start_command(PROGRESS_COMMAND_COPY, InvalidOid);
	pgstat_progress_update_param(PARAM_TOTAL, total);
	for (size_t param = 0; param < PHASE_PARAMS; param++)
	{
		int64 packed = 0;

		for (size_t i = param * 8; i < param * 8 + 8; i++)
			packed = packed << 8 | (i < len ? phase[i] : ' ');
		pgstat_progress_update_param(PARAM_PHASE + (int) param, packed);
	}
}

void
progress_update(int64 done)
{
	pgstat_progress_update_param(PARAM_DONE, done);
}

void
progress_end(void)
{
	pgstat_progress_end_command();
}
