/*
 * edits.c
 *	  What this transaction has written to the images' sources, by table and by scope.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/memutils.h"

#include "image/edits.h"
#include "image/image.h"

/* This transaction's writes to one scope. */
typedef struct ScopeEdits
{
	uint64 tables;     /* their TABLE_BITs */
	uint64 with_token; /* cleared by a subtransaction's rollback, which may undo the tokens */
	CommandId last_command[NUM_TABLES];
	uint64 count[NUM_TABLES];
} ScopeEdits;

uint64 edit_generation;

/* This is in the transaction's memory, and zeroed until its first write. */
static struct
{
	Strtab scopes;
	ARRAY_OF(ScopeEdits) by_scope;
	SubTransactionId last_subtransaction;
} edits;

/* By table: the statements that have written a row and are still running. */
static int open_statements[NUM_TABLES];

static void
at_transaction_event(XactEvent event, void *argument)
{
	if (event == XACT_EVENT_PRE_COMMIT || event == XACT_EVENT_PARALLEL_PRE_COMMIT ||
		event == XACT_EVENT_PRE_PREPARE)
		return;

	/*
	 * A snapshot does not list its own transaction, so it may look the same after that has ended.
	 */
	if (TransactionIdIsValid(GetTopTransactionIdIfAny()))
		edit_generation++;
	lookup_epoch++;
	memset(&edits, 0, sizeof(edits));
}

static void
at_subtransaction_event(SubXactEvent event, SubTransactionId id, SubTransactionId parent,
						void *argument)
{
	if (event != SUBXACT_EVENT_ABORT_SUB)
		return;
	lookup_epoch++; /* locks were released */

	/* Ids ascend, so a write since this subtransaction began has its id or a later one. */
	if (edits.last_subtransaction < id)
		return;
	for (size_t i = 0; i < edits.by_scope.count; i++)
		edits.by_scope.items[i].with_token = 0;
	edit_generation++;
}

void
edits_init(void)
{
	RegisterXactCallback(at_transaction_event, NULL);
	RegisterSubXactCallback(at_subtransaction_event, NULL);
}

void
note_statement_begin(Table table)
{
	open_statements[table]++;
}

void
note_statement_end(Table table)
{
	open_statements[table]--;
}

/* Returns NULL if this transaction has written nothing in the scope. */
static ScopeEdits *
find_edits(Str scope)
{
	uint32 id = edits.by_scope.count > 0 ? strtab_id(&edits.scopes, scope) : NO_ID;

	return id == NO_ID ? NULL : &edits.by_scope.items[id];
}

/* Call this before each change to a row of the scope. */
void
note_edit(Table table, Str scope)
{
	ScopeEdits *found = find_edits(scope);

	if (found == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		if (edits.by_scope.count == 0)
			strtab_init(&edits.scopes, 0);
		array_reserve(&edits.by_scope, 1);
		strtab_add(&edits.scopes, scope);
		array_push(&edits.by_scope, (ScopeEdits){});
		MemoryContextSwitchTo(caller);
		found = find_edits(scope);
	}
	edits.last_subtransaction = GetCurrentSubTransactionId();
	found->tables |= TABLE_BIT(table);
	found->last_command[table] = GetCurrentCommandId(true);
	found->count[table]++;
	if (!(found->with_token & TABLE_BIT(table)))
		replace_token(table, scope);
	found->with_token |= TABLE_BIT(table);
}

/* The TABLE_BITs of the tables in which this transaction has written rows of the scope. */
uint64
tables_edited_in(Str scope)
{
	const ScopeEdits *found = find_edits(scope);

	return found ? found->tables : 0;
}

/*
 * Makes sure that every later statement gets a new command id.  A key that holds the current id
 * would otherwise match after a running statement has added more rows under that id.
 */
void
mark_command_used(void)
{
	if (!IsInParallelMode())
		(void) GetCurrentCommandId(true);
}

/*
 * Within one generation, identifies which of this transaction's writes to a scope the active
 * snapshot sees.  All snapshots that come after the last write share a version, and so an image.
 */
uint64
edits_version(Table table, Str scope)
{
	CommandId command = GetActiveSnapshot()->curcid;
	const ScopeEdits *found = find_edits(scope);

	if (found && open_statements[table] == 0 && command > found->last_command[table])
		return found->count[table] << 1;
	mark_command_used();
	return (uint64) command << 1 | 1;
}
