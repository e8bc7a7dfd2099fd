/*
 * stored.c
 *	  Builds and reads the image of a space's words and counts, as the large tables have them.
 */
#include "postgres.h"

#include "pg/query.h"
#include "space/counter.h"
#include "space/segments.h"
#include "space/stored.h"

#define STRETCH_CELLS 32

typedef struct NamedWord
{
	Str name;
	StoredWord word;
} NamedWord;

typedef struct StoredBuild
{
	StoredSpace *stored;
	ARRAY_OF(NamedWord) kept;
	ARRAY_OF(NamedWord) rare;
	uint32 last_document; /* the last one that has counts */

	/* For putting a row into the order of the ids. */
	uint32 last_context; /* as the segments number it */
	uint32 *contexts;    /* by those numbers; zero for a word that was deleted */
	Counter counter;
	CountRow row;
} StoredBuild;

#define ST_SORT sort_by_key
#define ST_ELEMENT_TYPE NamedWord
#define ST_COMPARE(a, b) compare_keys((a)->word.key, (a)->name, (b)->word.key, (b)->name)
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

/* (word, key, number, count, documents, implied) */
static void
read_word(void *state, QueryRow *row)
{
	StoredBuild *build = state;
	StoredSpace *stored = build->stored;
	const SpaceOptions *options = &stored->definition.options;
	StoredWord word = {(uint32) row_int64(row, 1), (uint32) row_int64(row, 2), row_int64(row, 3),
					   row_int64(row, 4), row_int64(row, 5)};
	NamedWord named = {str_copy(row_str(row, 0)), word};

	if (word.key < 1 || word.key > MAX_WORD_NUMBER || word.number < 1 ||
		word.number > (uint32) options->last_word)
		counts_are_damaged();
	stored->last_number = Max(stored->last_number, word.number);
	stored->has_merged |= word.implied > 0;
	if (reaches_min_count(options, &word))
		array_push(&build->kept, named);
	else
		array_push(&build->rare, named);
}

static void
add_word(StoredSpace *stored, const NamedWord *named)
{
	uint32 id = strtab_add(&stored->names, named->name);

	CHECK_FOR_INTERRUPTS();
	stored->words[id] = named->word;
}

/* Gives the words their ids. */
static void
place_words(StoredBuild *build)
{
	StoredSpace *stored = build->stored;
	size_t count = build->kept.count + build->rare.count;

	stored->nkept = build->kept.count;
	stored->words = new_array(StoredWord, count);
	strtab_init(&stored->names, count);
	if (stored->nkept > 1)
		sort_by_key(build->kept.items, build->kept.count);
	for (uint32 id = 0; id < stored->nkept; id++)
		add_word(stored, &build->kept.items[id]);

	stored->ids = new_id_array((size_t) stored->last_number + 1);
	for (size_t i = 0; i < build->rare.count; i++)
		stored->ids[build->rare.items[i].word.number] = i;
	for (uint32 number = 1; number <= stored->last_number; number++)
		if (stored->ids[number] != NO_ID)
			add_word(stored, &build->rare.items[stored->ids[number]]);
	if (strtab_count(&stored->names) != count)
		counts_are_damaged();
	for (uint32 id = 0; id < count; id++)
		stored->ids[stored->words[id].number] = id;
}

static void
place_contexts(StoredBuild *build)
{
	StoredSpace *stored = build->stored;
	const SpaceOptions *options = &stored->definition.options;
	ContextKind kind = options->context;

	stored->ncontexts = count_contexts(options, stored->nkept);
	stored->word_margins = new_zeroed_array(Margin, stored->nkept);
	stored->context_margins = new_zeroed_array(Margin, stored->ncontexts);
	if (kind == CONTEXT_DOCUMENT)
		return;

	build->last_context = count_contexts(options, stored->last_number);
	build->contexts = new_zeroed_array(uint32, (size_t) build->last_context + 1);
	for (uint32 context = 1; context <= build->last_context; context++)
		build->contexts[context] =
			context_for(kind, context, stored->ids[context_word(kind, context) + 1]);
	build->counter =
		counter_create((size_t) count_contexts(options, strtab_count(&stored->names)) + 1);
}

/*
 * Returns the row with ids in place of word numbers.  It skips contexts whose words are gone.  The
 * journal cancels their counts, unless release 0.1.0 left them by removing a text that was never
 * added.
 */
static const CountRow *
row_by_ids(StoredBuild *build, const CountRow *stored)
{
	Counter counter = build->counter; /* a copy, so that its members can stay in registers */

	for (size_t i = 0; i < stored->count && stored->items[i].context <= build->last_context; i++)
	{
		uint32 context = build->contexts[stored->items[i].context];

		if (context != 0 && stored->items[i].count != 0)
			counter_add(&counter, context, stored->items[i].count);
	}
	counter_drain(&counter, &build->row);
	return &build->row;
}

