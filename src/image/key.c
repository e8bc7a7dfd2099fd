/*
 * key.c
 *	  Computes an image's key, which identifies the rows that the active snapshot sees in its
 *	  sources.
 *
 * The key is a 128-bit hash of the image's kind and scope and, for each source table, of its file
 * node, the versions of its triggers' catalog rows, and the tokens that cover the image's rows (see
 * tokens.c).  If this transaction has written those rows, or a trigger is disabled, the tokens do
 * not tell which are visible.  The key then covers the transaction's state too, and is not
 * shareable.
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
#include "port/pg_bitutils.h"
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
	uint64 epoch;
	MemoryContext context;
	Strtab scopes;
	ARRAY_OF(ScopeTokens) tokens; /* by scope */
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
refresh_cache(void)
{
	SnapshotStamp snapshot = active_snapshot_stamp();
	MemoryContext caller;

	/* A serializable transaction must do the reading itself, for the predicate locks. */
	if (cached.valid && cached.generation == edit_generation &&
		(cached.epoch == lookup_epoch || !IsolationIsSerializable()) &&
		memcmp(&cached.snapshot, &snapshot, sizeof(snapshot)) == 0)
		return;

	if (cached.context == NULL)
		cached.context =
			AllocSetContextCreate(TopMemoryContext, "lexsem tokens", ALLOCSET_DEFAULT_SIZES);
	cached.valid = false;
	MemoryContextReset(cached.context);
	memset(&cached.tokens, 0, sizeof(cached.tokens));
	memset(cached.sources, 0, sizeof(cached.sources));
	caller = MemoryContextSwitchTo(cached.context);
	strtab_init(&cached.scopes, 0);
	array_reserve(&cached.tokens, 1);
	MemoryContextSwitchTo(caller);
	cached.snapshot = snapshot;
	cached.generation = edit_generation;
	cached.epoch = lookup_epoch;
	cached.valid = true;
}

/* The result is valid until the next call. */
static const ScopeTokens *
tokens_of(KeyReader *reader, Str scope)
{
	uint32 id = strtab_id(&cached.scopes, scope);

	if (id == NO_ID)
	{
		ScopeTokens tokens = read_tokens(&reader->tokens, scope);

		array_reserve(&cached.tokens, 1);
		id = strtab_add(&cached.scopes, scope);
		array_push(&cached.tokens, tokens);
	}
	return &cached.tokens.items[id];
}

