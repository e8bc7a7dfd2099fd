/*
 * ball.h
 *	  The argument of an index condition: the vectors within a cosine distance of a center.
 */
#ifndef LEXSEM_INDEX_BALL_H
#define LEXSEM_INDEX_BALL_H

#include "lexvec/lexvec.h"

typedef struct Ball
{
	const Lexvec *center;
	double radius;
} Ball;

extern bool ball_from_datum(Datum datum, Ball *ball);

#endif
