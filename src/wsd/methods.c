/*
 * methods.c
 *	  The table of methods.
 */
#include "postgres.h"

#include "wsd/methods.h"

static const Method methods[] = {
	{"first", NULL},
	{"lesk", score_lesk},
	{"original_lesk", score_original_lesk},
	{"iterative", score_iterative},
	{"viterbi", score_viterbi},
	{"similarity", score_similarity},
	{"pagerank", score_pagerank},
	{"best", score_best},
};

const Method *
find_method(Str name)
{
	return &methods[parse_option("method", name, methods)];
}
