/*
 * version.c
 *	  Checks that the extension's SQL objects are those that this library was built for.
 *
 * Between the installation of a release's files and ALTER EXTENSION UPDATE, the new library meets
 * the old tables.  Whatever reads or writes them then asks for the update.  The types, their
 * indexes, plain SQL on the tables and pg_dump do not come here, and keep working.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_extension.h"
#include "commands/extension.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/version.h"

static bool version_is_current;

static void
forget_version(Datum argument, int cache, uint32 hash)
{
	version_is_current = false;
}

/*
 * Changes to pg_extension send no invalidations.  But every install, update and drop of the
 * extension changes some function, so watch pg_proc instead.
 */
void
version_init(void)
{
	CacheRegisterSyscacheCallback(PROCOID, forget_version, 0);
}

static char *
installed_version(void)
{
	Relation extensions = table_open(ExtensionRelationId, AccessShareLock);
	char *version;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;
	bool is_null;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("lexsem"));
	scan = systable_beginscan(extensions, ExtensionNameIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (!HeapTupleIsValid(tuple))
		ereport(ERROR,
				(errcode(ERRCODE_UNDEFINED_OBJECT), errmsg("extension \"lexsem\" does not exist")));
	version = TextDatumGetCString(
		heap_getattr(tuple, Anum_pg_extension_extversion, RelationGetDescr(extensions), &is_null));
	systable_endscan(scan);
	table_close(extensions, AccessShareLock);
	return version;
}

void
require_current_version(void)
{
	char *version;

	/* On the way from an older release, our own scripts run at the versions in between. */
	if (version_is_current ||
		(creating_extension && CurrentExtensionObject == get_extension_oid("lexsem", true)))
		return;
	version = installed_version();
	if (strcmp(version, LEXSEM_VERSION) != 0)
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("lexsem %s needs ALTER EXTENSION lexsem UPDATE in this database",
						LEXSEM_VERSION),
				 errdetail("The database has the tables and functions of version %s.", version),
				 errhint("The extension's owner can run that command.  If it has been run already, "
						 "reconnect.")));
	version_is_current = true;
}
