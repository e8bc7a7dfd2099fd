/*
 * worker.c
 *	  Builds large images in a background worker, so that a cancelled query loses no work.
 *
 * A backend that misses a large image starts a worker for the image that its query asked for, and
 * waits.  The worker builds that image and all its ancestors, and publishes them as any backend
 * would.  If the query is cancelled, the worker goes on, and a later query finds the files.
 *
 * Nothing depends on the worker's success.  Once it has ended, or if none can be had, the backend
 * builds whatever is still missing.  So the worker simply gives up if it meets an error, has
 * to wait for a lock, or sees other rows than the backend does.
 *
 * A lock on the request keeps other backends from starting a second worker.  The worker and the
 * backend that started it hold it in share mode.  Others poll until they can have it alone.
 */
#include "postgres.h"

#include "access/xact.h"
#include "pgstat.h"
#include "postmaster/bgworker.h"
#include "storage/latch.h"
#include "storage/lock.h"
#include "tcop/tcopprot.h"
#include "utils/guc.h"

#include "image/worker.h"

/* Smaller sources compile in about the time that it takes to start a worker. */
#define MIN_SOURCE_BYTES (1024 * 1024)

/* The lock's holder may be waiting for the worker, which the deadlock detector cannot see. */
#define WORKER_LOCK_TIMEOUT "100ms"

#define POLL_MS 2

typedef struct BuildRequest
{
	uint64 sources[2]; /* the hash from key_for_all_sources() */
	Oid database;
	Oid user;
	int cache_size;
	uint8 name_len;
	uint8 lexicon_len;
	bool is_base;
	char kind[17];
	char names[80]; /* the image's own, and then its lexicon's */
} BuildRequest;

static_assert(sizeof(BuildRequest) <= BGW_EXTRALEN, "a request must fit in bgw_extra");

static LOCKTAG
request_lock(const BuildRequest *request)
{
	return (LOCKTAG){request->database,
					 (uint32) request->sources[0],
					 (uint32) request->sources[1],
					 0,
					 LOCKTAG_USERLOCK,
					 USER_LOCKMETHOD};
}

static bool
is_image_worker(void)
{
	return MyBgworkerEntry &&
		   strcmp(MyBgworkerEntry->bgw_function_name, "lexsem_image_worker") == 0;
}

/* Whether an image is worth a worker.  The caller has locked its sources and its ancestors'. */
bool
build_needs_worker(const ImageKind *kind)
{
	uint64 sources = image_sources(kind);
	uint64 blocks = 0;

#ifdef LEXSEM_FIT
	/* The parameters that are being fitted are set in this process alone. */
	sources = 0;
#endif
	for (Table table = 0; table < NUM_TABLES; table++)
		if (sources & TABLE_BIT(table))
			blocks += table_blocks(table);
	return blocks >= MIN_SOURCE_BYTES / BLCKSZ && setting_image_cache_size > 0 &&
		   !is_image_worker();
}

static void
start_worker_and_wait(const BuildRequest *request)
{
	BackgroundWorker worker = {
		.bgw_type = "lexsem image builder",
		.bgw_flags = BGWORKER_SHMEM_ACCESS | BGWORKER_BACKEND_DATABASE_CONNECTION,
		.bgw_start_time = BgWorkerStart_ConsistentState,
		.bgw_restart_time = BGW_NEVER_RESTART,
		.bgw_library_name = "lexsem",
		.bgw_function_name = "lexsem_image_worker",
		.bgw_notify_pid = MyProcPid,
	};
	BackgroundWorkerHandle *handle;

	snprintf(worker.bgw_name, BGW_MAXLEN, "%s for %s", worker.bgw_type, request->kind);
	memcpy(worker.bgw_extra, request, sizeof(*request));
	if (RegisterDynamicBackgroundWorker(&worker, &handle))
		(void) WaitForBackgroundWorkerShutdown(handle);
}

