/*
 * lda.c
 *	  Latent Dirichlet allocation, by collapsed Gibbs sampling (Griffiths and Steyvers, 2004).
 *
 * The input is each document's word counts, and the output is how often each word belongs to each
 * topic.  Every token starts in a random topic.  Each sweep then draws a new topic t for each
 * token, with a probability proportional to
 *
 *		(count(word, t) + beta) * factor(t)
 *		factor(t) = (count(document, t) + alpha) / (count(t) + number of words * beta)
 *
 * A word is in few topics, so the first term is summed over only those.  The beta term is small,
 * and its sum over all topics is kept up to date (Yao, Mimno and McCallum, 2009).
 */
#include "postgres.h"

#include <math.h>

#include "common/pg_prng.h"
#include "miscadmin.h"

#include "pg/progress.h"
#include "space/lda.h"

/* The result is the average of the last sweeps: one in this many of all the sweeps. */
#define AVERAGED_SHARE 10

#define INFERENCE_ROUNDS 200
#define INFERENCE_TOLERANCE 1e-7

/* An entry of a word's sparse list of topics. */
typedef struct TopicCount
{
	uint32 topic;
	uint32 count;
} TopicCount;

typedef struct Sampler
{
	const SparseMatrix *documents;
	uint32 ntopics;
	uint16 *assignments; /* by token */
	size_t *word_starts; /* a word has room for as many topics as it can be in */
	uint32 *word_lengths;
	TopicCount *word_topics;
	uint32 *topic_counts;
	uint32 *document_counts;
	double *factors;
	double factor_sum;
	double *cumulative;
	pg_prng_state random;
} Sampler;

/* Changes a topic's counts, and updates its factor.  A change of zero only updates the factor. */
static inline void
change_topic(Sampler *sampler, uint32 topic, int change)
{
	double factor;

	sampler->topic_counts[topic] += change;
	sampler->document_counts[topic] += change;
	factor = (sampler->document_counts[topic] + LDA_ALPHA) /
			 (sampler->topic_counts[topic] + sampler->documents->ncolumns * LDA_BETA);
	sampler->factor_sum += factor - sampler->factors[topic];
	sampler->factors[topic] = factor;
}

static void
add_to_word(Sampler *sampler, uint32 word, uint32 topic)
{
	TopicCount *topics = sampler->word_topics + sampler->word_starts[word];
	uint32 i = 0;

	while (i < sampler->word_lengths[word] && topics[i].topic != topic)
		i++;
	if (i == sampler->word_lengths[word])
		topics[sampler->word_lengths[word]++] = (TopicCount){topic, 0};
	topics[i].count++;
}

/* Draws a new topic for a token that is now in topic "old", and updates all the counts. */
static inline uint32
resample(Sampler *sampler, uint32 word, uint32 old)
{
	TopicCount *topics = sampler->word_topics + sampler->word_starts[word];
	uint32 length = sampler->word_lengths[word];
	uint32 old_place = 0;
	uint32 place = 0;
	uint32 topic = 0;
	double sum = 0;
	double draw;

	change_topic(sampler, old, -1);
	for (uint32 i = 0; i < length; i++)
	{
		bool is_old = topics[i].topic == old;

		old_place = is_old ? i : old_place;
		sum += (topics[i].count - is_old) * sampler->factors[topics[i].topic];
		sampler->cumulative[i] = sum;
	}
	draw = pg_prng_double(&sampler->random) * (sum + LDA_BETA * sampler->factor_sum);
	if (draw < sum)
	{
		for (uint32 i = 0; i < length; i++)
			place += sampler->cumulative[i] <= draw;
		topic = topics[place].topic;
		topics[place].count++;
	}
	else
		for (double rest = (draw - sum) / LDA_BETA;
			 topic + 1 < sampler->ntopics && rest >= sampler->factors[topic];)
			rest -= sampler->factors[topic++];

	if (--topics[old_place].count == 0)
		topics[old_place] = topics[--sampler->word_lengths[word]];
	if (draw >= sum)
		add_to_word(sampler, word, topic);
	change_topic(sampler, topic, 1);
	return topic;
}

static void
sweep(Sampler *sampler)
{
	const SparseMatrix *documents = sampler->documents;
	uint16 *assignment = sampler->assignments;

	sampler->factor_sum = 0;
	for (uint32 topic = 0; topic < sampler->ntopics; topic++)
	{
		sampler->factors[topic] = 0;
		change_topic(sampler, topic, 0);
	}
	for (uint32 document = 0; document < documents->nrows; document++)
	{
		uint16 *first = assignment;
		size_t length = 0;

		for_each_member(i, documents->starts, document)
			length += (size_t) documents->values[i];
		for (size_t i = 0; i < length; i++)
			sampler->document_counts[first[i]]++;
		for (size_t i = 0; i < Min(length, sampler->ntopics); i++)
			change_topic(sampler, length < sampler->ntopics ? first[i] : i, 0);

		for_each_member(i, documents->starts, document)
			for (uint32 n = (uint32) documents->values[i]; n > 0; n--, assignment++)
			{
				CHECK_FOR_INTERRUPTS();
				*assignment = resample(sampler, documents->columns[i], *assignment);
			}

		for (size_t i = 0; i < length; i++)
			if (sampler->document_counts[first[i]] > 0)
			{
				sampler->document_counts[first[i]] = 0;
				change_topic(sampler, first[i], 0);
			}
	}
}

