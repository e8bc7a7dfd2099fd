/*
 * counting.c
 *	  Counts the co-occurrences in a batch of texts.
 *
 * The input is the texts' tokens, and the output is a row of (context, count) for each word.  A
 * context is a word within the window, such a word with its side, or the text itself.  With decay,
 * a word at distance d counts window_size + 1 - d.
 *
 * The batch is first inverted into a list of occurrences for each word.  Each word's contexts are
 * then added up in a dense array that stays in the CPU's cache, so no pair is hashed or sorted.
 */
#include "postgres.h"

#include "space/counter.h"
#include "space/counting.h"

/* Windows are prefetched this many occurrences ahead. */
#define PREFETCH_DISTANCE 8

typedef struct NumberedToken
{
	uint32 number;
	uint32 token;
} NumberedToken;

static int
by_number(const void *a, const void *b)
{
	return COMPARE(((const NumberedToken *) a)->number, ((const NumberedToken *) b)->number);
}

static int
texts_by_key(const void *a, const void *b)
{
	return COMPARE(((const BatchText *) a)->key, ((const BatchText *) b)->key);
}

/* Renumbers the batch's tokens so that they are in the order of their vocabulary numbers. */
static void
renumber(TokenBatch *batch)
{
	NumberedToken *order = new_array(NumberedToken, batch->nwords);
	uint32 *new_tokens = new_zeroed_array(uint32, batch->nwords + 1);

	for (uint32 i = 0; i < batch->nwords; i++)
		order[i] = (NumberedToken){batch->numbers[i + 1], i + 1};
	sort_array(order, batch->nwords, sizeof(NumberedToken), by_number);
	for (uint32 i = 0; i < batch->nwords; i++)
	{
		new_tokens[order[i].token] = i + 1;
		batch->numbers[i + 1] = order[i].number;
	}
	for (size_t i = 0; i < batch->tokens.count; i++)
		if (batch->tokens.items[i] != TEXT_BOUNDARY)
			batch->tokens.items[i] = new_tokens[batch->tokens.items[i]];
	pfree(order);
	pfree(new_tokens);
}

/*
 * Lists each word's positions, or with by_text its texts.  Returns where each word's list starts.
 */
static uint32 *
invert(const TokenBatch *batch, bool by_text, uint32 **occurrences)
{
	const uint32 *tokens = batch->tokens.items;
	uint32 *starts = new_zeroed_array(uint32, batch->nwords + 3);

	for (size_t i = 0; i < batch->tokens.count; i++)
		if (tokens[i] != TEXT_BOUNDARY && tokens[i] != UNCOUNTED_TOKEN)
			starts[tokens[i] + 2]++;
	for (uint32 word = 0; word <= batch->nwords; word++)
		starts[word + 2] += starts[word + 1];
	*occurrences = new_zeroed_array(uint32, (size_t) starts[batch->nwords + 2] + PREFETCH_DISTANCE);
	for (uint32 text = 0; text < batch->texts.count; text++)
	{
		CHECK_FOR_INTERRUPTS();
		for (uint32 i = batch->texts.items[text].start; i < batch->texts.items[text].end; i++)
			if (tokens[i] != UNCOUNTED_TOKEN)
				(*occurrences)[starts[tokens[i] + 1]++] = by_text ? text : i;
	}
	return starts;
}

/*
 * Counts the words around each of one word's positions.  In a directional space, the context is 2 *
 * token for a word that comes before, and 2 * token + 1 for one that comes after.
 */
static void
count_windows(Counter *shared, const uint32 *tokens, const uint32 *positions, uint32 count,
			  const SpaceOptions *options)
{
	Counter counter = *shared; /* a copy, so that its members can stay in registers */
	uint32 sides = options->context == CONTEXT_DIRECTIONAL;
	int size = options->window_size;
	int nearest = options->decay ? size : 1;
	int decay = options->decay;

	for (uint32 i = 0; i < count; i++)
	{
		const uint32 *word = tokens + positions[i];

		CHECK_FOR_INTERRUPTS();
		__builtin_prefetch(tokens + positions[i + PREFETCH_DISTANCE] - 5);
		__builtin_prefetch(tokens + positions[i + PREFETCH_DISTANCE] + 5);
		for (int d = 1; d <= size && word[-d] != TEXT_BOUNDARY; d++)
			counter_add(&counter, word[-d] << sides, nearest - decay * (d - 1));
		for (int d = 1; d <= size && word[d] != TEXT_BOUNDARY; d++)
			counter_add(&counter, word[d] << sides | sides, nearest - decay * (d - 1));
	}
	*shared = counter;
}

/* Converts a batch's context to its stored number (see rows.h), or zero if it is not counted. */
static inline uint32
stored_context(const TokenBatch *batch, ContextKind kind, uint32 context)
{
	if (kind == CONTEXT_WINDOW)
		return batch->numbers[context];
	if (kind == CONTEXT_DOCUMENT)
		return batch->texts.items[context].key;
	return context < 2 ? 0 : 2 * batch->numbers[context >> 1] - 1 + (context & 1);
}

/* Visits the counts, times the sign, and returns their sum.  The batch is reordered. */
int64
count_batch(TokenBatch *batch, const SpaceOptions *options, int sign, RowVisitor visit, void *state)
{
	bool by_text = options->context == CONTEXT_DOCUMENT;
	Counter counter = counter_create(by_text ? batch->texts.count
											 : ((size_t) batch->nwords + 1)
												   << (options->context == CONTEXT_DIRECTIONAL));
	uint32 *occurrences;
	uint32 *starts;
	int64 total = 0;
	CountRow row = {};

	renumber(batch);
	if (by_text)
		sort_array(batch->texts.items, batch->texts.count, sizeof(BatchText), texts_by_key);
	starts = invert(batch, by_text, &occurrences);

	for (uint32 word = 1; word <= batch->nwords; word++)
	{
		size_t kept = 0;

		CHECK_FOR_INTERRUPTS();
		if (by_text)
			for_each_member(i, starts, word)
				counter_add(&counter, occurrences[i], 1);
		else
			count_windows(&counter, batch->tokens.items, occurrences + starts[word],
						  starts[word + 1] - starts[word], options);
		counter_drain(&counter, &row);
		for (size_t i = 0; i < row.count; i++)
		{
			CountCell cell = {stored_context(batch, options->context, row.items[i].context),
							  sign * row.items[i].count};

			if (cell.context == 0)
				continue;
			row.items[kept++] = cell;
			total += cell.count;
		}
		row.count = kept;
		visit(state, batch->numbers[word], &row);
	}
	return total;
}
