/*
 * marks.c
 *	  Finds the scores that are high enough: a portable kernel, and a faster one for x86.
 */
#include "postgres.h"

#include "index/marks.h"
#include "pg/settings.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#endif

static void
mark_scores_portable(const int32 *scores, uint64 *marks, uint32 first, uint32 end, int32 needed)
{
	for (uint32 word = first; word < end; word++)
	{
		uint64 bits = 0;

		for (int i = 0; i < 64; i++)
			bits |= (uint64) (scores[word * 64 + i] >= needed) << i;
		marks[word] = bits;
	}
}

#ifdef HAVE_X86_KERNELS
static TARGET_AVX2 void
mark_scores_avx2(const int32 *scores, uint64 *marks, uint32 first, uint32 end, int32 needed)
{
	const __m256i *next = (const __m256i *) (scores + (size_t) first * 64);
	__m256i bar = _mm256_set1_epi32(needed - 1);

	for (uint32 word = first; word < end; word++)
	{
		uint64 bits = 0;

#pragma GCC unroll 8
		for (int i = 0; i < 64; i += 8)
			bits |= (uint64) _mm256_movemask_ps(
						(__m256) _mm256_cmpgt_epi32(_mm256_loadu_si256(next++), bar))
					<< i;
		marks[word] = bits;
	}
}
#endif

void
mark_scores(const int32 *scores, uint64 *marks, uint32 first, uint32 end, int32 needed)
{
#ifdef HAVE_X86_KERNELS
	if (cpu_level != CPU_PORTABLE)
	{
		mark_scores_avx2(scores, marks, first, end, needed);
		return;
	}
#endif
	mark_scores_portable(scores, marks, first, end, needed);
}
