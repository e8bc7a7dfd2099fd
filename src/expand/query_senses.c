/*
 * query_senses.c
 *	  Chooses the senses of a query's terms.
 *
 * A sense has the logit that lesk() would give it, with the query's other terms as the context.
 * With no such evidence, all senses that are not rare stay.  An excluded word is no evidence:
 * "bank -river" rejects a sense, but "footwear -leather" narrows one.
 *
 * An offensive sense is never chosen, and an informal or intimate one starts far behind.  Queries
 * mostly name things, so a word that is more often a noun ("couch") gets no synonyms as a verb
 * ("redact") or an adjective.  One that is first a thing ("hammer") gets none for an uncounted
 * sense of another kind ("malleus").  The query's other words can bring any of those senses back.
 */
#include "postgres.h"

#include <math.h>

#include "expand/query_terms.h"
#include "expand/usage.h"
#include "gloss/lesk.h"

#define MAX_CLUES 64

/*
 * Scales the probability of an informal or intimate sense: enough to make it rare beside a plain
 * one.
 */
#define MARKED_SENSE_SHARE 0.1

typedef struct Clue
{
	uint32 term; /* of the signatures */
	const QueryTerm *source;
} Clue;

struct QueryContext
{
	const Tones *tones;
	const Signatures *signatures;
	LeskScheme scheme;
	int nclues;
	Clue clues[MAX_CLUES];
};

QueryContext *
read_query_context(const Tones *tones, const QueryTerms *terms)
{
	const Signatures *signatures = tones->signatures;
	QueryContext *context = palloc(sizeof(QueryContext));

	context->tones = tones;
	context->signatures = signatures;
	lesk_scheme_init(&context->scheme, signatures, RELEVANCE_IDF, default_part_weights);
	context->nclues = 0;
	for (size_t t = 0; t < terms->count && terms->count > 1; t++)
		for (int i = 0; i < terms->items[t].ntokens && context->nclues < MAX_CLUES; i++)
		{
			uint32 term = token_term(signatures, &terms->items[t].tokens[i]);

			if (term != NO_ID)
				context->clues[context->nclues++] = (Clue){term, &terms->items[t]};
		}
	return context;
}

/* The words of the query's other terms.  The term's own lemmas are no evidence for it. */
static LeskContext
context_of_term(const QueryContext *context, const QueryTerm *term, const Readings *readings)
{
	LeskContext others = lesk_context_create(&context->scheme, context->nclues);

	for (const Clue *clue = context->clues; clue < context->clues + context->nclues; clue++)
		if (clue->source != term)
			lesk_context_add(&others, clue->term, 1);
	for (size_t i = 0; i < readings->count; i++)
		lesk_context_remove(&others,
							word_term(context->scheme.signatures, readings->items[i].sense->word));
	return others;
}

/* Waiting for them one by one would take longer than reading them. */
static void
prefetch_signatures(const Signatures *signatures, const Readings *readings)
{
	for (size_t i = 0; i < readings->count; i++)
		group_prefetch(signatures->entries, readings->items[i].sense->synset);
	for (size_t i = 0; i < readings->count; i++)
		prefetch_signature(signatures, readings->items[i].sense->synset);
}

/* The term's readings that are not offensive. */
static Readings
find_decent_readings(const Tones *tones, Str text)
{
	Readings readings =
		find_readings(tones->signatures->definitions->lexicon, text, ANY_POS, false);
	size_t kept = 0;

	for (size_t i = 0; i < readings.count; i++)
		if (sense_tone(tones, readings.items[i].sense) != TONE_OFFENSIVE)
			readings.items[kept++] = readings.items[i];
	readings.count = kept;
	return readings;
}

/* Returns every sense, with the log of its probability, up to a constant, as its weight. */
static ChosenSenses
weigh_senses(const QueryContext *context, const QueryTerm *term, SenseChoice choice)
{
	Readings readings = find_decent_readings(context->tones, term->text);
	ChosenSenses senses = {};
	LeskContext others = context_of_term(context, term, &readings);
	double scale = lesk_context_finish(&others);

	if (others.size > 0)
		prefetch_signatures(context->signatures, &readings);
	array_reserve(&senses, readings.count);
	for (size_t i = 0; i < readings.count; i++)
	{
		const Sense *sense = readings.items[i].sense;
		double log_prior = readings.items[i].log_prior;
		double evidence =
			others.size > 0
				? scale * lesk_score(&others, synset_signature(context->signatures, sense->synset))
				: 0;
		bool is_jargon = sense_is_jargon(sense);

		if (!is_jargon && choice != SENSES_ALL && sense_tone(context->tones, sense) != TONE_PLAIN)
			log_prior += log(MARKED_SENSE_SHARE);
		senses.items[senses.count++] =
			(ChosenSense){sense, log_prior + evidence, is_jargon || evidence > 0};
	}
	hash_tally_free(&others.terms);
	return senses;
}

/* For a sense that is not the likeliest.  The weights are the sums of the senses' in each class. */
static bool
is_far_fetched(const Tones *tones, ChosenSense chosen, const Sense *likeliest,
			   const double *class_weights)
{
	WordClass class = word_class(chosen.sense->pos);

	if (chosen.is_supported)
		return false;
	if (class != CLASS_NOUN)
		return class_weights[class] < class_weights[CLASS_NOUN];
	return chosen.is_minor && synset_is_thing(tones, likeliest->synset) &&
		   !synset_is_thing(tones, chosen.sense->synset);
}

/* In sense order, but for SENSES_FIRST, which gives the likeliest alone. */
ChosenSenses
choose_senses(const QueryContext *context, const QueryTerm *term, SenseChoice choice)
{
	ChosenSenses senses = weigh_senses(context, term, choice);
	double class_weights[NUM_CLASSES] = {};
	double best_weight = -INFINITY;
	const Sense *likeliest = NULL;
	size_t best = 0;
	size_t kept = 0;

	for (size_t i = 0; i < senses.count; i++)
		if (senses.items[i].weight > best_weight)
		{
			best_weight = senses.items[i].weight;
			likeliest = senses.items[i].sense;
			best = i;
		}
	for (size_t i = 0; i < senses.count; i++)
	{
		senses.items[i].weight = exp(senses.items[i].weight - best_weight);
		class_weights[word_class(senses.items[i].sense->pos)] += senses.items[i].weight;
	}
	for (size_t i = 0; i < senses.count; i++)
	{
		ChosenSense sense = senses.items[i];

		if (i != best && choice != SENSES_ALL &&
			(choice == SENSES_FIRST || sense.weight < MIN_SENSE_SHARE))
			continue;
		sense.is_minor = sense.weight < 1 && !sense.is_supported && sense.sense->tag_count == 0;
		sense.is_for_forms_only = choice == SENSES_LIKELY && i != best &&
								  is_far_fetched(context->tones, sense, likeliest, class_weights);
		senses.items[kept++] = sense;
	}
	senses.count = kept;
	return senses;
}
