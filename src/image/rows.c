/*
 * rows.c
 *	  Reads the rows that belong in one image, by the indexes on "loaded" and "lexicon".
 *
 * A set of rows is a list of ranges of such an index.  So the time to read it follows its own size,
 * however many rows other layers and other lexicons have.
 */
#include "postgres.h"

#include "utils/fmgroids.h"

#include "image/rows.h"

/* What count_rows() assumes of a table that is read whole. */
#define ROWS_PER_BLOCK 80

#define KEYS_PER_RANGE 3

/* If "first" is NULL_STR, it has the rows without a lexicon. */
typedef struct RowRange
{
	bool loaded;
	Str first;
	Str last;
} RowRange;

typedef struct RowRanges
{
	ARRAY_OF(RowRange) ranges;
	size_t next;
} RowRanges;

static const Column no_columns[] = {{}};

void
open_by_lexicon(RowReader *reader, Table table, Snapshot snapshot, const Column *columns)
{
	TableIndex index = {table, psprintf("%s_by_lexicon", table_name(table)),
						COLUMNS({"loaded", COLUMN_BOOL}, {"lexicon", COLUMN_TEXT})};

	reader_open_index(reader, &index, KEYS_PER_RANGE, snapshot, columns);
}

static void
init_keys(ScanKey keys, bool loaded, int null_test)
{
	ScanKeyInit(&keys[0], 1, BTEqualStrategyNumber, F_BOOLEQ, BoolGetDatum(loaded));
	for (int i = 1; i < KEYS_PER_RANGE; i++)
		ScanKeyEntryInitialize(&keys[i], SK_ISNULL | null_test, 2, InvalidStrategy, InvalidOid,
							   InvalidOid, InvalidOid, 0);
}

void
seek_lexicons_after(RowReader *reader, bool loaded, Str lexicon)
{
	ScanKeyData keys[KEYS_PER_RANGE];

	init_keys(keys, loaded, SK_SEARCHNOTNULL);
	if (lexicon.data)
		ScanKeyInit(&keys[1], 2, BTGreaterStrategyNumber, F_TEXT_GT, str_to_datum(lexicon));
	reader_seek(reader, keys);
}

static void
seek_range(RowReader *reader, RowRange range)
{
	ScanKeyData keys[KEYS_PER_RANGE];

	init_keys(keys, range.loaded, SK_SEARCHNULL);
	if (range.first.data)
	{
		ScanKeyInit(&keys[1], 2, BTGreaterEqualStrategyNumber, F_TEXT_GE,
					str_to_datum(range.first));
		ScanKeyInit(&keys[2], 2, BTLessEqualStrategyNumber, F_TEXT_LE, str_to_datum(range.last));
	}
	reader_seek(reader, keys);
}

static bool
seek_next_range(RowReader *reader)
{
	RowRanges *state = reader->state;

	if (state->next == state->ranges.count)
		return false;
	seek_range(reader, state->ranges.items[state->next++]);
	return true;
}

static bool
is_english_root(const Lexicons *lexicons, uint32 id)
{
	return lexicons->facts.items[id].extends == NO_ID &&
		   chain_is_english((LexiconChain){lexicons, &id, 1});
}

/*
 * A base's list has only the roots that can give it rows.  The list is part of its key, which must
 * stay the same when a lexicon is added.
 */
static bool
takes_root(const ImageScope *scope, RowSet set, uint32 id)
{
	const LexiconFacts *facts = &scope->chain.lexicons->facts.items[id];

	if (set == ROWS_OF_ROOTS)
		return scope->layer != LAYER_BASE || facts->has_loaded_structure;
	return (scope->layer != LAYER_BASE || facts->loaded_senses > 0) &&
		   is_english_root(scope->chain.lexicons, id);
}

