/*
 * library.h
 *	  Loads a shared library on first use, so that connections that only query never pay for it.
 *
 * List the library's functions in a macro that applies its argument to each name.  Applied to
 * LIBRARY_POINTER it declares the members of a struct, and to LIBRARY_SYMBOL their names.
 */
#ifndef LEXSEM_UTIL_LIBRARY_H
#define LEXSEM_UTIL_LIBRARY_H

#define LIBRARY_POINTER(name) typeof(name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define LIBRARY_SYMBOL(name) #name,

extern void library_load(const char *file, const char *const *symbols, void *pointers, size_t size);

#endif
