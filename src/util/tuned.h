/*
 * tuned.h
 *	  Marks the numbers that "make fit" can tune.
 *
 * Each model keeps its numbers in one struct, whose members are all float4:
 *
 *		extern TUNED LeskParameters lesk_parameters;
 *		TUNED LeskParameters lesk_parameters = {.length_damping = 0.7F, ...};
 *
 * Users get a constant.  The library that "make fit" builds has a variable instead, which the
 * fitting script sets by its name, so the struct must not be static.  bench/fit.py tells how to
 * give a struct an objective.
 */
#ifndef LEXSEM_UTIL_TUNED_H
#define LEXSEM_UTIL_TUNED_H

#ifdef LEXSEM_FIT
#define TUNED __attribute__((visibility("default")))
#else
#define TUNED const
#endif

#endif
