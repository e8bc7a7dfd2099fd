/*
 * lexvec.h
 *	  The sparse-vector type.
 */
#ifndef LEXSEM_LEXVEC_LEXVEC_H
#define LEXSEM_LEXVEC_LEXVEC_H

#include <math.h>

#include "pg/compat.h"
#include "util/array.h"

#define LEXVEC_VERSION 1
#define LEXVEC_MAX_ENTRIES 10000000

/* The stored form.  Keys are positive and ascend; values are finite and not zero. */
typedef struct Lexvec
{
	int32 vl_len_;
	uint32 version_and_count;           /* the version is the top byte */
	float8 squares;                     /* the norm squared, summed in key order */
	uint32 keys[FLEXIBLE_ARRAY_MEMBER]; /* as many float4 values follow */
} Lexvec;

static_assert(offsetof(Lexvec, keys) == 16, "lexvec's stored layout must not change");

static inline int
lexvec_count(const Lexvec *v)
{
	return (int) (v->version_and_count & 0xFFFFFF);
}

static inline const float4 *
lexvec_values(const Lexvec *v)
{
	return (const float4 *) (v->keys + lexvec_count(v));
}

static inline const Lexvec *
DatumGetLexvec(Datum datum)
{
	const Lexvec *v = (const Lexvec *) DatumGetPointer(datum);

	if (VARATT_IS_EXTENDED(v))
		v = (const Lexvec *) PG_DETOAST_DATUM(datum);
	if (unlikely(v->version_and_count >> 24 != LEXVEC_VERSION))
		elog(ERROR, "unsupported lexvec version %u", v->version_and_count >> 24);
	return v;
}

#define PG_GETARG_LEXVEC(n) DatumGetLexvec(PG_GETARG_DATUM(n))

/* A key and its weight, not yet checked or rounded for a vector. */
typedef struct Entry
{
	int32 key;
	float8 weight;
} Entry;

typedef ARRAY_OF(Entry) EntryArray;

extern void entries_sort(EntryArray *entries);
extern void entries_add_up(EntryArray *entries);
extern void entries_keep_largest(EntryArray *entries, size_t k);
extern void entries_append(EntryArray *entries, const Lexvec *v, double factor);
extern Lexvec *lexvec_from_sorted(const EntryArray *entries, Node *error_context);
extern Lexvec *lexvec_scale(const Lexvec *v, double factor);
extern Lexvec *lexvec_from_sum(EntryArray *entries);

/*
 * Every cosine is computed here, so that all plans agree.  That of a vector with itself is exactly
 * 1.
 */
static inline double
cosine_from_dot(double dot, double squares_a, double squares_b)
{
	double cosine;

	if (dot == 0)
		return 0;
	cosine = dot / sqrt(squares_a * squares_b);
	return Max(-1.0, Min(cosine, 1.0));
}

#endif
