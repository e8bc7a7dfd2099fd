/*
 * query_senses.c
 *	  Chooses the senses of a query's terms.
 *
 * A sense starts from its frequency, and gains for each other word of the query that its signature
 * has.  With no such evidence, all senses that are not rare stay.  An excluded word is no evidence:
 * "bank -river" rejects a sense, but "footwear -leather" narrows one.
 */
#include "postgres.h"

#include <math.h>

#include "search/query_terms.h"
#include "search/usage.h"

#define MAX_CLUES 64

/* What a word adds to the log of a sense's probability, for each unit of its IDF. */
#define OWN_GLOSS_WEIGHT 0.45
#define LINKED_GLOSS_WEIGHT 0.2

typedef struct Clue
{
	uint32 term; /* of the signatures */
	const QueryTerm *source;
} Clue;

struct QueryContext
{
	const Signatures *signatures;
	int nclues;
	Clue clues[MAX_CLUES];
};

QueryContext *
read_query_context(const Signatures *signatures, const QueryTerms *terms)
{
	QueryContext *context = palloc(sizeof(QueryContext));

	context->signatures = signatures;
	context->nclues = 0;
	for (size_t t = 0; t < terms->count && terms->count > 1; t++)
		for (int n = 0; n < terms->items[t].noperands && !terms->items[t].operands->is_excluded;
			 n++)
		{
			Tokenizer tokenizer;

			tokenizer_init(&tokenizer, terms->items[t].operands[n].text);
			while (context->nclues < MAX_CLUES && tokenizer_next(&tokenizer))
			{
				uint32 term = content_term(signatures, tokenizer.word);

				if (term != NO_ID)
					context->clues[context->nclues++] = (Clue){term, &terms->items[t]};
			}
		}
	return context;
}

typedef uint32 EntryBlock __attribute__((vector_size(16)));

#define BLOCK_ENTRIES ((int) (sizeof(EntryBlock) / sizeof(uint32)))

/* The parts of a synset's signature that have the term. */
static uint32
parts_with(const Signatures *signatures, uint32 synset, uint32 term)
{
	const uint32 *entry = signatures->entries + signatures->entry_starts[synset];
	const uint32 *end = signatures->entries + signatures->entry_starts[synset + 1];
	EntryBlock found = {0};

	for (; end - entry >= BLOCK_ENTRIES; entry += BLOCK_ENTRIES)
	{
		EntryBlock block;

		memcpy(&block, entry, sizeof(block));
		found |= block & (EntryBlock) (block >> PART_BITS == term);
	}
	for (; entry < end; entry++)
		found[0] |= *entry >> PART_BITS == term ? *entry : 0;
	return (found[0] | found[1] | found[2] | found[3]) & PART_MASK;
}

static double
evidence_for(const QueryContext *context, const QueryTerm *term, const Sense *sense)
{
	const Signatures *signatures = context->signatures;
	double evidence = 0;

	CHECK_FOR_INTERRUPTS();
	for (const Clue *clue = context->clues; clue < context->clues + context->nclues; clue++)
	{
		uint32 parts = clue->source == term || clue->term == sense->word
						   ? 0
						   : parts_with(signatures, sense->synset, clue->term);

		if (parts != 0)
			evidence += signatures->idf[clue->term] *
						(parts == 1 << PART_RELATIONS ? LINKED_GLOSS_WEIGHT : OWN_GLOSS_WEIGHT);
	}
	return evidence;
}

/* Waiting for them one by one would take longer than reading them. */
static void
prefetch_signatures(const Signatures *signatures, const Readings *readings)
{
	for (size_t i = 0; i < readings->count; i++)
		__builtin_prefetch(&signatures->entry_starts[readings->items[i].sense->synset]);
	for (size_t i = 0; i < readings->count; i++)
		prefetch_signature(signatures, readings->items[i].sense->synset);
}

/* In sense order, but for SENSES_FIRST, which gives the likeliest alone. */
ChosenSenses
choose_senses(const QueryContext *context, const QueryTerm *term, SenseChoice choice)
{
	const Lexicon *lexicon = context->signatures->definitions->lexicon;
	Readings readings = find_readings(lexicon, term->text, ANY_POS, false);
	ChosenSenses chosen = {0};
	double most_frequent = -INFINITY;
	size_t best = 0;

	for (size_t i = 0; i < readings.count; i++)
		most_frequent = Max(most_frequent, readings.items[i].log_prior);
	if (context->nclues > 0)
		prefetch_signatures(context->signatures, &readings);
	for (size_t i = 0; i < readings.count; i++)
	{
		Reading *reading = &readings.items[i];

		if (sense_is_jargon(lexicon, reading->sense))
			reading->log_prior = Max(reading->log_prior, most_frequent + log(JARGON_SHARE));
		reading->log_prior += evidence_for(context, term, reading->sense);
		if (reading->log_prior > readings.items[best].log_prior)
			best = i;
	}
	for (size_t i = 0; i < readings.count; i++)
	{
		double weight = exp(readings.items[i].log_prior - readings.items[best].log_prior);

		if (i == best || choice == SENSES_ALL ||
			(choice == SENSES_LIKELY && weight >= MIN_SENSE_SHARE))
			array_push(&chosen, (ChosenSense){readings.items[i].sense, weight});
	}
	return chosen;
}
