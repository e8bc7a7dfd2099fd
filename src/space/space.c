/*
 * space.c
 *	  Builds the image of a space from the image of its large tables and from its journal.
 *
 * This image is built again after every change, so it holds none of the stored counts.  It has a
 * few numbers for each kept word and context, and for each word a patch to add to its stored row.
 * The work is in proportion to the journal and to the number of kept words and contexts.
 *
 * The journal can take a word across min_count, in either direction.  All the stored counts of such
 * a word, as a word and as a context, then enter or leave the totals.  Those that enter go into the
 * patches.  The kept words are numbered afresh, so that nothing shows what is in the journal.
 *
 * In this file a "stored id" is a word's id in the StoredSpace.  The journal's new words get the
 * stored ids after those.  A "stored context" is numbered by stored ids.
 */
#include "postgres.h"

#include "space/counter.h"
#include "space/space.h"
#include "space/vocabulary.h"

/*
 * Shifted PPMI (Levy and Goldberg, 2014) subtracts log(k) from each PMI. The larger the corpus, the
 * higher the PMI of a pair that met once by chance.  So k is the square root of the total count
 * over UNSHIFTED_TOTAL, limited to between 1 and MAX_SHIFT. Users store the resulting weights in
 * their vectors, so these numbers are fixed.
 */
#define UNSHIFTED_TOTAL 1e6
#define MAX_SHIFT 5

/* Most contexts have totals below this, and the power of each such total is computed once. */
#define SMALL_TOTALS 1024

/* A word with the journal's changes applied. */
typedef struct CurrentWord
{
	uint32 stored_id;
	Str name;
	StoredWord counts;
	const JournalWord *changes; /* or NULL */
} CurrentWord;

/* A stored count that was not kept, and now is. */
typedef struct EnteringCell
{
	uint32 word;
	uint32 context;
	int64 count;
} EnteringCell;

typedef struct SpaceBuild
{
	Space *space;
	const StoredSpace *stored;
	Journal journal;
	uint32 *ids;                 /* by stored id; NO_ID for a word that is not kept */
	const JournalWord **changes; /* by word; NULL if the journal does not mention it */
	IdArray crossing;            /* the stored ids of the stored words that cross min_count */
	ARRAY_OF(EnteringCell) entering;
	Margin *word_margins;
	Margin *context_margins;
} SpaceBuild;

/* Returns the stored id of the word that has this number, or NO_ID if the word was deleted. */
static inline uint32
stored_id_of(const StoredSpace *stored, const Journal *journal, uint32 number)
{
	const JournalWord *word;

	if (number <= stored->last_number && stored->ids[number] != NO_ID)
		return stored->ids[number];
	word = journal_find(journal, number);
	return word && word->new_word != NO_ID ? strtab_count(&stored->names) + word->new_word : NO_ID;
}

/* Turns a context of the journal into a stored context, or into zero if its word was deleted. */
static inline uint32
stored_context_of(const StoredSpace *stored, const Journal *journal, uint32 context)
{
	ContextKind kind = stored->definition.options.context;

	if (kind == CONTEXT_DOCUMENT)
		return context;
	return context_for(kind, context,
					   stored_id_of(stored, journal, context_word(kind, context) + 1));
}

/* Turns a stored context into one of the space, or into zero if it is not kept. */
static inline uint32
kept_context(const SpaceBuild *build, uint32 context)
{
	ContextKind kind = build->space->definition.options.context;

	if (kind == CONTEXT_DOCUMENT)
		return context <= build->space->ncontexts ? context : 0;
	return context == 0 ? 0 : context_for(kind, context, build->ids[context_word(kind, context)]);
}

static StretchRange
whole_row(const StoredSpace *stored, uint32 id)
{
	return (StretchRange){stored->words[id].first_stretch, stored->words[id].nstretches};
}

/* The word that has a stored id. */
Str
space_any_name(const Space *space, const Journal *journal, uint32 stored_id)
{
	uint32 nstored = strtab_count(&space->stored->names);

	return stored_id < nstored ? strtab_string(&space->stored->names, stored_id)
							   : strtab_string(&journal->new_words, stored_id - nstored);
}

