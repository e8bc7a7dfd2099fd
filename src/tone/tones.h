/*
 * tones.h
 *	  The image of which of a lexicon's senses and words are fit to show to a visitor.
 */
#ifndef LEXSEM_TONE_TONES_H
#define LEXSEM_TONE_TONES_H

#include "gloss/signatures.h"

typedef enum Tone : uint8
{
	TONE_PLAIN,
	TONE_INTIMATE, /* a plain word for sex or excrement, which a query seldom means */
	TONE_INFORMAL, /* slang, archaic, or a nickname for a kind of person */
	TONE_OFFENSIVE
} Tone;

typedef struct Tones
{
	const Signatures *signatures;

	Tone *senses;              /* for each of the lexicon's senses */
	bool *is_offensive_term;   /* by term: the word is offensive, in whichever sense */
	bool *is_offensive_synset; /* by synset: labelled so as a whole */
	bool *is_thing;            /* by synset: an artifact, an animal, a plant or a food */
	Strtab list;               /* as word_lists.h has it, with the words that the lexicon labels */
} Tones;

extern const ImageKind tones_image;

/* For any word or phrase, whether or not the lexicon has it. */
extern bool text_is_offensive(const Tones *tones, Str text);

/* The pointer must be into the lexicon's own array of senses. */
static inline Tone
sense_tone(const Tones *tones, const Sense *sense)
{
	return tones->senses[sense - tones->signatures->definitions->lexicon->senses];
}

#endif
