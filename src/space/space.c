/*
 * space.c
 *	  Builds the image of a space's words and counts, and weighs them.
 */
#include "postgres.h"

#include "core/query.h"
#include "space/space.h"
#include "space/reader.h"

/*
 * The more text there is, the higher the PMI of a pair that met once by chance.  Shifted PPMI (Levy
 * and Goldberg, 2014) takes the log of some k off; here k grows with the counts, from 1 to 5.
 */
#define UNSHIFTED_TOTAL 1e6
#define MAX_SHIFT 5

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
		build->space->words[++build->rows_done].row_start = build->space->cells.count;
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
	row_encode(row, &space->cells);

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

/*
 * The id of the word as it stands or, in a space of lemmas, of its lemma.  NO_ID if it is too
 * rare.
 */
uint32
space_find_word(const Space *space, CallSite *site, Str word)
{
	FoldBuffer buffer;
	Str key = fold_word(word, &buffer);
	uint32 id = strtab_id(&space->names, key);

	if ((id == NO_ID || !space->words[id].is_kept) && space->definition.options.lemmatize)
	{
		SpaceReader reader;

		space_reader_init(&reader, &space->definition, site);
		id =
			strtab_id(&space->names, space_reader_term(&reader, &space->definition.stopwords, key));
	}
	return id != NO_ID && space->words[id].is_kept ? id : NO_ID;
}

void
space_counts(const Space *space, uint32 word, Row *row)
{
	const uint8 *cells = (const uint8 *) space->cells.items;

	row_decode((ByteCursor){cells + space->words[word].row_start,
							cells + space->words[word + 1].row_start},
			   row);
}

static inline double
weigh(const Space *space, Weighting weighting, const SpaceWord *word, const SpaceContext *context,
	  double count)
{
	switch (weighting)
	{
		case WEIGHTING_PMI:
			return log(count * space->total / (word->total * context->total));
		case WEIGHTING_PPMI:
		case WEIGHTING_SPPMI:
			return ppmi(count, space->smoothed_total, word->total,
						context->factor * (weighting == WEIGHTING_SPPMI ? space->shift : 1));
		case WEIGHTING_TTEST:
			return (count - word->total * context->total / space->total) /
				   sqrt(word->total * context->total);
		case WEIGHTING_TFIDF:
			return count * (space->definition.options.context == CONTEXT_DOCUMENT
								? word->idf
								: context->factor);
		default:
			return count;
	}
}

double
space_pmi(const Space *space, uint32 word, Cell cell)
{
	return weigh(space, WEIGHTING_PMI, &space->words[word], &space->contexts[cell.context - 1],
				 (double) cell.count);
}

/* Replaces what "weights" held.  A TF-IDF space has no PPMI, and no other has TF-IDF. */
void
space_weights(const Space *space, Weighting weighting, uint32 word, Row *scratch,
			  EntryArray *weights)
{
	weights->count = 0;
	if (!space->words[word].is_kept)
		return;
	space_counts(space, word, scratch);
	array_reserve(weights, scratch->count);
	for (size_t i = 0; i < scratch->count; i++)
	{
		Cell cell = scratch->items[i];
		const SpaceContext *context = &space->contexts[cell.context - 1];

		if (context->total > 0 && cell.count > 0)
			weights->items[weights->count++] =
				(Entry){(int32) cell.context,
						weigh(space, weighting, &space->words[word], context, (double) cell.count)};
	}
}

Lexvec *
space_vector(const Space *space, uint32 word)
{
	EntryArray weights = {0};
	Row scratch = {0};
	Lexvec *vector;

	space_weights(space, space->definition.options.weighting, word, &scratch, &weights);
	vector = lexvec_from_sorted(&weights, NULL);
	array_free(scratch.items);
	array_free(weights.items);
	return vector;
}

/* A row for each word, empty if it is too rare, and a column for each context. */
SparseMatrix
space_matrix(const Space *space, Weighting weighting)
{
	SparseBuilder matrix = {0};
	EntryArray weights = {0};
	Row scratch = {0};

	for (uint32 word = 0; word < space_size(space); word++)
	{
		space_weights(space, weighting, word, &scratch, &weights);
		for (size_t i = 0; i < weights.count; i++)
			sparse_put(&matrix, weights.items[i].key - 1, (float4) weights.items[i].weight);
		sparse_end_row(&matrix);
	}
	return sparse_finish(&matrix, space->ncontexts);
}

/* How often each of the space's words stands in a text, by key. */
EntryArray
space_count_text(const Space *space, CallSite *site, Str text)
{
	EntryArray counts = {0};
	SpaceReader reader;

	space_reader_init(&reader, &space->definition, site);
	tokenizer_init(&reader.tokenizer, text);
	for (Str token; (token = space_reader_next(&reader)).data;)
	{
		uint32 id = strtab_id(&space->names,
							  reader.lexicon
								  ? space_reader_term(&reader, &space->definition.stopwords, token)
								  : token);

		if (id != NO_ID && space->words[id].is_kept)
			array_push(&counts, (Entry){(int32) id + 1, 1});
		if (counts.count == counts.capacity && counts.count > 2 * (size_t) space_size(space))
			entries_add_up(&counts);
	}
	entries_add_up(&counts);
	return counts;
}
