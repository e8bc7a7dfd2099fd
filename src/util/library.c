/*
 * library.c
 *	  Loads a shared library on first use.
 */
#include "postgres.h"

#include <dlfcn.h>

#include "util/library.h"

/* Fills a struct of function pointers with the library's symbols, unless an earlier call did. */
void
library_load(const char *file, const char *const *symbols, void *pointers, size_t size)
{
	void **functions = pointers;
	size_t count = size / sizeof(void *);
	void *library;

	if (functions[count - 1] != NULL)
		return;
	library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
	for (size_t i = 0; i < count; i++)
		if (library == NULL || (functions[i] = dlsym(library, symbols[i])) == NULL)
			ereport(ERROR, (errcode(ERRCODE_UNDEFINED_FILE),
							errmsg("could not load library \"%s\": %s", file, dlerror()),
							errhint("Install it on the database server.")));
}
