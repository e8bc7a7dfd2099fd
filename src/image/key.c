/*
 * key.c
 *	  Computes an image's key, which identifies the rows that the active snapshot sees in its
 *	  sources.
 *
 * The key is a 128-bit hash of the image's kind and scope and, for each source table, of its file
 * node, the versions of its triggers' catalog rows, and the sum of its tokens (see edits.c).  If
 * this transaction has written the table, or a trigger is disabled, the tokens do not tell which
 * rows are visible.  The key then covers the transaction's state too, and is not shareable.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_class.h"
#include "catalog/pg_trigger.h"
#include "commands/trigger.h"
#include "common/hashfn.h"
#include "storage/lmgr.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "image/edits.h"
#include "image/key.h"
#include "image/rewrites.h"
#include "pg/version.h"
#include "util/array.h"

#define TRIGGERS_PER_TABLE 2

typedef struct VersionToken
{
	Str source;
	Str scope;
	int64 random;
	bool is_own;
} VersionToken;

/*
 * Identifies a version of a pg_trigger row.  xmin alone would not, because one transaction can
 * update the row several times.
 */
typedef struct TriggerVersion
{
	TransactionId xmin;
	BlockNumber block;
	uint32 offset;
} TriggerVersion;

/* What the catalogs say about a source. */
typedef struct SourceState
{
	Oid relid; /* invalid until it has been read */
	Oid filenode;
	TriggerVersion trigger_versions[TRIGGERS_PER_TABLE];
	bool is_tracked;   /* its triggers always fire */
	bool changed_here; /* this transaction wrote a trigger's row */
	bool replaced;     /* it has lost the rows that the snapshot should see */
} SourceState;

/*
 * The tokens and catalog rows that were read under the most recent snapshot.  While nothing is
 * written on the server, snapshots stay equal, and queries reuse this.
 */
static struct
{
	bool valid;
	SnapshotStamp snapshot;
	uint64 generation;
	MemoryContext context;
	ARRAY_OF(VersionToken) tokens;
	SourceState sources[NUM_TABLES];
} cached;

static TimestampTz last_warned_statement;

static void
forget_relation(Datum argument, Oid relid)
{
	for (int table = 0; table < NUM_TABLES; table++)
		if (!OidIsValid(relid) || cached.sources[table].relid == relid)
			cached.valid = false;
}

void
keys_init(void)
{
	CacheRegisterRelcacheCallback(forget_relation, 0);
}

void
key_add(ImageKey *key, const void *data, size_t size)
{
	key->hash[0] = hash_bytes_extended(data, (int) size, key->hash[0] + 1);
	key->hash[1] = hash_bytes_extended(data, (int) size, ~key->hash[1]);
}

static void
read_tokens(void)
{
	SnapshotStamp snapshot = active_snapshot_stamp();
	MemoryContext caller;
	RowReader reader;

	/* A serializable transaction must do the reading itself, for the predicate locks. */
	if (cached.valid && cached.generation == edit_generation && !IsolationIsSerializable() &&
		memcmp(&cached.snapshot, &snapshot, sizeof(snapshot)) == 0)
		return;

	if (cached.context == NULL)
		cached.context =
			AllocSetContextCreate(TopMemoryContext, "lexsem tokens", ALLOCSET_SMALL_SIZES);
	cached.valid = false;
	MemoryContextReset(cached.context);
	memset(&cached.tokens, 0, sizeof(cached.tokens));
	memset(cached.sources, 0, sizeof(cached.sources));

	reader_open(&reader, TABLE_IMAGE_TOKENS, GetActiveSnapshot(), TOKEN_COLUMNS);
	while (reader_next(&reader))
	{
		caller = MemoryContextSwitchTo(cached.context);
		array_push(&cached.tokens, (VersionToken){str_copy(reader_str(&reader, 0)),
												  str_copy(reader_str(&reader, 1)),
												  DatumGetInt64(reader_datum(&reader, 2)),
												  row_is_own(reader.slot)});
		MemoryContextSwitchTo(caller);
	}
	cached.snapshot = snapshot;
	cached.generation = edit_generation;
	cached.valid = true;
}

/*
 * Reads a source's catalog rows.  Its triggers are read under the query's snapshot: one that was
 * disabled for a while has a new row version, which changes the key.
 */
static SourceState
read_source_state(Table table, Oid relid)
{
	SourceState state = {.relid = relid};
	Relation triggers = table_open(TriggerRelationId, AccessShareLock);
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relid));
	int working = 0;
	ScanKeyData key;
	SysScanDesc scan;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for relation %u", relid);
	state.filenode = ((Form_pg_class) GETSTRUCT(tuple))->relfilenode;
	state.replaced = table_was_replaced(table, tuple);
	ReleaseSysCache(tuple);

	ScanKeyInit(&key, Anum_pg_trigger_tgrelid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(relid));
	scan =
		systable_beginscan(triggers, TriggerRelidNameIndexId, true, GetActiveSnapshot(), 1, &key);
	while (HeapTupleIsValid(tuple = systable_getnext(scan)))
	{
		Form_pg_trigger trigger = (Form_pg_trigger) GETSTRUCT(tuple);
		TransactionId xmin = HeapTupleHeaderGetRawXmin(tuple->t_data);

		if (!str_starts_with(str_from_cstring(NameStr(trigger->tgname)), STR(TRIGGER_PREFIX)))
			continue;
		state.changed_here |= TransactionIdIsCurrentTransactionId(xmin);
		if (trigger->tgenabled == TRIGGER_FIRES_ALWAYS && working < TRIGGERS_PER_TABLE)
			state.trigger_versions[working++] =
				(TriggerVersion){xmin, ItemPointerGetBlockNumber(&tuple->t_self),
								 ItemPointerGetOffsetNumber(&tuple->t_self)};
	}
	systable_endscan(scan);
	table_close(triggers, AccessShareLock);
	state.is_tracked = working == TRIGGERS_PER_TABLE;
	return state;
}

