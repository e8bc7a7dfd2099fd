/*
 * key.c
 *	  Names the data that the active snapshot sees in an image's sources.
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

#include "core/array.h"
#include "core/version.h"
#include "image/edits.h"
#include "image/key.h"

#define TRIGGER_PREFIX "~lexsem_"
#define TRIGGERS_PER_TABLE 2

typedef struct Token
{
	Str source;
	Str scope;
	int64 random;
	bool is_own;
} Token;

/* One transaction can write a trigger's row several times, so its id is not enough. */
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
	bool watched;      /* its triggers always fire */
	bool changed_here; /* this transaction wrote a trigger's row */
} SourceState;

/* What was read under the latest snapshot.  An idle server reads it once, not in every query. */
static struct
{
	bool valid;
	SnapshotStamp snapshot;
	uint64 generation;
	MemoryContext context;
	ARRAY_OF(Token) tokens;
	SourceState sources[NUM_TABLES];
} seen;

static TimestampTz last_warned_statement;

static void
forget_relation(Datum argument, Oid relid)
{
	for (int table = 0; table < NUM_TABLES; table++)
		if (!OidIsValid(relid) || seen.sources[table].relid == relid)
			seen.valid = false;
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
	if (seen.valid && seen.generation == edit_generation && !IsolationIsSerializable() &&
		memcmp(&seen.snapshot, &snapshot, sizeof(snapshot)) == 0)
		return;

	if (seen.context == NULL)
		seen.context =
			AllocSetContextCreate(TopMemoryContext, "lexsem tokens", ALLOCSET_SMALL_SIZES);
	seen.valid = false;
	MemoryContextReset(seen.context);
	memset(&seen.tokens, 0, sizeof(seen.tokens));
	memset(seen.sources, 0, sizeof(seen.sources));

	reader_open(&reader, TABLE_IMAGE_TOKENS, GetActiveSnapshot(), TOKEN_COLUMNS);
	while (reader_next(&reader))
	{
		caller = MemoryContextSwitchTo(seen.context);
		array_push(&seen.tokens,
				   (Token){str_copy(reader_str(&reader, 0)), str_copy(reader_str(&reader, 1)),
						   DatumGetInt64(reader_datum(&reader, 2)), token_is_own(reader.slot)});
		MemoryContextSwitchTo(caller);
	}
	seen.snapshot = snapshot;
	seen.generation = edit_generation;
	seen.valid = true;
}

/* Triggers are read under the query's snapshot too: one that was off for a while has a new xmin. */
static SourceState
read_source_state(Oid relid)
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
	state.watched = working == TRIGGERS_PER_TABLE;
	return state;
}

static void
warn_unwatched(Table table)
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
add_source(ImageKey *key, Table table, Oid relid, Str scope)
{
	SourceState *state = &seen.sources[table];
	Str name = str_from_cstring(table_name(table));
	bool edited = edits_touch(table, scope);
	int64 tokens = 0;

	if (state->relid != relid)
		*state = read_source_state(relid);
	key_add(key, &state->filenode, sizeof(state->filenode));
	key_add(key, state->trigger_versions, sizeof(state->trigger_versions));

	for (size_t i = 0; i < seen.tokens.count; i++)
	{
		const Token *token = &seen.tokens.items[i];

		if (str_equal(token->source, name) &&
			(token->scope.len == 0 || str_equal(token->scope, scope)))
		{
			tokens += token->random;
			edited |= token->is_own; /* all that a parallel worker has to go by */
		}
	}
	key_add(key, &tokens, sizeof(tokens));

	if (!state->watched)
	{
		if (!state->changed_here)
			warn_unwatched(table);
		tie_to_snapshot(key);
	}
	else if (edited || state->changed_here)
	{
		uint64 version[2] = {edit_generation, edits_version()};

		key->shareable = false;
		key_add(key, version, sizeof(version));
	}
}

/* Locks the sources, and raises an error unless the current user may read them all. */
ImageKey
key_for_sources(const ImageKind *kind, Str scope)
{
	ImageKey key = {.shareable = true};
	Oid relids[NUM_TABLES] = {0};

	/* Taking a lock that is held already would not bring news of a REVOKE. */
	AcceptInvalidationMessages();
	require_current_version();
	for (Table table = 0; table < NUM_TABLES; table++)
		if (kind->sources & TABLE_BIT(table))
		{
			relids[table] = table_oid(table);
			LockRelationOid(relids[table], AccessShareLock);
			table_require(table, relids[table], ACL_SELECT);
		}

	read_tokens();
	key_add(&key, kind->name, strlen(kind->name));
	key_add(&key, scope.data, scope.len);
	for (Table table = 0; table < NUM_TABLES; table++)
		if (OidIsValid(relids[table]))
			add_source(&key, table, relids[table], scope);
	return key;
}

/* Whether image_acquire() would pass its privilege checks. */
bool
image_is_readable(const ImageKind *kind)
{
	for (int i = 0; i < MAX_IMAGE_PARENTS && kind->parents[i]; i++)
		if (!image_is_readable(kind->parents[i]))
			return false;
	for (Table table = 0; table < NUM_TABLES; table++)
		if ((kind->sources & TABLE_BIT(table)) && !table_allows(table_oid(table), ACL_SELECT))
			return false;
	return true;
}
