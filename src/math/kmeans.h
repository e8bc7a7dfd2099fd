/*
 * kmeans.h
 *	  Spherical k-means.
 */
#ifndef LEXSEM_MATH_KMEANS_H
#define LEXSEM_MATH_KMEANS_H

#include "math/matrix.h"

extern uint32 *find_clusters(DenseMatrix *points, uint32 *k, uint64 seed);

#endif
