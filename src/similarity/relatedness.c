/*
 * relatedness.c
 *	  The measures that compare synsets as vectors.
 *
 * "gloss_vector" is the cosine of the synsets' trained vectors or, without those, of their
 * signatures.
 *
 * "pagerank" is the cosine of their personalized PageRank vectors (Agirre and others, 2009).
 *
 * "best" is a weighted mean of "gloss_vector" and 1 / (1 + the hypernym links between the
 * synsets).  For two words, it is a weighted mean of that, for their closest senses, and of the
 * cosine of the words' own vectors.
 */
#include "postgres.h"

#include "embedding/vectors.h"
#include "lexvec/lexvec.h"
#include "similarity/measures.h"

typedef struct RelatednessParameters
{
	float4 taxonomy_share; /* of closeness in the taxonomy, for two synsets */
	float4 word_share;     /* of the words' own vectors, for two words */
	float4 senses_weight;  /* of a word's senses in its vector, beside its lemma's weight of one */
} RelatednessParameters;

extern TUNED RelatednessParameters relatedness_parameters;

/* Chosen on WordSim-353 and SimLex-999. */
TUNED RelatednessParameters relatedness_parameters = {
	.taxonomy_share = 0.5F,
	.word_share = 0.7F,
	.senses_weight = 0.3F,
};

static bool
both_have_vectors(const Vectors *vectors, SynsetRef a, SynsetRef b)
{
	return vectors->is_trained && synset_vector(vectors, a.id)->scale > 0 &&
		   synset_vector(vectors, b.id)->scale > 0;
}

static double
signature_cosine(Scorer *scorer, const Signatures *signatures, uint32 a, uint32 b)
{
	if (scorer->scheme == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(scorer->context);
		LeskScheme *scheme = palloc0(sizeof(LeskScheme));

		lesk_scheme_init(scheme, signatures, RELEVANCE_COSINE, default_part_weights);
		scorer->signature = lesk_context_create(scheme, 256);
		scorer->scheme = scheme;
		MemoryContextSwitchTo(caller);
	}
	scorer->scheme->signatures = signatures;

	/* Going by name makes the result symmetric to the last bit, whatever the ids are. */
	if (strtab_compare_ids(a, b, &scorer->taxonomy->names) > 0)
		return signature_cosine(scorer, signatures, b, a);
	lesk_context_from_synset(&scorer->signature, a);
	return lesk_synset_score(&scorer->signature, b);
}

double
gloss_vector_relatedness(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	const Vectors *vectors = scorer->image;

	if (a.id == b.id)
		return 1;
	if (both_have_vectors(vectors, a, b))
		return Max(int8_vector_cosine(synset_vector(vectors, a.id), synset_vector(vectors, b.id)),
				   0);
	return signature_cosine(scorer, vectors->signatures, a.id, b.id);
}

double
best_relatedness(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	double share = relatedness_parameters.taxonomy_share;
	uint32 steps = hypernym_distance(scorer->taxonomy, a, b);
	double cosine = gloss_vector_relatedness(scorer, a, b);

	/* Sparse vectors have much smaller cosines. */
	if (!both_have_vectors(scorer->image, a, b))
		cosine = sqrt(cosine);
	return a.id == b.id ? 1 : (1 - share) * cosine + (steps == NO_ID ? 0 : share / (steps + 1));
}

/* The vector of the word's likeliest lemma, and those of its senses by their frequency. */
static Int8Vector
word_vector(const Vectors *vectors, const Readings *readings)
{
	const Reading *likeliest = readings->items;
	Int8Vector vector;
	FloatVector senses = {};
	FloatVector sum = {};

	for (const Reading *reading = readings->items; reading < readings->items + readings->count;
		 reading++)
	{
		likeliest = reading->log_prior > likeliest->log_prior ? reading : likeliest;
		float_vector_add_int8(&senses, synset_vector(vectors, reading->sense->synset),
							  (float4) exp(reading->log_prior));
	}
	float_vector_add_int8(
		&sum, term_vector(vectors, word_term(vectors->signatures, likeliest->sense->word)), 1);
	float_vector_add_unit(&sum, &senses, relatedness_parameters.senses_weight);
	quantize_to_int8(&sum, &vector);
	return vector;
}

/* The closest senses tell strict similarity better, and the words' own vectors association. */
double
best_word_relatedness(Scorer *scorer, const Readings *a, const Readings *b)
{
	double share = relatedness_parameters.word_share;
	double senses = closest_senses(scorer, a, b);
	Int8Vector first;
	Int8Vector second;

	if (!((const Vectors *) scorer->image)->is_trained)
		return senses;
	first = word_vector(scorer->image, a);
	second = word_vector(scorer->image, b);
	if (memcmp(first.values, second.values, DIMENSIONS) == 0)
		return senses;
	return Max((1 - share) * senses + share * int8_vector_cosine(&first, &second), 0);
}

typedef struct RankVector
{
	uint32 synset;
	Ranks ranks;
	double squares;
} RankVector;

/* Hubs collect rank from everywhere, so each node's is damped by its degree. */
static RankVector
rank_from(Scorer *scorer, uint32 synset)
{
	const Graph *graph = scorer->image;
	RankVector vector = {synset};

	if (scorer->pagerank == NULL)
		scorer->pagerank = pagerank_memory_create(scorer->context);
	pagerank(graph, scorer->pagerank, synset_node(synset), NO_ID,
			 pagerank_parameters.measure_tolerance, &vector.ranks);
	for (Rank *rank = vector.ranks.items; rank < vector.ranks.items + vector.ranks.count; rank++)
	{
		rank->value = rank->value / sqrtf((float4) Max(node_degree(graph, rank->node), 1));
		vector.squares += (double) rank->value * rank->value;
	}
	return vector;
}

static double
rank_cosine(Scorer *scorer, const RankVector *a, const RankVector *b)
{
	Tally *spread = &scorer->pagerank->sums[0];
	double dot = 0;

	CHECK_FOR_INTERRUPTS();
	if (strtab_compare_ids(a->synset, b->synset, &scorer->taxonomy->names) > 0)
		return rank_cosine(scorer, b, a);
	tally_reset(spread, ((const Graph *) scorer->image)->nnodes);
	for (size_t i = 0; i < a->ranks.count; i++)
		tally_add(spread, a->ranks.items[i].node, a->ranks.items[i].value);
	for (size_t i = 0; i < b->ranks.count; i++)
		dot += (double) b->ranks.items[i].value * spread->values[b->ranks.items[i].node];
	return cosine_from_dot(dot, a->squares, b->squares);
}

double
pagerank_relatedness(Scorer *scorer, SynsetRef a, SynsetRef b)
{
	RankVector first = rank_from(scorer, a.id);
	RankVector second = rank_from(scorer, b.id);

	return rank_cosine(scorer, &first, &second);
}

/* The best over the senses, with one walk from each. */
double
pagerank_word_relatedness(Scorer *scorer, const Readings *a, const Readings *b)
{
	RankVector *vectors = new_array(RankVector, a->count);
	double best = 0;

	for (size_t i = 0; i < a->count; i++)
		vectors[i] = rank_from(scorer, a->items[i].sense->synset);
	for (size_t j = 0; j < b->count; j++)
	{
		RankVector other = rank_from(scorer, b->items[j].sense->synset);

		for (size_t i = 0; i < a->count; i++)
			best = fmax(best, rank_cosine(scorer, &vectors[i], &other));
		pfree(other.ranks.items);
	}
	return best;
}
