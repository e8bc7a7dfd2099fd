/*
 * settings.c
 *	  The lexsem.* settings, and with them the choice of CPU kernels.
 */
#include "postgres.h"

#include <limits.h>

#include "utils/guc.h"

#include "pg/settings.h"

char *setting_lexicon;
int setting_image_cache_size = 4096;
CpuLevel cpu_level;
uint64 lookup_epoch = 1;

static int setting_max_kernel = CPU_AVX512;

static const struct config_enum_entry kernel_names[] = {
	{"portable", CPU_PORTABLE, false},
	{"avx2", CPU_AVX2, false},
	{"avx512", CPU_AVX512, false},
	{NULL, 0, false},
};

static CpuLevel
supported_cpu_level(void)
{
#ifdef HAVE_X86_KERNELS
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
		__builtin_cpu_supports("fma"))
		return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") ? CPU_AVX512
																						: CPU_AVX2;
#endif
	return CPU_PORTABLE;
}

static void
assign_max_kernel(int level, void *extra)
{
	cpu_level = Min((CpuLevel) level, supported_cpu_level());
}

static void
assign_lexicon(const char *lexicon, void *extra)
{
	lookup_epoch++;
}

void
settings_init(void)
{
	DefineCustomStringVariable("lexsem.lexicon", "Sets the lexicon that word functions use.", NULL,
							   &setting_lexicon, DEFAULT_LEXICON, PGC_USERSET, 0, NULL,
							   assign_lexicon, NULL);
	DefineCustomIntVariable(
		"lexsem.image_cache_size", "Sets the disk space that the server's shared images may take.",
		"The oldest images of the database that uses the most are removed first.",
		&setting_image_cache_size, setting_image_cache_size, 0, INT_MAX, PGC_SUSET, GUC_UNIT_MB,
		NULL, NULL, NULL);
	DefineCustomEnumVariable("lexsem.max_kernel",
							 "Sets the widest vector instructions to use, if the CPU has them.",
							 "Results do not depend on it.", &setting_max_kernel, CPU_AVX512,
							 kernel_names, PGC_USERSET, 0, NULL, assign_max_kernel, NULL);
	MarkGUCPrefixReserved("lexsem");
}
