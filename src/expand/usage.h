/*
 * usage.h
 *	  The image of how well each word of a synset stands for it, and of each lemma's irregular
 *	  forms.
 */
#ifndef LEXSEM_EXPAND_USAGE_H
#define LEXSEM_EXPAND_USAGE_H

#include "tone/tones.h"

/* A sense is rare if its probability is less than this share of the word's likeliest sense's. */
#define MIN_SENSE_SHARE 0.2

typedef struct MemberUsage
{
	float4 share;      /* of this sense, beside the word's likeliest */
	float4 commonness; /* from a half, if no tagged text or gloss uses it, towards one */
	uint8 tone;
	bool is_minor; /* no tagged text has this sense, and the word has a likelier one of its class */
} MemberUsage;

typedef struct Inflection
{
	uint32 lemma;
	uint32 form;
	WordClass class;
} Inflection;

typedef struct Usage
{
	const Lexicon *lexicon;
	const Tones *tones;
	const struct Usage *base;

	LAYERED(MemberUsage) senses;            /* by id */
	LAYERED_GROUPS(Inflection) inflections; /* by lemma, in the order of their spellings */
} Usage;

extern const ImageKind usage_image;

#endif
