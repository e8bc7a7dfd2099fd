/*
 * kmeans.c
 *	  Spherical k-means: clusters the rows of a matrix by cosine similarity.
 *
 * The first centres are drawn by k-means++ (Arthur and Vassilvitskii, 2007).  Then two steps repeat
 * until no point moves: each point joins its nearest centre, and each centre becomes the normalized
 * sum of its points.  Of several such runs, the one whose points are closest to their centres wins.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "miscadmin.h"

#include "math/kmeans.h"

#define RESTARTS 8
#define MAX_ROUNDS 50
#define MAX_CLUSTERS_TRIED 8

typedef struct Clustering
{
	uint32 *clusters;  /* by point */
	double cohesion;   /* the sum of each point's cosine with its centre */
	double separation; /* the sum of how much nearer that centre is than the next */
} Clustering;

static double
row_dot(const DenseMatrix *a, uint32 i, const DenseMatrix *b, uint32 j)
{
	return dense_dot(dense_row(a, i), dense_row(b, j), a->ncolumns);
}

static void
normalize_rows(DenseMatrix *matrix)
{
	for (uint32 row = 0; row < matrix->nrows; row++)
	{
		double length = sqrt(row_dot(matrix, row, matrix, row));

		CHECK_FOR_INTERRUPTS();
		for (uint32 i = 0; i < matrix->ncolumns && length > 0; i++)
			dense_row(matrix, row)[i] /= (float4) length;
	}
}

/*
 * Draws each centre from the points, with a probability in proportion to the point's distance from
 * the nearest centre so far.
 */
static DenseMatrix
draw_centres(const DenseMatrix *points, uint32 k, pg_prng_state *random)
{
	DenseMatrix centres = dense_create(k, points->ncolumns);
	double *distances = new_array(double, points->nrows);

	for (uint32 centre = 0; centre < k; centre++)
	{
		double total = 0;
		uint32 drawn = 0;

		for (uint32 i = 0; i < points->nrows; i++)
		{
			CHECK_FOR_INTERRUPTS();
			distances[i] = centre == 0
							   ? 2 * row_dot(points, i, points, i)
							   : fmin(distances[i], 1 - row_dot(points, i, &centres, centre - 1));
			total += distances[i];
			drawn = pg_prng_double(random) * total < distances[i] ? i : drawn;
		}
		memcpy(dense_row(&centres, centre), dense_row(points, drawn),
			   points->ncolumns * sizeof(float4));
	}
	pfree(distances);
	return centres;
}

/* Assigns each point to its nearest centre, and returns whether any point changed its cluster. */
static bool
assign(const DenseMatrix *points, const DenseMatrix *centres, Clustering *result)
{
	bool moved = false;

	result->cohesion = result->separation = 0;
	for (uint32 i = 0; i < points->nrows; i++)
	{
		double cosines[2] = {-2, -2};
		uint32 nearest = 0;

		CHECK_FOR_INTERRUPTS();
		for (uint32 centre = 0; centre < centres->nrows; centre++)
		{
			double cosine = row_dot(points, i, centres, centre);

			nearest = cosine > cosines[0] ? centre : nearest;
			cosines[1] = fmax(cosines[1], fmin(cosines[0], cosine));
			cosines[0] = fmax(cosines[0], cosine);
		}
		moved |= result->clusters[i] != nearest;
		result->clusters[i] = nearest;
		result->cohesion += cosines[0];
		result->separation += cosines[0] - cosines[1];
	}
	return moved;
}

static Clustering
cluster_once(const DenseMatrix *points, uint32 k, pg_prng_state *random)
{
	DenseMatrix centres = draw_centres(points, k, random);
	Clustering result = {new_id_array(points->nrows)};

	for (int round = 1; assign(points, &centres, &result) && round < MAX_ROUNDS; round++)
	{
		memset(centres.values, 0, (size_t) k * centres.ncolumns * sizeof(float4));
		for (uint32 i = 0; i < points->nrows; i++)
			for (uint32 j = 0; j < points->ncolumns; j++)
				dense_row(&centres, result.clusters[i])[j] += dense_row(points, i)[j];
		normalize_rows(&centres);
	}
	pfree(centres.values);
	return result;
}

static Clustering
best_clustering(const DenseMatrix *points, uint32 k, pg_prng_state *random)
{
	Clustering best = cluster_once(points, k, random);

	for (int start = 1; start < RESTARTS; start++)
	{
		Clustering other = cluster_once(points, k, random);
		bool is_better = other.cohesion > best.cohesion;

		pfree(is_better ? best.clusters : other.clusters);
		best = is_better ? other : best;
	}
	return best;
}

/*
 * Returns each point's cluster; some clusters may be empty.  If *k is zero, it is set to the number
 * of clusters that gives the greatest separation.  The points are scaled to unit length in place.
 */
uint32 *
find_clusters(DenseMatrix *points, uint32 *k, uint64 seed)
{
	uint32 most = *k > 0 ? *k : MAX_CLUSTERS_TRIED;
	Clustering best = {NULL, 0, -1};
	pg_prng_state random;

	pg_prng_seed(&random, seed);
	normalize_rows(points);
	for (uint32 tried = *k > 0 ? *k : 2; tried <= most; tried++)
	{
		Clustering other = best_clustering(points, tried, &random);

		if (other.separation > best.separation + 1e-6)
		{
			best = other;
			*k = tried;
		}
	}
	return best.clusters;
}
