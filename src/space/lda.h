/*
 * lda.h
 *	  Latent Dirichlet allocation.
 */
#ifndef LEXSEM_SPACE_LDA_H
#define LEXSEM_SPACE_LDA_H

#include "math/matrix.h"

/*
 * The Dirichlet priors of a document's topics and of a topic's words.  Stored topics are read with
 * the priors that they were sampled with, so these must not change.
 */
#define LDA_ALPHA 0.1
#define LDA_BETA 0.01

#define LDA_MAX_TOKENS 2000000000

extern DenseMatrix lda_fit(const SparseMatrix *documents, uint32 ntopics, int iterations,
						   uint64 seed);
extern double *lda_infer(const DenseMatrix *likelihoods, const double *counts);

#endif
