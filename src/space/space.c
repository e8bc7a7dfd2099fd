/*
 * space.c
 *	  Builds the image of a space's words and counts.
 */
#include "postgres.h"

#include "core/query.h"
#include "space/space.h"

/*
 * The more text there is, the higher the PMI of a pair that met once by chance.  Shifted PPMI (Levy
 * and Goldberg, 2014) takes the log of some k off; here k grows with the counts, from 1 to 5.
 */
#define UNSHIFTED_TOTAL 1e6
#define MAX_SHIFT 5

#define STRETCH_CELLS 32

typedef struct SpaceBuild
{
	Space *space;
	uint32 rows_done;
	uint32 *context_words; /* by context: how many words have it */
	uint32 nkept;
} SpaceBuild;

/* lexsem._words gives a word whose counts were merged the frequency that those imply. */
static void
add_word(void *state, QueryRow *row)
{
	SpaceBuild *build = state;
	Space *space = build->space;
	const SpaceOptions *options = &space->definition.options;
	int64 frequency = row_int64(row, 2);
	int64 documents = row_int64(row, 3);
	uint32 id = strtab_add(&space->names, row_str(row, 0));

	if (id + 1 != row_int64(row, 1) || id >= (uint32) options->last_word)
		counts_are_damaged();
	space->words[id].is_kept = frequency >= Max(options->min_count, 1);
	space->words[id].idf =
		log((double) Max(Max(options->documents, documents), 1) / (double) Max(documents, 1));
	build->nkept += space->words[id].is_kept;
}

static inline bool
context_is_kept(const Space *space, uint32 context)
{
	ContextKind kind = space->definition.options.context;

	return kind == CONTEXT_DOCUMENT ||
		   space->words[kind == CONTEXT_WINDOW ? context : context / 2].is_kept;
}

static void
end_rows_before(SpaceBuild *build, uint32 id)
{
	while (build->rows_done < id)
		build->space->words[++build->rows_done].first_stretch = build->space->stretches.count;
}

static void
add_row(void *state, uint32 key, const Row *row)
{
	SpaceBuild *build = state;
	Space *space = build->space;
	SpaceWord *word;

	if (key > space_size(space) || row->items[row->count - 1].context > space->ncontexts)
		counts_are_damaged();
	end_rows_before(build, key - 1);
	for (size_t i = 0; i < row->count; i += STRETCH_CELLS)
	{
		Stretch stretch = {space->cells.count, i > 0 ? row->items[i - 1].context : 0};

		array_push(&space->stretches, stretch);
		row_encode(row->items + i, Min(row->count - i, STRETCH_CELLS), stretch.previous,
				   &space->cells);
	}

	word = &space->words[key - 1];
	if (space->definition.options.context == CONTEXT_DOCUMENT)
		word->idf = log((double) Max(space->definition.options.documents, 1) / (double) row->count);
	for (size_t i = 0; i < row->count && word->is_kept; i++)
	{
		uint32 context = row->items[i].context - 1;

		if (row->items[i].count > 0 && context_is_kept(space, context))
		{
			word->total += (double) row->items[i].count;
			space->contexts[context].total += (double) row->items[i].count;
			build->context_words[context]++;
		}
	}
	space->total += word->total;
}

static void
build_space(void *view, Str name)
{
	Space *space = view;
	const SpaceOptions *options = &space->definition.options;
	SpaceBuild build = {space};

	space_read(name, &space->definition);
	space->ncontexts = options->context == CONTEXT_DOCUMENT
						   ? (uint32) options->last_document
						   : (uint32) options->last_word
								 << (options->context == CONTEXT_DIRECTIONAL);
	space->words = new_zeroed_array(SpaceWord, (size_t) options->last_word + 1);
	space->contexts = new_zeroed_array(SpaceContext, space->ncontexts);
	build.context_words = new_zeroed_array(uint32, space->ncontexts);

	strtab_init(&space->names, options->last_word);
	query_read(
		"SELECT word, key, count, documents FROM lexsem._words WHERE space = $1 ORDER BY key",
		PARAMETERS(text_parameter(name)), add_word, &build);
	if (space_size(space) != (uint32) options->last_word)
		counts_are_damaged();
	segments_read(name, false, add_row, &build);
	end_rows_before(&build, space_size(space));
	array_push(&space->stretches, (Stretch){space->cells.count});

	for (uint32 id = 0; id < space->ncontexts; id++)
	{
		SpaceContext *context = &space->contexts[id];

		if (context->total == 0)
			continue;
		context->factor = options->weighting == WEIGHTING_TFIDF
							  ? log((double) build.nkept / build.context_words[id])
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
	layout_array(layout, space->words, space_size(space) + 1);
	layout_value(layout, space->ncontexts);
	layout_array(layout, space->contexts, space->ncontexts);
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
