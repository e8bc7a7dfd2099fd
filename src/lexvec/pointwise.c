/*
 * pointwise.c
 *	  The SQL functions that visit every key of two vectors: distances, overlaps and sums.
 *
 * Most of them need only a sum over the shared keys, which has fast kernels:
 *
 *	  L2 distance = sqrt(|a|^2 + |b|^2 - 2 a.b)
 *	  L1 distance = L1(a) + L1(b) - 2 overlap
 *	  jaccard     = overlap / (L1(a) + L1(b) - overlap)
 *	  dice        = 2 overlap / (L1(a) + L1(b))
 *
 * The overlap is the sum of min(|a[key]|, |b[key]|) over the keys whose values have the same sign.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "lexvec/pair.h"

/*
 * If a distance is below this share of the vectors' size, the subtraction above loses too many
 * digits, and the distance is summed key by key instead.
 */
#define CANCELLATION 1e-3

/* Steps through the union of two vectors' keys, in order. */
typedef struct KeyUnion
{
	const Lexvec *a;
	const Lexvec *b;
	int i;
	int j;
	uint32 key;
	double x; /* a's value there, or zero */
	double y;
} KeyUnion;

static inline KeyUnion
key_union(VectorPair pair)
{
	return (KeyUnion){pair.a, pair.b};
}

static pg_attribute_always_inline bool
next_key(KeyUnion *u)
{
	int count_a = lexvec_count(u->a);
	int count_b = lexvec_count(u->b);

	if (likely(u->i < count_a && u->j < count_b))
	{
		/* Which key comes first cannot be predicted, and a cast to float would branch on it. */
		static const float4 factors[] = {0, 1};
		uint32 key_a = u->a->keys[u->i];
		uint32 key_b = u->b->keys[u->j];

		u->key = Min(key_a, key_b);
		u->x = lexvec_values(u->a)[u->i] * factors[key_a <= key_b];
		u->y = lexvec_values(u->b)[u->j] * factors[key_b <= key_a];
		u->i += key_a <= key_b;
		u->j += key_b <= key_a;
		return true;
	}
	if (u->i == count_a && u->j == count_b)
		return false;
	u->key = u->i < count_a ? u->a->keys[u->i] : u->b->keys[u->j];
	u->x = u->i < count_a ? lexvec_values(u->a)[u->i++] : 0;
	u->y = u->j < count_b ? lexvec_values(u->b)[u->j++] : 0;
	return true;
}

static double
l1_norm(const Lexvec *v)
{
	const float4 *values = lexvec_values(v);
	int whole = lexvec_count(v) & ~3;
	double sums[4] = {};

	for (int i = 0; i < whole; i += 4)
		for (int lane = 0; lane < 4; lane++)
			sums[lane] += fabsf(values[i + lane]);
	for (int i = whole; i < lexvec_count(v); i++)
		sums[0] += fabsf(values[i]);
	return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static double
manhattan(VectorPair pair)
{
	KeyUnion u = key_union(pair);
	double overlap = pair_sum(&pair, COMBINE_OVERLAP);
	double both = l1_norm(u.a) + l1_norm(u.b);
	double sum = 0;

	if (both - 2 * overlap > CANCELLATION * both)
		return both - 2 * overlap;
	while (next_key(&u))
		sum += fabs(u.x - u.y);
	return sum;
}

static double
euclidean(VectorPair pair)
{
	KeyUnion u = key_union(pair);
	double dot = pair_sum(&pair, COMBINE_PRODUCT);
	double both = u.a->squares + u.b->squares;
	double sum = 0;

	if (both - 2 * dot > CANCELLATION * both)
		return sqrt(both - 2 * dot);
	while (next_key(&u))
		sum += (u.x - u.y) * (u.x - u.y);
	return sqrt(sum);
}

PG_FUNCTION_INFO_V1(lexsem_l1_distance);
Datum
lexsem_l1_distance(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(manhattan(vector_arguments(fcinfo)));
}

PG_FUNCTION_INFO_V1(lexsem_l2_distance);
Datum
lexsem_l2_distance(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(euclidean(vector_arguments(fcinfo)));
}

PG_FUNCTION_INFO_V1(lexsem_minkowski);
Datum
lexsem_minkowski(PG_FUNCTION_ARGS)
{
	VectorPair pair = vector_arguments(fcinfo);
	double p = PG_GETARG_FLOAT8(2);
	double largest = 0;
	double sum = 0;

	if (!(p >= 1))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("p must be at least 1, not %g", p)));
	if (p == 1 || p == 2)
		PG_RETURN_FLOAT8(p == 1 ? manhattan(pair) : euclidean(pair));

	/* Scaling by the largest difference keeps the powers from overflowing. */
	for (KeyUnion u = key_union(pair); next_key(&u);)
		largest = Max(largest, fabs(u.x - u.y));
	if (largest == 0 || isinf(p))
		PG_RETURN_FLOAT8(largest);
	for (KeyUnion u = key_union(pair); next_key(&u);)
	{
		CHECK_FOR_INTERRUPTS();
		sum += pow(fabs(u.x - u.y) / largest, p);
	}
	PG_RETURN_FLOAT8(largest * pow(sum, 1 / p));
}

