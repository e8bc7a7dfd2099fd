/*
 * settings.h
 *	  The lexsem.* settings, and with them the choice of CPU kernels.
 */
#ifndef LEXSEM_PG_SETTINGS_H
#define LEXSEM_PG_SETTINGS_H

#define DEFAULT_LEXICON "default"

/* Each level includes those before it.  All give the same bits. */
typedef enum CpuLevel
{
	CPU_PORTABLE,
	CPU_AVX2,
	CPU_AVX512
} CpuLevel;

#if defined(__x86_64__) && defined(__GNUC__)
#define HAVE_X86_KERNELS 1
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,fma")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx2,bmi,bmi2,popcnt,fma")))
#endif

extern char *setting_lexicon;
extern int setting_image_cache_size; /* in megabytes */
extern CpuLevel cpu_level;

/* Advances whenever what a call has looked up may no longer hold for the next call. */
extern uint64 lookup_epoch;

extern void settings_init(void);

#endif