static CurrentWord
current_word(const SpaceBuild *build, uint32 stored_id, const JournalWord *changes)
{
	CurrentWord word = {stored_id, space_any_name(build->space, &build->journal, stored_id),
						.changes = changes};

	if (stored_id < strtab_count(&build->stored->names))
		word.counts = build->stored->words[stored_id];
	else
		word.counts.key = word_key(word.name);
	word.counts.count += changes ? changes->change.count : 0;
	word.counts.documents += changes ? changes->change.documents : 0;
	return word;
}

static int
by_key(const void *left, const void *right)
{
	const CurrentWord *a = left;
	const CurrentWord *b = right;

	return compare_keys(a->counts.key, a->name, b->counts.key, b->name);
}

/* Gives the word the next id. */
static void
keep_word(SpaceBuild *build, const CurrentWord *word)
{
	Space *space = build->space;
	const StoredWord *counts = &word->counts;
	uint32 id = space->nkept++;

	if (strtab_add(&space->names, word->name) != id)
		counts_are_damaged();
	build->ids[word->stored_id] = id;
	build->changes[id] = word->changes;
	space->keys[id] = counts->key;
	space->frequencies[id] =
		(WordFrequency){Max(counts->count, counts->implied), counts->documents};
	if (word->stored_id < build->stored->nkept)
	{
		space->words[id].stored = (StretchRange){counts->first_stretch, counts->nkept_stretches};
		build->word_margins[id] = build->stored->word_margins[word->stored_id];
	}
}

/* Merges the words that newly reach min_count with those that still do, in the order of keys. */
static void
place_words(SpaceBuild *build)
{
	Space *space = build->space;
	const StoredSpace *stored = build->stored;
	const SpaceOptions *options = &space->definition.options;
	uint32 nstored = strtab_count(&stored->names);
	const JournalWord **changes = new_zeroed_array(const JournalWord *, stored->nkept);
	ARRAY_OF(CurrentWord) risen = {};
	size_t next = 0;
	size_t most;

	for (size_t i = 0; i < build->journal.words.count; i++)
	{
		const JournalWord *mentioned = &build->journal.words.items[i];
		uint32 id = stored_id_of(stored, &build->journal, mentioned->number);
		CurrentWord word;
		bool is_kept;

		if (id == NO_ID)
			continue;
		word = current_word(build, id, mentioned);
		is_kept = reaches_min_count(options, &word.counts);
		if (id < stored->nkept)
			changes[id] = mentioned;
		else if (is_kept)
			array_push(&risen, word);
		if (id < nstored && is_kept != (id < stored->nkept))
			array_push(&build->crossing, id);
		space->is_renumbered |= is_kept != (id < stored->nkept);
	}
	sort_array(risen.items, risen.count, sizeof(CurrentWord), by_key);

	most = stored->nkept + risen.count;
	strtab_init(&space->names, most);
	space->words = new_zeroed_array(SpaceWord, most);
	space->keys = new_array(uint32, most);
	space->frequencies = new_array(WordFrequency, most);
	build->ids = new_id_array((size_t) nstored + strtab_count(&build->journal.new_words));
	build->changes = new_array(const JournalWord *, most);
	build->word_margins = new_zeroed_array(Margin, most);
	for (uint32 id = 0; id < stored->nkept; id++)
	{
		CurrentWord word = current_word(build, id, changes[id]);

		CHECK_FOR_INTERRUPTS();
		while (next < risen.count && by_key(&risen.items[next], &word) < 0)
			keep_word(build, &risen.items[next++]);
		if (reaches_min_count(options, &word.counts))
			keep_word(build, &word);
	}
	while (next < risen.count)
		keep_word(build, &risen.items[next++]);
}

