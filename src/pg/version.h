/*
 * version.h
 *	  Checks that the extension's SQL objects are those that this library was built for.
 */
#ifndef LEXSEM_PG_VERSION_H
#define LEXSEM_PG_VERSION_H

extern void version_init(void);
extern void require_current_version(void);

#endif