/* Closes the scan that the reader may have open.  It can be used again afterwards. */
void
key_reader_pause(KeyReader *reader)
{
	if (reader->tokens.relation)
		reader_close(&reader->tokens);
	reader->tokens.relation = NULL;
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

/* Removes the first table from a set of TABLE_BITs, and returns it. */
static inline Table
take_table(uint64 *tables)
{
	Table table = pg_rightmost_one_pos64(*tables);

	*tables &= *tables - 1;
	return table;
}

static void
add_tokens(ImageKey *key, KeyReader *reader, uint64 tables, Str scope)
{
	const ScopeTokens *tokens = tokens_of(reader, scope);
	uint64 sum = 0;

	/* A parallel worker has no list of edits, but sees its leader's tokens. */
	for (uint64 edited = (tables_edited_in(scope) | tokens->own) & tables; edited != 0;)
	{
		uint64 version[2] = {edit_generation, edits_version(take_table(&edited), scope)};

		key->shareable = false;
		key_add(key, version, sizeof(version));
	}
	while (tables != 0)
		sum += tokens->sums[take_table(&tables)];
	key_add(key, &sum, sizeof(sum));
}

/* Adds what can change a table's rows without a token. */
static void
add_source_state(ImageKey *key, Table table)
{
	const SourceState *state = &cached.sources[table];

	key_add(key, &state->filenode, sizeof(state->filenode));
	key_add(key, state->trigger_versions, sizeof(state->trigger_versions));
	if (!state->is_tracked)
	{
		if (!state->changed_here)
			warn_untracked(table);
		tie_to_snapshot(key);
	}
	else if (state->changed_here)
	{
		key->shareable = false;
		key_add(key, &edit_generation, sizeof(edit_generation));
	}
}

static void
add_row_set(ImageKey *key, KeyReader *reader, const ImageScope *scope, RowSet set)
{
	const Lexicons *lexicons = scope->chain.lexicons;
	uint64 tables = scope->kind->rows[set];
	IdArray listed;

	if (set == ROWS_THAT_NAME_LEXICONS)
	{
		add_tokens(key, reader, tables, ROWS_FOR_LIST);
		return;
	}
	if (row_set_is_shared(set))
	{
		uint64 shared = tables | TABLE_BIT(TABLE_LEXICONS);

		key_add(key, &lexicons->loaded_hash, sizeof(uint64));
		if (scope->layer != LAYER_BASE)
			key_add(key, &lexicons->undeclared_hash, sizeof(uint64));
		if (set == ROWS_TAGGED)
			add_tokens(key, reader, shared, ROWS_WITH_TAGS);
		if (set == ROWS_VISIBLE && scope->layer != LAYER_OVERLAY)
			add_tokens(key, reader, shared, structure_scope(true));
		if (set == ROWS_VISIBLE && scope->layer != LAYER_BASE)
			add_tokens(key, reader, shared, structure_scope(false));
	}

	listed = row_set_lexicons(scope, set);
	for (size_t i = 0; i < listed.count; i++)
	{
		Str name = lexicon_name_of(lexicons, listed.items[i]);

		CHECK_FOR_INTERRUPTS();
		key_add(key, name.data, name.len);
		add_tokens(key, reader, tables, lexicon_scope(name, true));
		if (scope->layer != LAYER_BASE)
			add_tokens(key, reader, tables, lexicon_scope(name, false));
	}
}

static bool
source_is_intact(Table table, bool raise_errors)
{
	if (cached.sources[table].replaced && raise_errors)
		ereport(ERROR,
				(errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				 errmsg("could not serialize access due to a concurrent rewrite of lexsem.%s",
						table_name(table)),
				 errdetail("It was truncated or rewritten after this query took its snapshot."),
				 errhint("Try again.  To replace a table's rows while others read it, use "
						 "DELETE rather than TRUNCATE.")));
	return !cached.sources[table].replaced;
}

/*
 * Locks the sources, and reads what is known of them into "cached".  If the current user may not
 * read one, or its rows are lost to the snapshot, this raises an error or returns false.
 */
static bool
open_sources(KeyReader *reader, const ImageKind *kind, bool raise_errors)
{
	uint64 tables = own_sources(kind) | TABLE_BIT(TABLE_IMAGE_TOKENS);

	/* The list of lexicons shows nothing of the other tables' rows. */
	uint64 shown = kind == &lexicons_image ? TABLE_BIT(TABLE_LEXICONS) : own_sources(kind);

	/* Taking a lock that is already held processes no invalidations, and would miss a REVOKE. */
	if (reader->locked == 0)
	{
		AcceptInvalidationMessages();
		require_current_version();
	}
	for (uint64 rest = tables & ~reader->locked; rest != 0;)
	{
		Table table = take_table(&rest);

		reader->relids[table] = table_oid(table);
		LockRelationOid(reader->relids[table], AccessShareLock);
	}
	reader->locked |= tables;
	for (uint64 rest = shown & ~reader->permitted; rest != 0;)
	{
		Table table = take_table(&rest);

		if (raise_errors)
			table_require(table, reader->relids[table], ACL_SELECT);
		else if (!table_allows(reader->relids[table], ACL_SELECT))
			return false;
	}
	reader->permitted |= shown;

	refresh_cache();
	while (tables != 0)
	{
		Table table = take_table(&tables);

		if (cached.sources[table].relid != reader->relids[table])
			cached.sources[table] = read_source_state(table, reader->relids[table]);
		if (!source_is_intact(table, raise_errors))
			return false;
	}
	return true;
}

/* Locks the sources, and raises an error unless the current user may read them all. */
ImageKey
key_for_sources(KeyReader *reader, const ImageScope *scope)
{
	const ImageKind *kind = scope->kind;
	uint64 place[2] = {scope->layer, chain_hash(scope->chain)};
	ImageKey key = {.shareable = true};

	key_add(&key, kind->name, strlen(kind->name));
	key_add(&key, scope->name.data, scope->name.len);
	key_add(&key, place, sizeof(place));
	if (own_sources(kind) == 0)
		return key;

	open_sources(reader, kind, true);
	key_add(&key, &cached.sources[TABLE_IMAGE_TOKENS].filenode, sizeof(Oid));
	for (uint64 tables = own_sources(kind); tables != 0;)
		add_source_state(&key, take_table(&tables));
	add_tokens(&key, reader, own_sources(kind), EVERY_ROW);
	if (scope->name.len > 0)
		add_tokens(&key, reader, kind->sources, scope->name);
	for (RowSet set = 0; set < NUM_ROW_SETS; set++)
		if (kind->rows[set] != 0)
			add_row_set(&key, reader, scope, set);
	return key;
}

/*
 * Like key_for_sources(), but for the sources of the image's ancestors too.  Two backends that get
 * the same shareable key need the same images.
 */
ImageKey
key_for_all_sources(KeyReader *reader, const ImageScope *scope)
{
	ImageKey key = key_for_sources(reader, scope);
	ImageScope parents[MAX_IMAGE_PARENTS];
	int count = parent_scopes(scope, parents);

	for (int i = 0; i < count; i++)
	{
		ImageKey parent = key_for_all_sources(reader, &parents[i]);

		key_add(&key, parent.hash, sizeof(parent.hash));
		key.shareable &= parent.shareable;
	}
	return key;
}

/* Whether image_acquire() would get as far as finding or building the image. */
bool
image_is_readable(const ImageKind *kind)
{
	KeyReader reader = {};

	for (int i = 0; kind->parents[i]; i++)
		if (!image_is_readable(kind->parents[i]))
			return false;
	return (kind->extent == EXTENT_DATABASE || open_sources(&reader, &lexicons_image, false)) &&
		   open_sources(&reader, kind, false);
}
