/*
 * assertions.c
 *	  Lets a lexsem that was compiled with assertions load into a server that was not.
 *
 * Neither Debian nor conda-forge packages a server with assertions.  Every server has the function
 * that reports a failed one, but PostgreSQL 18's headers also call a check that only such a server
 * has.  It checks the server's own data, so it can do nothing here.
 */
#include "postgres.h"

#include "access/tupdesc.h"

#if PG_VERSION_NUM >= 180000
void
verify_compact_attribute(TupleDesc desc, int column)
{
}
#endif