static void
place_contexts(SpaceBuild *build)
{
	Space *space = build->space;
	const StoredSpace *stored = build->stored;
	const SpaceOptions *options = &space->definition.options;
	ContextKind kind = options->context;

	space->is_renumbered &= kind != CONTEXT_DOCUMENT;
	space->ncontexts = count_contexts(options, space->nkept);
	if (kind == CONTEXT_DOCUMENT && space->ncontexts < stored->ncontexts)
		counts_are_damaged();
	space->contexts = new_zeroed_array(SpaceContext, space->ncontexts);
	space->context_keys = new_array(uint32, space->ncontexts);
	for (uint32 context = 1; context <= space->ncontexts; context++)
		space->context_keys[context - 1] =
			kind == CONTEXT_DOCUMENT
				? context
				: context_for(kind, context, space->keys[context_word(kind, context)] - 1);

	build->context_margins = new_zeroed_array(Margin, space->ncontexts);
	if (space->is_renumbered)
	{
		space->from_stored = new_array(uint32, stored->ncontexts);
		space->to_stored = new_zeroed_array(uint32, space->ncontexts);
	}
	for (uint32 i = 0; i < stored->ncontexts; i++)
	{
		uint32 context = kept_context(build, i + 1);

		if (context != 0)
			build->context_margins[context - 1] = stored->context_margins[i];
		if (space->is_renumbered)
			space->from_stored[i] = context;
		if (space->is_renumbered && context != 0)
			space->to_stored[context - 1] = i + 1;
	}
}

/* Adds to the margins of a word and a context.  NO_ID and zero stand for ones that are not kept. */
static inline void
add_to_margins(SpaceBuild *build, uint32 word, uint32 context, int64 count, int cells)
{
	if (word != NO_ID)
	{
		build->word_margins[word].total += count;
		build->word_margins[word].cells += cells;
	}
	if (context != 0)
	{
		build->context_margins[context - 1].total += count;
		build->context_margins[context - 1].cells += cells;
	}
}

/* Handles a stored count whose word or context may have crossed min_count. */
static void
review_cell(SpaceBuild *build, uint32 stored_id, uint32 stored_context, int64 count)
{
	uint32 word = build->ids[stored_id];
	uint32 context = kept_context(build, stored_context);
	bool was_kept = stored_id < build->stored->nkept && stored_context <= build->stored->ncontexts;
	bool is_kept = word != NO_ID && context != 0;

	if (count > 0 && is_kept && !was_kept)
		array_push(&build->entering, (EnteringCell){word, context, count});
	else if (count > 0 && was_kept && !is_kept)
		add_to_margins(build, word, context, -count, -1);
}

static bool
crosses(const SpaceBuild *build, uint32 stored_id)
{
	return (build->ids[stored_id] != NO_ID) != (stored_id < build->stored->nkept);
}

/*
 * Reviews the stored counts of the words that cross min_count.
 *
 * In texts, one word is before another as often as that is after it.  So a word's row also tells
 * which rows have it as a context.  Counts from add_counts() need not be symmetric; if the space
 * has any, every row is read.
 */
static void
review_crossing_words(SpaceBuild *build)
{
	const StoredSpace *stored = build->stored;
	ContextKind kind = stored->definition.options.context;
	bool reads_all = build->crossing.count > 0 && kind != CONTEXT_DOCUMENT && stored->has_merged;
	size_t nrows = reads_all ? strtab_count(&stored->names) : build->crossing.count;
	CountRow row = {};

	for (size_t i = 0; i < nrows; i++)
	{
		uint32 id = reads_all ? i : build->crossing.items[i];

		CHECK_FOR_INTERRUPTS();
		stored_row(stored, whole_row(stored, id), &row);
		for (const CountCell *cell = row.items; cell < row.items + row.count; cell++)
		{
			uint32 other = context_word(kind, cell->context);

			review_cell(build, id, cell->context, cell->count);

			/* The next context has the other side. */
			if (!reads_all && kind != CONTEXT_DOCUMENT && !crosses(build, other))
				review_cell(build, other, context_for(kind, cell->context + 1, id), cell->count);
		}
	}
}

