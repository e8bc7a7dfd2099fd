/*
 * ball.c
 *	  The type lexsem._ball, and the operator that tests whether a vector lies in one.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "index/ball.h"
#include "lexvec/dot.h"

/* Returns false if the center or the radius is NULL. */
bool
ball_from_datum(Datum datum, Ball *ball)
{
	HeapTupleHeader tuple = DatumGetHeapTupleHeader(datum);
	bool center_is_null;
	bool radius_is_null;
	Datum center = GetAttributeByNum(tuple, 1, &center_is_null);
	Datum radius = GetAttributeByNum(tuple, 2, &radius_is_null);

	if (center_is_null || radius_is_null)
		return false;
	*ball = (Ball){DatumGetLexvec(center), DatumGetFloat8(radius)};
	return true;
}

/* Gives the same answer as lexsem.within(). */
PG_FUNCTION_INFO_V1(lexsem_in_ball);
Datum
lexsem_in_ball(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);
	Ball ball;
	double dot;

	if (!ball_from_datum(PG_GETARG_DATUM(1), &ball))
		PG_RETURN_NULL();
	dot = sum_shared_keys(v, ball.center, COMBINE_PRODUCT);
	PG_RETURN_BOOL(1 - cosine_from_dot(dot, v->squares, ball.center->squares) <= ball.radius);
}
