/*
 * scope.h
 *	  Which image a query needs, and which images that one is built on.
 */
#ifndef LEXSEM_IMAGE_SCOPE_H
#define LEXSEM_IMAGE_SCOPE_H

#include "image/image.h"

extern ImageScope scope_of(ImageName name, const Lexicons *lexicons);
extern int parent_scopes(const ImageScope *scope, ImageScope *parents);
extern uint64 scope_family(const ImageScope *scope);
extern uint32 base_position(LexiconChain chain);
extern uint64 own_sources(const ImageKind *kind);
extern uint64 image_sources(const ImageKind *kind);

static inline ImageName
name_of_scope(const ImageScope *scope)
{
	return (ImageName) {scope->kind, scope->name, chain_name(scope->chain),
						scope->layer == LAYER_BASE};
}

#endif