/* A kept word's count with a kept context, without its patch. */
static int64
unpatched_count(const Space *space, uint32 word, uint32 context)
{
	uint32 stored_context = space->is_renumbered ? space->to_stored[context - 1] : context;

	return stored_count(space->stored, space->words[word].stored, stored_context);
}

/* Appends a word's patch, and adds it to the margins. */
static void
add_patch(SpaceBuild *build, uint32 word, const CountRow *patch)
{
	Space *space = build->space;
	const SpaceOptions *options = &space->definition.options;

	/* Only IDF needs the number of cells, which takes a look-up for each. */
	bool counts_cells =
		options->context == CONTEXT_DOCUMENT || options->weighting == WEIGHTING_TFIDF;

	for (const CountCell *cell = patch->items; cell < patch->items + patch->count; cell++)
	{
		int64 before = counts_cells ? unpatched_count(space, word, cell->context) : 0;

		if (cell->count == 0)
			continue;
		add_to_margins(build, word, cell->context, cell->count,
					   (before + cell->count > 0) - (before > 0));
		array_push(&space->patches, *cell);
	}
}

/* A word's patch is the sum of its counts in the journal and of its stored counts that enter. */
static void
make_patches(SpaceBuild *build)
{
	Space *space = build->space;
	const uint32 *starts = array_group(build->entering.items, build->entering.count,
									   sizeof(EnteringCell), space->nkept);
	Counter counter = counter_create((size_t) space->ncontexts + 1);
	IdArray touched = {};
	CountRow row = {};

	for (uint32 word = 0; word < space->nkept; word++)
	{
		if (build->changes[word] == NULL && starts[word] == starts[word + 1])
			continue;
		CHECK_FOR_INTERRUPTS();
		journal_cells(&build->journal, build->changes[word], &row);

		/* Counts that cancel out make the counter list a context again. */
		array_reserve(&touched, row.count + (starts[word + 1] - starts[word]) + 1);
		counter.touched = touched.items;
		for (const CountCell *cell = row.items; cell < row.items + row.count; cell++)
		{
			uint32 context = kept_context(
				build, stored_context_of(build->stored, &build->journal, cell->context));

			if (context != 0)
				counter_add(&counter, context, cell->count);
		}
		for_each_member(i, starts, word)
			counter_add(&counter, build->entering.items[i].context, build->entering.items[i].count);
		counter_drain(&counter, &row);

		space->words[word].first_patch = space->patches.count;
		add_patch(build, word, &row);
		space->words[word].npatches = space->patches.count - space->words[word].first_patch;
	}
}

static void
compute_factors(SpaceBuild *build)
{
	Space *space = build->space;
	const SpaceOptions *options = &space->definition.options;
	double powers[SMALL_TOTALS] = {};
	int64 total = 0;

	for (uint32 id = 0; id < space->nkept; id++)
	{
		Margin margin = build->word_margins[id];
		int64 documents = options->context == CONTEXT_DOCUMENT && margin.cells > 0
							  ? margin.cells
							  : Max(space->frequencies[id].documents, 1);

		space->words[id].total = (double) margin.total;
		space->words[id].idf =
			log((double) Max(options->documents, documents) / (double) documents);
		total += margin.total;
	}
	for (uint32 id = 0; id < space->ncontexts; id++)
	{
		Margin margin = build->context_margins[id];
		SpaceContext *context = &space->contexts[id];

		if (margin.total <= 0)
			continue;
		context->total = (double) margin.total;
		if (options->weighting == WEIGHTING_TFIDF)
			context->factor = log((double) space->nkept / (double) margin.cells);
		else if (margin.total < SMALL_TOTALS && powers[margin.total] != 0)
			context->factor = powers[margin.total];
		else
			context->factor = pow(context->total, options->smoothing);
		if (margin.total < SMALL_TOTALS)
			powers[margin.total] = context->factor;
		space->smoothed_total += context->factor;
	}
	space->total = (double) total;
	space->shift = Max(1, Min(sqrt(space->total / UNSHIFTED_TOTAL), MAX_SHIFT));
}

