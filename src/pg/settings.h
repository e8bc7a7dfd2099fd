/*
 * settings.h
 *	  The lexsem.* settings, and with them the choice of CPU kernels.
 */
#ifndef LEXSEM_PG_SETTINGS_H
#define LEXSEM_PG_SETTINGS_H

#define DEFAULT_LEXICON "default"

/* The SIMD instructions in use.  Each level includes those before it.  Results do not differ. */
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

/*
 * Is incremented whenever the images and settings that a call site has cached may be out of date:
 * after an edit, at the end of a transaction, and when lexsem.lexicon is set.
 */
extern uint64 lookup_epoch;

extern void settings_init(void);

#endif