static void
assign_at_random(Sampler *sampler)
{
	const SparseMatrix *documents = sampler->documents;
	uint32 ncells = documents->starts[documents->nrows];
	double *frequencies = new_zeroed_array(double, documents->ncolumns);
	double ntokens = 0;
	uint16 *assignment;

	for (uint32 i = 0; i < ncells; i++)
	{
		frequencies[documents->columns[i]] += documents->values[i];
		ntokens += documents->values[i];
	}
	if (ntokens > LDA_MAX_TOKENS)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("cannot fit topics to more than %d words of text", LDA_MAX_TOKENS)));
	for (uint32 word = 0; word < documents->ncolumns; word++)
		sampler->word_starts[word + 1] =
			sampler->word_starts[word] + (size_t) Min(frequencies[word], sampler->ntopics);
	sampler->word_topics = new_array(TopicCount, sampler->word_starts[documents->ncolumns]);

	assignment = sampler->assignments = new_array(uint16, (size_t) ntokens);
	for (uint32 i = 0; i < ncells; i++)
		for (uint32 n = (uint32) documents->values[i]; n > 0; n--, assignment++)
		{
			CHECK_FOR_INTERRUPTS();
			*assignment = pg_prng_uint64_range(&sampler->random, 0, sampler->ntopics - 1);
			sampler->topic_counts[*assignment]++;
			add_to_word(sampler, documents->columns[i], *assignment);
		}
}

/* Returns the counts of each word (row) in each topic (column). */
DenseMatrix
lda_fit(const SparseMatrix *documents, uint32 ntopics, int iterations, uint64 seed)
{
	uint32 nwords = documents->ncolumns;
	int averaged = Max(iterations / AVERAGED_SHARE, 1);
	DenseMatrix counts = dense_create(nwords, ntopics);
	Sampler sampler = {
		.documents = documents,
		.ntopics = ntopics,
		.word_starts = new_zeroed_array(size_t, (size_t) nwords + 1),
		.word_lengths = new_zeroed_array(uint32, nwords),
		.topic_counts = new_zeroed_array(uint32, ntopics),
		.document_counts = new_zeroed_array(uint32, ntopics),
		.factors = new_array(double, ntopics),
		.cumulative = new_array(double, ntopics),
	};

	pg_prng_seed(&sampler.random, seed);
	assign_at_random(&sampler);
	progress_phase("sampling topics", iterations);
	for (int iteration = 0; iteration < iterations; iteration++)
	{
		sweep(&sampler);
		for (uint32 word = 0; word < nwords && iteration >= iterations - averaged; word++)
			for (uint32 i = 0; i < sampler.word_lengths[word]; i++)
			{
				TopicCount entry = sampler.word_topics[sampler.word_starts[word] + i];

				dense_row(&counts, word)[entry.topic] += (float4) entry.count / (float4) averaged;
			}
		progress_update(iteration + 1);
	}
	return counts;
}

/*
 * Infers a text's mixture of topics by expectation maximization, which needs no random numbers.
 * Each row of "likelihoods" has one word's probability under each topic, and "counts" has that
 * word's number of occurrences.
 */
double *
lda_infer(const DenseMatrix *likelihoods, const double *counts)
{
	uint32 ntopics = likelihoods->ncolumns;
	double *mixture = new_array(double, ntopics);
	double *expected = new_array(double, ntopics);
	double total = ntopics * LDA_ALPHA;
	double moved = 1;

	for (uint32 word = 0; word < likelihoods->nrows; word++)
		total += counts[word];
	for (uint32 topic = 0; topic < ntopics; topic++)
		mixture[topic] = 1.0 / ntopics;
	for (int round = 0; round < INFERENCE_ROUNDS && moved > INFERENCE_TOLERANCE; round++)
	{
		memset(expected, 0, ntopics * sizeof(double));
		for (uint32 word = 0; word < likelihoods->nrows; word++)
		{
			const float4 *row = dense_row(likelihoods, word);
			double sum = 0;

			CHECK_FOR_INTERRUPTS();
			for (uint32 topic = 0; topic < ntopics; topic++)
				sum += mixture[topic] * row[topic];
			sum = counts[word] / sum;
			for (uint32 topic = 0; topic < ntopics; topic++)
				expected[topic] += sum * row[topic];
		}
		moved = 0;
		for (uint32 topic = 0; topic < ntopics; topic++)
		{
			double share = (mixture[topic] * expected[topic] + LDA_ALPHA) / total;

			moved = Max(moved, fabs(share - mixture[topic]));
			mixture[topic] = share;
		}
	}
	return mixture;
}