static void
build_space(void *view, const ImageScope *scope)
{
	Str name = scope->name;
	Space *space = view;
	SpaceBuild build = {space, space->stored};

	space->definition = space->stored->definition;
	journal_read_totals(name, &space->definition.options);
	journal_read(name, &build.journal);
	place_words(&build);
	place_contexts(&build);
	review_crossing_words(&build);
	make_patches(&build);
	compute_factors(&build);
}

static void
layout_space(Layout *layout, void *view)
{
	Space *space = view;

	space_definition_layout(layout, &space->definition);
	strtab_layout(layout, &space->names);
	layout_value(layout, space->nkept);
	layout_array(layout, space->words, space->nkept);
	layout_array(layout, space->keys, space->nkept);
	layout_array(layout, space->frequencies, space->nkept);
	layout_value(layout, space->ncontexts);
	layout_array(layout, space->contexts, space->ncontexts);
	layout_array(layout, space->context_keys, space->ncontexts);
	layout_value(layout, space->total);
	layout_value(layout, space->smoothed_total);
	layout_value(layout, space->shift);
	layout_value(layout, space->is_renumbered);
	layout_array(layout, space->from_stored, space->is_renumbered ? space->stored->ncontexts : 0);
	layout_array(layout, space->to_stored, space->is_renumbered ? space->ncontexts : 0);
	layout_growable(layout, space->patches);
}

const ImageKind space_image = {
	.name = "space",
	.view_size = sizeof(Space),
	.sources = TABLE_BIT(TABLE_SPACE_JOURNAL),
	.is_named = true,
	.is_quick = true,
	.parents = {&stored_image},
	.build = build_space,
	.layout = layout_space,
};

static CountRow
patch_of(const Space *space, uint32 word)
{
	return (CountRow){space->patches.items + space->words[word].first_patch,
					  space->words[word].npatches};
}

/* Replaces the row's contents with a kept word's counts with the kept contexts. */
void
space_row(const Space *space, uint32 word, CountRow *row)
{
	CountRow patch = patch_of(space, word);

	stored_row(space->stored, space->words[word].stored, row);
	while (row->count > 0 && row->items[row->count - 1].context > space->stored->ncontexts)
		row->count--;
	if (space->is_renumbered)
	{
		CountCell *out = row->items;

		for (const CountCell *cell = out, *end = out + row->count; cell < end; cell++)
		{
			*out = (CountCell){space->from_stored[cell->context - 1], cell->count};
			out += out->context != 0;
		}
		row->count = out - row->items;
	}
	row_patch(row, &patch);
}

/* A kept word's count with a kept context. */
int64
space_count(const Space *space, uint32 word, uint32 context)
{
	CountRow patch = patch_of(space, word);
	const CountCell *cell = patch.items;

	for (size_t count = patch.count; count > 1; count -= count / 2)
		cell += cell[count / 2].context <= context ? count / 2 : 0;
	return unpatched_count(space, word, context) +
		   (patch.count > 0 && cell->context == context ? cell->count : 0);
}

/*
 * Replaces the row's contents with all the counts of any word, whatever min_count is.  The contexts
 * are stored contexts, which space_any_name() can name.  "journal" must be the space's.
 */
void
space_any_row(const Space *space, const Journal *journal, Str word, CountRow *row)
{
	const StoredSpace *stored = space->stored;
	uint32 id = strtab_id(&stored->names, word);
	CountRow patch = {};

	stored_row(stored, id == NO_ID ? (StretchRange){} : whole_row(stored, id), row);
	journal_cells(journal,
				  id == NO_ID ? journal_find_new(journal, word)
							  : journal_find(journal, stored->words[id].number),
				  &patch);
	for (CountCell *cell = patch.items; cell < patch.items + patch.count; cell++)
	{
		cell->context = stored_context_of(stored, journal, cell->context);
		cell->count *= cell->context != 0;
	}
	row_normalize(&patch);
	row_patch(row, &patch);
}