/* The sum of a vector's values, none of which may be negative. */
static double
mass(const Lexvec *v, const char *function)
{
	double sum = 0;

	for (int i = 0; i < lexvec_count(v); i++)
	{
		if (lexvec_values(v)[i] < 0)
			ereport(ERROR,
					(errcode(ERRCODE_DATA_EXCEPTION),
					 errmsg("%s is not defined for negative values", function),
					 errdetail("Key %u has the value %g.", v->keys[i], lexvec_values(v)[i])));
		sum += lexvec_values(v)[i];
	}
	return sum;
}

static double
weighted_overlap(FunctionCallInfo fcinfo, bool is_jaccard)
{
	const char *name = is_jaccard ? "jaccard" : "dice";
	VectorPair pair = vector_arguments(fcinfo);
	double total = mass(pair.a, name) + mass(pair.b, name);
	double minima = pair_sum(&pair, COMBINE_OVERLAP);

	return minima == 0 ? 0 : minima / (is_jaccard ? total - minima : total / 2);
}

PG_FUNCTION_INFO_V1(lexsem_jaccard);
Datum
lexsem_jaccard(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(weighted_overlap(fcinfo, true));
}

PG_FUNCTION_INFO_V1(lexsem_dice);
Datum
lexsem_dice(PG_FUNCTION_ARGS)
{
	PG_RETURN_FLOAT8(weighted_overlap(fcinfo, false));
}

static double
entropy_term(double p, double mean)
{
	return p > 0 ? p * log(p / mean) : 0;
}

/* The divergence of the two vectors, each scaled to add up to one. */
PG_FUNCTION_INFO_V1(lexsem_jensen_shannon);
Datum
lexsem_jensen_shannon(PG_FUNCTION_ARGS)
{
	KeyUnion u = key_union(vector_arguments(fcinfo));
	double mass_a = mass(u.a, "jensen_shannon");
	double mass_b = mass(u.b, "jensen_shannon");
	double sum = 0;

	if (mass_a == 0 || mass_b == 0)
		PG_RETURN_NULL();
	while (next_key(&u))
	{
		double p = u.x / mass_a;
		double q = u.y / mass_b;

		sum += p == 0 || q == 0 ? (p + q) * M_LN2
								: entropy_term(p, (p + q) / 2) + entropy_term(q, (p + q) / 2);
	}
	PG_RETURN_FLOAT8(Max(0.0, Min(sum / 2, M_LN2)));
}

static Lexvec *
add_vectors(KeyUnion u, double sign)
{
	EntryArray entries = {};
	Entry *next;

	array_reserve(&entries, lexvec_count(u.a) + lexvec_count(u.b) + 1);
	for (next = entries.items; next_key(&u); next++)
		*next = (Entry){(int32) u.key, u.x + sign * u.y};
	entries.count = next - entries.items;
	return lexvec_from_sorted(&entries, NULL);
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_add);
Datum
lexsem_lexvec_add(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(add_vectors(key_union(vector_arguments(fcinfo)), 1));
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_subtract);
Datum
lexsem_lexvec_subtract(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(add_vectors(key_union(vector_arguments(fcinfo)), -1));
}