static ImageKey
sources_key(const ImageScope *scope)
{
	KeyReader reader = {};
	ImageKey key = key_for_all_sources(&reader, scope);

	key_reader_pause(&reader);
	return key;
}

/*
 * Has a worker build an image and its ancestors, and returns when it has ended, whether it
 * succeeded or not.  Returns false at once if the image cannot be shared.
 */
bool
build_in_worker(const ImageScope *scope)
{
	ImageName name = name_of_scope(scope);
	ImageKey key = sources_key(scope);
	BuildRequest request = {{key.hash[0], key.hash[1]},
							MyDatabaseId,
							GetUserId(),
							setting_image_cache_size,
							name.name.len,
							name.lexicon.len,
							name.is_base};
	LOCKTAG lock = request_lock(&request);
	bool has_waited = false;

	if (!key.shareable || name.name.len + name.lexicon.len >= (int) sizeof(request.names))
		return false;
	strlcpy(request.kind, scope->kind->name, sizeof(request.kind));
	snprintf(request.names, sizeof(request.names), "%.*s%.*s", name.name.len, name.name.data,
			 name.lexicon.len, name.lexicon.data);

	for (; LockAcquire(&lock, ExclusiveLock, false, true) == LOCKACQUIRE_NOT_AVAIL;
		 has_waited = true)
	{
		(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, POLL_MS,
						 PG_WAIT_EXTENSION);
		ResetLatch(MyLatch);
		CHECK_FOR_INTERRUPTS();
	}
	(void) LockAcquire(&lock, ShareLock, false, false);
	LockRelease(&lock, ExclusiveLock, false);
	if (!has_waited)
		start_worker_and_wait(&request);
	LockRelease(&lock, ShareLock, false);
	return true;
}

static void
build_as_requested(const BuildRequest *request, const ImageKind *kind)
{
	ImageName name = {kind,
					  {request->names, request->name_len},
					  {request->names + request->name_len, request->lexicon_len},
					  request->is_base};
	const Lexicons *lexicons = NULL;
	ImageScope scope;
	LOCKTAG lock = request_lock(request);
	ImageKey key;

	StartTransactionCommand();
	SetUserIdAndSecContext(request->user,
						   SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
	(void) LockAcquire(&lock, ShareLock, false, false);
	PushActiveSnapshot(GetTransactionSnapshot());
	pgstat_report_activity(STATE_RUNNING, psprintf("building the %s image", kind->name));
	if (kind->extent != EXTENT_DATABASE)
		lexicons = image_view(image_acquire((ImageName){&lexicons_image}));
	scope = scope_of(name, lexicons);
	key = sources_key(&scope);
	if (memcmp(key.hash, request->sources, sizeof(key.hash)) == 0)
		image_release(image_acquire(name));
}

/* The worker's main function. */
void
run_image_worker(KindFinder *find_kind)
{
	BuildRequest request;
	const ImageKind *kind;

	memcpy(&request, MyBgworkerEntry->bgw_extra, sizeof(request));
	kind = find_kind(request.kind);
	pqsignal(SIGTERM, die);
	BackgroundWorkerUnblockSignals();
	SetConfigOption("lock_timeout", WORKER_LOCK_TIMEOUT, PGC_SUSET, PGC_S_OVERRIDE);
	SetConfigOption("default_transaction_isolation", "read committed", PGC_SUSET, PGC_S_OVERRIDE);

	/* The user may have no right to log in, so the worker becomes that user only afterwards. */
	BackgroundWorkerInitializeConnectionByOid(request.database, InvalidOid, 0);
	setting_image_cache_size = request.cache_size;

	PG_TRY();
	{
		if (kind != NULL)
			build_as_requested(&request, kind);
	}
	PG_CATCH();
	{
		/* If the fault lasts, the backend that builds the image itself will report it. */
		FlushErrorState();
	}
	PG_END_TRY();
	AbortOutOfAnyTransaction(); /* it wrote nothing */
}