IdArray
row_set_lexicons(const ImageScope *scope, RowSet set)
{
	LexiconChain chain = scope->chain;
	const IdArray *roots = &chain.lexicons->roots;
	IdArray ids = {};

	/* The furthest comes first, so that its words get the same numbers in every layer. */
	for (uint32 i = chain.count; i-- > 0;)
		if (row_set_is_shared(set)
				? chain_facts(chain, i)->is_isolated && scope->layer != LAYER_BASE
				: set != ROWS_OF_ENGLISH || is_english_root(chain.lexicons, chain.ids[i]))
			array_push(&ids, chain.ids[i]);
	for (size_t i = 0; i < roots->count && (set == ROWS_OF_ROOTS || set == ROWS_OF_ENGLISH); i++)
		if (chain_position(chain, roots->items[i]) == NO_ID &&
			takes_root(scope, set, roots->items[i]))
			array_push(&ids, roots->items[i]);
	return ids;
}

/*
 * Adds the rows of some lexicons that belong to the layer, given whether a base has their loaded
 * ones.
 */
static void
add_ranges(RowRanges *state, Layer layer, bool is_in_base, Str first, Str last)
{
	if (layer == LAYER_WHOLE || is_in_base == (layer == LAYER_BASE))
		array_push(&state->ranges, (RowRange){true, first, last});
	if (layer != LAYER_BASE)
		array_push(&state->ranges, (RowRange){false, first, last});
}

void
open_rows(RowReader *reader, const ImageScope *scope, RowSet set, Table table,
		  const Column *columns)
{
	const Lexicons *lexicons = scope->chain.lexicons;
	IdArray listed = row_set_lexicons(scope, set);
	uint32 base = scope->layer == LAYER_OVERLAY ? base_position(scope->chain) : 0;
	RowRanges *state = palloc0(sizeof(RowRanges));

	if (!(scope->kind->rows[set] & TABLE_BIT(table)))
		elog(ERROR, "the %s image reads rows of lexsem.%s that are not among its sources",
			 scope->kind->name, table_name(table));
	for (size_t i = 0; i < lexicons->shared.count && row_set_is_shared(set); i++)
		add_ranges(state, scope->layer, true,
				   lexicon_name_of(lexicons, lexicons->shared.items[i].first),
				   lexicon_name_of(lexicons, lexicons->shared.items[i].last));
	if (row_set_is_shared(set) && table == TABLE_RELATIONS)
		add_ranges(state, scope->layer, true, NULL_STR, NULL_STR);
	for (size_t i = 0; i < listed.count; i++)
	{
		uint32 id = listed.items[i];

		CHECK_FOR_INTERRUPTS();
		add_ranges(state, scope->layer,
				   !lexicons->facts.items[id].is_isolated &&
					   chain_position(scope->chain, id) >= base,
				   lexicon_name_of(lexicons, id), lexicon_name_of(lexicons, id));
	}
	open_by_lexicon(reader, table, GetActiveSnapshot(), columns);
	reader->seek_next = seek_next_range;
	reader->state = state;
}

uint32
count_rows(const ImageScope *scope, uint32 most)
{
	const ImageKind *kind = scope->kind;
	uint64 count = 0;
	RowReader reader;

	for (Table table = 0; table < NUM_TABLES; table++)
	{
		/* An overlay leaves such a table to its base. */
		if ((own_sources(kind) & ~LAYERED_TABLES & TABLE_BIT(table)) &&
			scope->layer != LAYER_OVERLAY)
			count += (uint64) table_blocks(table) * ROWS_PER_BLOCK;
		for (RowSet set = 0; set < NUM_ROW_SETS && count < most; set++)
			if (kind->rows[set] & LAYERED_TABLES & TABLE_BIT(table))
			{
				open_rows(&reader, scope, set, table, no_columns);
				count += reader_count_entries(&reader, most - count);
				reader_close(&reader);
			}
	}
	return Min(count, most);
}

bool
lexicon_has_senses(Str lexicon, bool loaded, Snapshot snapshot)
{
	RowReader reader;
	bool found;

	open_by_lexicon(&reader, TABLE_SENSES, snapshot, no_columns);
	seek_range(&reader, (RowRange){loaded, lexicon, lexicon});
	found = reader_fetch(&reader);
	reader_close(&reader);
	return found;
}
