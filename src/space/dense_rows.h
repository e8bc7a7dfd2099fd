/*
 * dense_rows.h
 *	  The dense vectors that are trained on a space, which are its embeddings and its topics.
 */
#ifndef LEXSEM_SPACE_DENSE_ROWS_H
#define LEXSEM_SPACE_DENSE_ROWS_H

#include "space/space.h"
#include "util/top_k.h"

#define MAX_DIMENSIONS 1000

/* Describes a sketch: a row rounded to 8 bits per dimension, which bounds its cosines cheaply. */
typedef struct Sketch
{
	float4 scale; /* the sketch times this approximates the row's unit vector */
	float4 error; /* the distance between that approximation and the unit vector */
} Sketch;

typedef struct DenseRows
{
	const Space *space;

	DenseMatrix matrix; /* it has no rows if nothing was trained */
	uint32 *words;      /* by row */
	uint32 *rows;       /* by word, or NO_ID */

	/* For topics. */
	double *column_totals;

	/* For embeddings. */
	Sketch *sketches;
	int8 *sketch_values;
} DenseRows;

extern const ImageKind embeddings_image;
extern const ImageKind topics_image;

extern const Space *space_for_training(Str name, MemoryContext context);
extern SparseMatrix training_matrix(const Space *space, Weighting weighting);
extern void dense_rows_store(Table table, Str name, const Space *space, const DenseMatrix *matrix);
extern void dense_rows_read(DenseRows *rows, Table table, Str name);
extern void dense_rows_layout(Layout *layout, DenseRows *rows);

extern void embeddings_search(const DenseRows *embeddings, uint32 row, TopK *top);

#endif