static void
add_to_margins(StoredSpace *stored, uint32 word, const CountRow *row)
{
	Margin margin = {};

	for (size_t i = 0; i < row->count && row->items[i].context <= stored->ncontexts; i++)
	{
		CountCell cell = row->items[i];

		if (cell.count > 0)
		{
			margin.total += cell.count;
			margin.cells++;
			stored->context_margins[cell.context - 1].total += cell.count;
			stored->context_margins[cell.context - 1].cells++;
		}
	}
	stored->word_margins[word] = margin;
}

static void
add_row(void *state, uint32 number, const CountRow *row)
{
	StoredBuild *build = state;
	StoredSpace *stored = build->stored;
	const SpaceOptions *options = &stored->definition.options;
	uint32 id = number <= stored->last_number ? stored->ids[number] : NO_ID;
	StoredWord *word;

	if (options->context == CONTEXT_DOCUMENT)
		build->last_document = Max(build->last_document, row->items[row->count - 1].context);
	if (number > (uint32) options->last_word ||
		build->last_document > (uint32) options->last_document)
		counts_are_damaged();
	if (id == NO_ID)
		return;
	if (options->context != CONTEXT_DOCUMENT)
		row = row_by_ids(build, row);

	word = &stored->words[id];
	word->first_stretch = stored->stretches.count;
	for (size_t i = 0; i < row->count; i += STRETCH_CELLS)
	{
		Stretch stretch = {stored->cells.count, i > 0 ? row->items[i - 1].context : 0};

		array_push(&stored->stretches, stretch);
		row_encode(row->items + i, Min(row->count - i, STRETCH_CELLS), stretch.previous,
				   &stored->cells);
		word->nstretches++;
		word->nkept_stretches += row->items[i].context <= stored->ncontexts;
	}
	if (id < stored->nkept)
		add_to_margins(stored, id, row);
}

static void
build_stored(void *view, const ImageScope *scope)
{
	Str name = scope->name;
	StoredSpace *stored = view;
	StoredBuild build = {stored};

	space_read(name, &stored->definition);
	query_read_private(
		TABLE_VOCABULARY,
		"SELECT word, key, coalesce(number, key), count, v.documents,"
		" lexsem._implied_count(merged, context, window_size, decay)"
		" FROM lexsem.vocabulary v JOIN lexsem.spaces USING (space) WHERE space = $1",
		PARAMETERS(text_parameter(name)), read_word, &build);
	place_words(&build);
	place_contexts(&build);
	segments_read(name, false, add_row, &build);
	array_push(&stored->stretches, (Stretch){stored->cells.count});

	/* The image also serves older snapshots, which see fewer documents in the journal. */
	if (stored->definition.options.context == CONTEXT_DOCUMENT)
		stored->ncontexts = build.last_document;
}

static void
layout_stored(Layout *layout, void *view)
{
	StoredSpace *stored = view;

	space_definition_layout(layout, &stored->definition);
	strtab_layout(layout, &stored->names);
	layout_array(layout, stored->words, strtab_count(&stored->names));
	layout_value(layout, stored->nkept);
	layout_value(layout, stored->last_number);
	layout_array(layout, stored->ids, (size_t) stored->last_number + 1);
	layout_value(layout, stored->ncontexts);
	layout_value(layout, stored->has_merged);
	layout_array(layout, stored->word_margins, stored->nkept);
	layout_array(layout, stored->context_margins, stored->ncontexts);
	layout_growable(layout, stored->stretches);
	layout_growable(layout, stored->cells);
}

/* An update of a space's totals is no change to this image; see sql/98_new_tables.sql. */
const ImageKind stored_image = {
	.name = "counts",
	.view_size = sizeof(StoredSpace),
	.sources =
		TABLE_BIT(TABLE_SPACES) | TABLE_BIT(TABLE_VOCABULARY) | TABLE_BIT(TABLE_COUNT_BLOCKS),
	.is_named = true,
	.build = build_stored,
	.layout = layout_stored,
};

/* Replaces the row's contents with the cells of the stretches. */
void
stored_row(const StoredSpace *stored, StretchRange range, CountRow *row)
{
	const uint8 *cells = (const uint8 *) stored->cells.items;
	const Stretch *first = stored->stretches.items + range.first;

	row_decode((ByteCursor){cells + first->start, cells + first[range.count].start},
			   first->previous, row);
}

/* The count that the stretches have for a context, or zero. */
int64
stored_count(const StoredSpace *stored, StretchRange range, uint32 context)
{
	const uint8 *cells = (const uint8 *) stored->cells.items;
	const Stretch *stretch = stored->stretches.items + range.first;

	if (range.count == 0 || context > stored->ncontexts)
		return 0;
	for (size_t count = range.count; count > 1; count -= count / 2)
		stretch += stretch[count / 2].previous < context ? count / 2 : 0;
	return row_find((ByteCursor){cells + stretch[0].start, cells + stretch[1].start},
					stretch->previous, context);
}
