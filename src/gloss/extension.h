/*
 * extension.h
 *	  The parts of a signature that are put together on demand, and the domains of synsets.
 */
#ifndef LEXSEM_GLOSS_EXTENSION_H
#define LEXSEM_GLOSS_EXTENSION_H

#include "gloss/signatures.h"

extern IdArray synset_domains(const Links *links, uint32 synset);
extern bool is_in_domain(const Links *links, uint32 synset, uint32 domain);
extern Signature extended_signature(const Signatures *signatures, uint32 synset, uint32 parts,
									const IdArray *corpus);

#endif
