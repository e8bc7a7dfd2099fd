/*
 * space.c
 *	  Builds the image of a space's words and counts.
 */
#include "postgres.h"

#include "pg/query.h"
#include "space/counter.h"
#include "space/space.h"

/*
 * Shifted PPMI (Levy and Goldberg, 2014) subtracts log(k) from each PMI. The larger the corpus, the
 * higher the PMI of a pair that met once by chance.  So k is the square root of the total count
 * over UNSHIFTED_TOTAL, limited to between 1 and MAX_SHIFT. Users store the resulting weights in
 * their vectors, so these numbers are fixed.
 */
#define UNSHIFTED_TOTAL 1e6
#define MAX_SHIFT 5

#define STRETCH_CELLS 32

typedef struct StoredWord
{
	uint32 key;
	uint32 number;
	Str word;
	WordFrequency frequency;
} StoredWord;

typedef struct SpaceBuild
{
	Space *space;
	ARRAY_OF(StoredWord) kept;
	ARRAY_OF(StoredWord) rare;
	uint32 last_number;
	uint32 *ids; /* by number; NO_ID for a word that was deleted */

	/* For putting a row into the order of the ids. */
	uint32 last_context; /* as it is stored */
	uint32 *contexts;    /* by stored context; zero for a word that was deleted */
	Counter counter;
	CountRow row;

	uint32 *context_words; /* by context: how many words have it */
} SpaceBuild;

#define ST_SORT sort_by_key
#define ST_ELEMENT_TYPE StoredWord
#define ST_COMPARE(a, b)                                                                           \
	((a)->key != (b)->key ? COMPARE((a)->key, (b)->key) : str_compare((a)->word, (b)->word))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

/* (word, key, number, count, documents) */
static void
read_word(void *state, QueryRow *row)
{
	SpaceBuild *build = state;
	const SpaceOptions *options = &build->space->definition.options;
	StoredWord word = {(uint32) row_int64(row, 1),
					   (uint32) row_int64(row, 2),
					   str_copy(row_str(row, 0)),
					   {row_int64(row, 3), row_int64(row, 4)}};

	if (word.key < 1 || word.key > MAX_WORD_NUMBER || word.number < 1 ||
		word.number > (uint32) options->last_word)
		counts_are_damaged();
	build->last_number = Max(build->last_number, word.number);
	if (word.frequency.count >= Max(options->min_count, 1))
		array_push(&build->kept, word);
	else
		array_push(&build->rare, word);
}

/* Gives the words their ids.  Those that are not kept follow in the order of their numbers. */
static void
place_words(SpaceBuild *build)
{
	Space *space = build->space;
	int64 ntexts = space->definition.options.documents;
	size_t count = build->kept.count + build->rare.count;

	space->nkept = build->kept.count;
	space->words = new_zeroed_array(SpaceWord, count);
	space->keys = new_array(uint32, space->nkept);
	space->frequencies = new_array(WordFrequency, space->nkept);
	strtab_init(&space->names, count);

	build->ids = new_id_array((size_t) build->last_number + 1);
	for (size_t i = 0; i < build->rare.count; i++)
		build->ids[build->rare.items[i].number] = i;
	if (space->nkept > 1)
		sort_by_key(build->kept.items, build->kept.count);
	for (uint32 id = 0; id < space->nkept; id++)
	{
		const StoredWord *word = &build->kept.items[id];
		int64 documents = Max(word->frequency.documents, 1);

		CHECK_FOR_INTERRUPTS();
		strtab_add(&space->names, word->word);
		space->keys[id] = word->key;
		space->frequencies[id] = word->frequency;
		space->words[id].idf = log((double) Max(ntexts, documents) / (double) documents);
	}
	for (uint32 number = 1; number <= build->last_number; number++)
	{
		CHECK_FOR_INTERRUPTS();
		if (build->ids[number] != NO_ID)
			build->ids[number] =
				strtab_add(&space->names, build->rare.items[build->ids[number]].word);
	}
	if (space_size(space) != count)
		counts_are_damaged();
	for (uint32 id = 0; id < space->nkept; id++)
		build->ids[build->kept.items[id].number] = id;
}

static void
place_contexts(SpaceBuild *build)
{
	Space *space = build->space;
	const SpaceOptions *options = &space->definition.options;
	bool by_text = options->context == CONTEXT_DOCUMENT;
	uint32 sides = options->context == CONTEXT_DIRECTIONAL ? 2 : 1;

	space->ncontexts = by_text ? (uint32) options->last_document : space->nkept * sides;
	space->contexts = new_zeroed_array(SpaceContext, space->ncontexts);
	space->context_keys = new_array(uint32, space->ncontexts);
	build->context_words = new_zeroed_array(uint32, space->ncontexts);
	for (uint32 i = 0; i < space->ncontexts; i++)
		space->context_keys[i] =
			1 + (by_text ? i : (space->keys[i / sides] - 1) * sides + i % sides);
	if (by_text)
		return;

	build->last_context = build->last_number * sides;
	build->contexts = new_zeroed_array(uint32, (size_t) build->last_context + 1);
	for (uint32 i = 0; i < build->last_context; i++)
		if (build->ids[i / sides + 1] != NO_ID)
			build->contexts[i + 1] = 1 + build->ids[i / sides + 1] * sides + i % sides;
	build->counter = counter_create((size_t) space_size(space) * sides + 1);
}

