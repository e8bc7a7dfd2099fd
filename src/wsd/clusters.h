/*
 * clusters.h
 *	  Spherical k-means.
 */
#ifndef LEXSEM_CLUSTERS_H
#define LEXSEM_CLUSTERS_H

#include "core/matrix.h"

extern uint32 *find_clusters(DenseMatrix *points, uint32 *k, uint64 seed);

#endif
