/*
 * links.h
 *	  The image of all relations, between synsets and between words, in both directions.
 */
#ifndef LEXSEM_TAXONOMY_LINKS_H
#define LEXSEM_TAXONOMY_LINKS_H

#include "taxonomy/catalog.h"
#include "taxonomy/walk.h"

/* Two synsets are linked if they, or two of their words, are. */
typedef struct Link
{
	uint32 source;
	uint32 target;
	uint32 type : 31;
	uint32 backward : 1; /* the reverse of a stored link whose type has no inverse */
} Link;

typedef struct WordLink
{
	Link link;
	uint32 source_word; /* in Links.words: folded */
	uint32 target_word; /* in Links.words: as it is shown */
	uint32 lexicon;     /* in Links.words too */
} WordLink;

typedef struct Links
{
	const Taxonomy *taxonomy;
	const struct Links *base;

	bool has_dangling_rows; /* some of its links between words name an unknown synset */
	RelationTypes types;
	LAYERED_GROUPS(Link) from; /* by source, and then in the order of the targets' names */
	Strtab words;
	LAYERED_GROUPS(WordLink) between_words; /* by source */
} Links;

extern const ImageKind links_image;

extern uint32 relation_argument(const Links *links, Str name);
extern bool link_is(const Links *links, Link link, uint32 type);
extern Walk walk_relation(const Links *links, uint32 start, uint32 type, uint32 max_steps);

#endif
