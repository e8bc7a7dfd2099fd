/*
 * relatedness.c
 *	  The measures that compare synsets as vectors: gloss_vector, pagerank and best.
 */
#include "postgres.h"

#include "embedding/vectors.h"
#include "gloss/bags.h"
#include "gloss/pagerank.h"
#include "lexvec/lexvec.h"
#include "similarity/measures.h"
#include "util/tally.h"

#define PAGERANK_TOLERANCE 0.0003F

/* In "best", the shares of closeness in the taxonomy, and of the words' own vectors. */
#define TAXONOMY_SHARE 0.5
#define WORD_SHARE 0.7

/* In a word's vector, beside that of its lemma. */
#define SENSES_WEIGHT 0.3F

static bool
both_have_vectors(const Vectors *vectors, SynsetRef a, SynsetRef b)
{
	return vectors->is_trained && vectors->synsets[a.id].scale > 0 &&
		   vectors->synsets[b.id].scale > 0;
}

/* The cosine of the trained vectors; without those, that of the signatures. */
double
gloss_vector_relatedness(const Taxonomy *taxonomy, const void *image, SynsetRef a, SynsetRef b)
{
	const Vectors *vectors = image;

	if (a.id == b.id)
		return 1;
	if (both_have_vectors(vectors, a, b))
		return Max(int8_vector_cosine(&vectors->synsets[a.id], &vectors->synsets[b.id]), 0);
	bag_take(vectors->signatures, Min(a.id, b.id));
	return bag_cosine(vectors->signatures, Max(a.id, b.id));
}

double
best_relatedness(const Taxonomy *taxonomy, const void *image, SynsetRef a, SynsetRef b)
{
	uint32 steps = hypernym_distance(taxonomy, a, b);
	double cosine = gloss_vector_relatedness(taxonomy, image, a, b);

	/* Sparse vectors have much smaller cosines. */
	if (!both_have_vectors(image, a, b))
		cosine = sqrt(cosine);
	return a.id == b.id ? 1
						: (1 - TAXONOMY_SHARE) * cosine +
							  (steps == NO_ID ? 0 : TAXONOMY_SHARE / (steps + 1));
}

/* The vector of the word's likeliest lemma, and those of its senses by their frequency. */
static Int8Vector
word_direction(const Vectors *vectors, const Readings *readings)
{
	const Reading *likeliest = readings->items;
	Int8Vector direction;
	FloatVector senses = {0};
	FloatVector sum = {0};

	for (const Reading *reading = readings->items; reading < readings->items + readings->count;
		 reading++)
	{
		likeliest = reading->log_prior > likeliest->log_prior ? reading : likeliest;
		float_vector_add_int8(&senses, &vectors->synsets[reading->sense->synset],
							  (float4) exp(reading->log_prior));
	}
	float_vector_add_int8(&sum, &vectors->terms[likeliest->sense->word], 1);
	float_vector_add_unit(&sum, &senses, SENSES_WEIGHT);
	quantize_to_int8(&sum, &direction);
	return direction;
}

/* The closest senses tell strict similarity better, and the words' own vectors association. */
double
best_word_relatedness(const Taxonomy *taxonomy, const void *image, const Readings *a,
					  const Readings *b)
{
	double senses = closest_senses(find_measure(STR("best")), taxonomy, image, a, b);
	Int8Vector first;
	Int8Vector second;

	if (!((const Vectors *) image)->is_trained)
		return senses;
	first = word_direction(image, a);
	second = word_direction(image, b);
	if (memcmp(first.values, second.values, DIMENSIONS) == 0)
		return senses;
	return Max((1 - WORD_SHARE) * senses + WORD_SHARE * int8_vector_cosine(&first, &second), 0);
}

typedef struct Profile
{
	uint32 synset;
	Ranks ranks;
	double squares;
} Profile;

/* Hubs collect rank from everywhere, so each node's is damped by its degree. */
static Profile
rank_from(const Graph *graph, uint32 synset)
{
	Profile profile = {synset};

	pagerank(graph, synset, NO_ID, PAGERANK_TOLERANCE, &profile.ranks);
	for (Rank *rank = profile.ranks.items; rank < profile.ranks.items + profile.ranks.count; rank++)
	{
		rank->value = rank->value / sqrtf((float4) Max(node_degree(graph, rank->node), 1));
		profile.squares += (double) rank->value * rank->value;
	}
	return profile;
}

static double
profile_cosine(const Graph *graph, const Profile *a, const Profile *b)
{
	static Tally spread;
	double dot = 0;

	CHECK_FOR_INTERRUPTS();
	if (a->synset > b->synset)
		return profile_cosine(graph, b, a);
	tally_reset(&spread, graph->nnodes);
	for (size_t i = 0; i < a->ranks.count; i++)
		tally_add(&spread, a->ranks.items[i].node, a->ranks.items[i].value);
	for (size_t i = 0; i < b->ranks.count; i++)
		dot += (double) b->ranks.items[i].value * spread.values[b->ranks.items[i].node];
	return cosine_from_dot(dot, a->squares, b->squares);
}

/* The cosine of two personalized PageRank vectors (Agirre and others, 2009). */
double
pagerank_relatedness(const Taxonomy *taxonomy, const void *image, SynsetRef a, SynsetRef b)
{
	Profile first = rank_from(image, a.id);
	Profile second = rank_from(image, b.id);

	return profile_cosine(image, &first, &second);
}

/* The best over the senses, with one walk from each. */
double
pagerank_word_relatedness(const Taxonomy *taxonomy, const void *image, const Readings *a,
						  const Readings *b)
{
	Profile *profiles = new_array(Profile, a->count);
	double best = 0;

	for (size_t i = 0; i < a->count; i++)
		profiles[i] = rank_from(image, a->items[i].sense->synset);
	for (size_t j = 0; j < b->count; j++)
	{
		Profile other = rank_from(image, b->items[j].sense->synset);

		for (size_t i = 0; i < a->count; i++)
			best = fmax(best, profile_cosine(image, &profiles[i], &other));
		pfree(other.ranks.items);
	}
	return best;
}
