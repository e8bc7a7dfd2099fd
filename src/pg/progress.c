/*
 * progress.c
 *	  Reports the progress of a long-running function to the view lexsem.progress.
 *
 * An extension cannot add a kind of progress report, so this reports as a COPY, and uses only
 * parameters that COPY leaves at zero.  The view, in sql/80_images.sql, reads the same positions.
 */
#include "postgres.h"

#include "pgstat.h"

#include "pg/progress.h"

#define PARAM_DONE 15
#define PARAM_TOTAL 16
#define PARAM_PHASE 17 /* up to 24 characters, in three parameters */
#define PHASE_PARAMS 3

/* Starts a phase that has "total" steps.  Pass zero if their number is not known. */
void
progress_phase(const char *phase, int64 total)
{
	size_t len = strlen(phase);

	Assert(len <= PHASE_PARAMS * sizeof(int64));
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