static void
warn_untracked(Table table)
{
	if (last_warned_statement == GetCurrentStatementStartTimestamp())
		return;
	last_warned_statement = GetCurrentStatementStartTimestamp();
	ereport(WARNING, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
					  errmsg("lexsem's triggers on table %s do not always fire", table_name(table)),
					  errdetail("Answers are right, but every query compiles the tables again."),
					  errhint("Run SELECT lexsem.repair().")));
}

/* Edits may have gone unnoticed, so the key holds for the active snapshot alone. */
static void
tie_to_snapshot(ImageKey *key)
{
	SnapshotStamp snapshot = active_snapshot_stamp();

	mark_command_used();
	key->shareable = false;
	key_add(key, &snapshot, sizeof(snapshot));
	key_add(key, &lookup_epoch, sizeof(lookup_epoch));
}

static void
add_source(ImageKey *key, Table table, Str scope)
{
	const SourceState *state = &cached.sources[table];
	Str name = str_from_cstring(table_name(table));
	bool edited = edits_touch(table, scope);
	int64 tokens = 0;

	key_add(key, &state->filenode, sizeof(state->filenode));
	key_add(key, state->trigger_versions, sizeof(state->trigger_versions));

	for (size_t i = 0; i < cached.tokens.count; i++)
	{
		const VersionToken *token = &cached.tokens.items[i];

		if (str_equal(token->source, name) &&
			(token->scope.len == 0 || str_equal(token->scope, scope)))
		{
			tokens += token->random;
			edited |= token->is_own; /* a parallel worker has no list of edits */
		}
	}
	key_add(key, &tokens, sizeof(tokens));

	if (!state->is_tracked)
	{
		if (!state->changed_here)
			warn_untracked(table);
		tie_to_snapshot(key);
	}
	else if (edited || state->changed_here)
	{
		uint64 version[2] = {edit_generation, edits_version(table)};

		key->shareable = false;
		key_add(key, version, sizeof(version));
	}
}

/*
 * Locks the sources, and reads what is known of them into "cached".  If the current user may not
 * read one, or its rows are lost to the snapshot, this raises an error or returns false.
 */
static bool
open_sources(const ImageKind *kind, bool raise_errors)
{
	Oid relids[NUM_TABLES] = {};

	/* Taking a lock that is already held processes no invalidations, and would miss a REVOKE. */
	AcceptInvalidationMessages();
	require_current_version();
	for (Table table = 0; table < NUM_TABLES; table++)
		if (kind->sources & TABLE_BIT(table))
		{
			relids[table] = table_oid(table);
			LockRelationOid(relids[table], AccessShareLock);
			if (raise_errors)
				table_require(table, relids[table], ACL_SELECT);
			else if (!table_allows(relids[table], ACL_SELECT))
				return false;
		}
	relids[TABLE_IMAGE_TOKENS] = table_oid(TABLE_IMAGE_TOKENS);
	LockRelationOid(relids[TABLE_IMAGE_TOKENS], AccessShareLock);

	read_tokens();
	for (Table table = 0; table < NUM_TABLES; table++)
	{
		if (!OidIsValid(relids[table]))
			continue;
		if (cached.sources[table].relid != relids[table])
			cached.sources[table] = read_source_state(table, relids[table]);
		if (cached.sources[table].replaced && raise_errors)
			ereport(ERROR,
					(errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
					 errmsg("could not serialize access due to a concurrent rewrite of lexsem.%s",
							table_name(table)),
					 errdetail("It was truncated or rewritten after this query took its snapshot."),
					 errhint("Try again.  To replace a table's rows while others read it, use "
							 "DELETE rather than TRUNCATE.")));
		if (cached.sources[table].replaced)
			return false;
	}
	return true;
}

/* Locks the sources, and raises an error unless the current user may read them all. */
ImageKey
key_for_sources(const ImageKind *kind, Str scope)
{
	ImageKey key = {.shareable = true};

	open_sources(kind, true);
	key_add(&key, kind->name, strlen(kind->name));
	key_add(&key, scope.data, scope.len);
	key_add(&key, &cached.sources[TABLE_IMAGE_TOKENS].filenode, sizeof(Oid));
	for (Table table = 0; table < NUM_TABLES; table++)
		if (kind->sources & TABLE_BIT(table))
			add_source(&key, table, scope);
	return key;
}

/*
 * Like key_for_sources(), but for the sources of the image's ancestors too.  Two backends that get
 * the same shareable key need the same images.
 */
ImageKey
key_for_all_sources(const ImageKind *kind, Str scope)
{
	ImageKey key = key_for_sources(kind, kind->scoped ? scope : STR(""));

	for (int i = 0; i < MAX_IMAGE_PARENTS && kind->parents[i]; i++)
	{
		ImageKey parent = key_for_all_sources(kind->parents[i], scope);

		key_add(&key, parent.hash, sizeof(parent.hash));
		key.shareable &= parent.shareable;
	}
	return key;
}

/* The TABLE_BITs of the image's own sources, and of those of its ancestors. */
uint64
image_sources(const ImageKind *kind)
{
	uint64 tables = kind->sources;

	for (int i = 0; i < MAX_IMAGE_PARENTS && kind->parents[i]; i++)
		tables |= image_sources(kind->parents[i]);
	return tables;
}

/* Whether image_acquire() would get as far as finding or building the image. */
bool
image_is_readable(const ImageKind *kind)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && kind->parents[i]; i++)
		if (!image_is_readable(kind->parents[i]))
			return false;
	return open_sources(kind, false);
}
