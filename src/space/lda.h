/*
 * lda.h
 *	  Latent Dirichlet allocation.
 */
#ifndef LEXSEM_SPACE_LDA_H
#define LEXSEM_SPACE_LDA_H

#include "math/matrix.h"

/* The priors, for each topic of a document and for each word of a topic. */
#define LDA_ALPHA 0.1
#define LDA_BETA 0.01

#define LDA_MAX_TOKENS 2000000000

extern DenseMatrix lda_fit(const SparseMatrix *documents, uint32 ntopics, int iterations,
						   uint64 seed);
extern double *lda_infer(const DenseMatrix *likelihoods, const double *counts);

#endif
