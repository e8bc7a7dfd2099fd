/*
 * row_queue.h
 *	  A priority queue of rows, ordered by their distances, that stays within its memory.
 */
#ifndef LEXSEM_INDEX_ROW_QUEUE_H
#define LEXSEM_INDEX_ROW_QUEUE_H

typedef struct RowQueue RowQueue;

/* The queue allocates in the memory context that is current at each call. */
extern RowQueue *row_queue_create(int ndistances);
extern void row_queue_push(RowQueue *queue, const double *distances, uint64 row);
extern bool row_queue_peek(const RowQueue *queue, double *first_distance);
extern uint64 row_queue_pop(RowQueue *queue);
extern void row_queue_end(RowQueue *queue);

#endif