/*
 * Returns the row with ids in place of word numbers.  It skips contexts whose words are gone, which
 * release 0.1.0 could leave behind by removing a text that was never added.
 */
static const CountRow *
row_by_ids(SpaceBuild *build, const CountRow *stored)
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
add_to_totals(SpaceBuild *build, SpaceWord *word, const CountRow *row)
{
	Space *space = build->space;

	if (space->definition.options.context == CONTEXT_DOCUMENT)
		word->idf = log((double) Max(space->definition.options.documents, 1) / (double) row->count);
	for (size_t i = 0; i < row->count && row->items[i].context <= space->ncontexts; i++)
	{
		uint32 context = row->items[i].context - 1;

		if (row->items[i].count > 0)
		{
			word->total += (double) row->items[i].count;
			space->contexts[context].total += (double) row->items[i].count;
			build->context_words[context]++;
		}
	}
	space->total += word->total;
}

static void
add_row(void *state, uint32 number, const CountRow *row)
{
	SpaceBuild *build = state;
	Space *space = build->space;
	const SpaceOptions *options = &space->definition.options;
	uint32 id = number <= build->last_number ? build->ids[number] : NO_ID;
	SpaceWord *word;

	if (number > (uint32) options->last_word ||
		(options->context == CONTEXT_DOCUMENT &&
		 row->items[row->count - 1].context > space->ncontexts))
		counts_are_damaged();
	if (id == NO_ID)
		return;
	if (options->context != CONTEXT_DOCUMENT)
		row = row_by_ids(build, row);

	word = &space->words[id];
	word->first_stretch = space->stretches.count;
	for (size_t i = 0; i < row->count; i += STRETCH_CELLS)
	{
		Stretch stretch = {space->cells.count, i > 0 ? row->items[i - 1].context : 0};

		array_push(&space->stretches, stretch);
		row_encode(row->items + i, Min(row->count - i, STRETCH_CELLS), stretch.previous,
				   &space->cells);
		word->nstretches++;
		word->nkept_stretches += row->items[i].context <= space->ncontexts;
	}
	if (space_keeps(space, id))
		add_to_totals(build, word, row);
}

static void
build_space(void *view, Str name)
{
	Space *space = view;
	const SpaceOptions *options = &space->definition.options;
	SpaceBuild build = {space};

	space_read(name, &space->definition);

	/* lexsem._words gives a word whose counts were merged the frequency that those imply. */
	query_read_private(
		TABLE_VOCABULARY,
		"SELECT word, key, number, count, documents FROM lexsem._words WHERE space = $1",
		PARAMETERS(text_parameter(name)), read_word, &build);
	place_words(&build);
	place_contexts(&build);
	segments_read(name, false, add_row, &build);
	array_push(&space->stretches, (Stretch){space->cells.count});

	for (uint32 id = 0; id < space->ncontexts; id++)
	{
		SpaceContext *context = &space->contexts[id];

		if (context->total == 0)
			continue;
		context->factor = options->weighting == WEIGHTING_TFIDF
							  ? log((double) space->nkept / build.context_words[id])
							  : pow(context->total, options->smoothing);
		space->smoothed_total += context->factor;
	}
	space->shift = Max(1, Min(sqrt(space->total / UNSHIFTED_TOTAL), MAX_SHIFT));
}

static void
layout_space(Layout *layout, void *view)
{
	Space *space = view;

	layout_value(layout, space->definition.options);
	layout_growable(layout, space->definition.lexicon);
	strtab_layout(layout, &space->definition.stopwords);
	strtab_layout(layout, &space->names);
	layout_array(layout, space->words, space_size(space));
	layout_value(layout, space->nkept);
	layout_array(layout, space->keys, space->nkept);
	layout_array(layout, space->frequencies, space->nkept);
	layout_value(layout, space->ncontexts);
	layout_array(layout, space->contexts, space->ncontexts);
	layout_array(layout, space->context_keys, space->ncontexts);
	layout_value(layout, space->total);
	layout_value(layout, space->smoothed_total);
	layout_value(layout, space->shift);
	layout_growable(layout, space->stretches);
	layout_growable(layout, space->cells);
}

const ImageKind space_image = {
	.name = "space",
	.view_size = sizeof(Space),
	.sources =
		TABLE_BIT(TABLE_SPACES) | TABLE_BIT(TABLE_VOCABULARY) | TABLE_BIT(TABLE_COUNT_BLOCKS),
	.scoped = true,
	.build = build_space,
	.layout = layout_space,
};
